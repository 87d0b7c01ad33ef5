# What a toolkit's wording.yaml, or its family's, may say in the trainer's own terms. The SQL reads an entry as
# words['NAME'], and has general words for each one that is left out.

# Values and names
sentence_unit: The value of its batch unit that means sentences.
noam: The value of its schedule that means Noam's. Leave it out if it has no such schedule.
adam: The value of its optimizer that means Adam.
vocabulary_builder: The command that builds a vocabulary.
accumulated: The word that follows the accumulation in the arithmetic of a batch.
fitted_batch: What a batch is when the trainer fits it to the memory.
printed_rates: What the rates in its log count, as a sentence with no full stop.
micro_batch: What its log calls the size of a micro-batch.
loss_generations: The names of its versions before and after the log showed micro-batches, if the loss changed then.
loss_generations_differ: What changed then. {} is the list of versions and runs.

# Advice
add_validation: For a config with no validation set.
align_vocabulary: The words after "For the next model," for a vocabulary that should have <size> entries.

# Edits, as `key: value, key: value`. A value of null removes the option.
sentences_meant: For a batch of tokens that was meant in sentences.
tokens_meant: For a batch of <size> sentences that was meant in tokens.
larger_update: For a small update. <size> is the usual one, and <accumulation> is what would reach it.
transformer_optimizer: For a Transformer that is trained with SGD.
add_warmup: For a Transformer with no warm-up.
