# The known errors of OpenNMT-py, most of which Eole has too. docs/extending.md describes the format.

memory_in_validation:
  remedy: Lower valid_batch_size, and take very long lines out of the validation set.
memory_for_vocabulary:
  remedy: A smaller batch will not help. Use subwords, or cap <src_vocab_size> and <tgt_vocab_size> at about 32000.
collective_timeout:
  remedy: >-
    The other ranks wait while rank 0 saves or validates, so raise timeout (in seconds, from version 3.4), say to 600.
    Otherwise look for an earlier error of another rank, and run with NCCL_DEBUG=INFO.
port_in_use:
  remedy: Set another master_port (the default is 10000), or end the old processes.
optimizer_state:
  remedy: Set <reset_optimizer> to all.
job_memory_limit: &host_memory
  remedy: Lower <workers> or <read_ahead>, or ask for more RAM.
host_memory: *host_memory

# Data and vocabularies
missing_vocabulary:
  kind: file
  says: [Vocabulary not found at, "Please check path of your {} vocab"]
  cause: The vocabulary has not been built, or lies elsewhere.
  remedy: Run onmt_build_vocab -config with the same config and -n_sample -1, from the same folder.
missing_corpus:
  kind: file
  says: [Please check path of your, "Training data {} not found"]
  cause: A corpus that the config names does not exist.
  remedy: Check the path. A relative one starts from the folder in which the trainer was launched, not from the config's.
no_target_vocabulary:
  says: [tgt_vocab is required if not]
  cause: The config gives no target vocabulary.
  remedy: "Set <tgt_vocab>, or share_vocab: true."
unshared_vocabulary:
  says: [share_vocab if you use share_embeddings]
  cause: Shared embeddings need one vocabulary for both sides.
  remedy: "Set share_vocab: true and build the vocabulary again, or remove share_embeddings."
bad_vocabulary:
  says: [Empty vocabulary file, expected token and count, expected integer count, token is empty, "invalid literal for int(){}_vocab", "values to unpack{}_vocab", "index out of range{}_read_vocab_file"]
  cause: The vocabulary is empty, or a line of it is not a token, a tab and a whole count.
  remedy: Build it with the trainer's own tool. A .vocab file of SentencePiece holds scores and must be converted.
corpus_without_paths:
  says: [path is required, "`path_txt` is required"]
  cause: A corpus under data lacks a path.
  remedy: Give each one path_src and path_tgt, indented below its name.
data_not_a_mapping:
  kind: symptom
  says: ["'str' object has no attribute 'items'", "'NoneType' object has no attribute 'items'"]
  cause: The option data is probably a path, as it was before OpenNMT-py 2.0. It is now a mapping of corpora.
  remedy: Write a YAML config with corpora under data, build a vocabulary, and train with -config.
old_data:
  says: ["No module named {}onmt.", "No module named {}torchtext", "'Vocab' object has no attribute", "'Field' object has no attribute", "'TextMultiField' object"]
  cause: The data, the checkpoint or the script was made for another version of OpenNMT-py or torchtext.
  remedy: Prepare the data again with this version, or install the version that wrote it. Version 3 has a converter for checkpoints of version 2.
checkpoint_slices:
  says: ["partition and checkpoint's slice"]
  cause: A tensor of the checkpoint has another size than this model's, most often because the vocabulary has grown.
  remedy: Use the checkpoint's vocabulary and model options. Some versions cannot apply update_vocab to safetensors.
other_fields:
  says: ["KeyError: '{name}'{}batch.py:", "'Example' object has no attribute {name}", "'Batch' object has no attribute {name}"]
  cause: The prepared data has no field {name}, which the model or its checkpoint expects.
  remedy: Preprocess again with this version and the checkpoint's options. Copy attention needs -dynamic_dict.
old_checkpoint:
  says: ["'Namespace' object has no attribute {name}", "KeyError: '{name}'{}model_builder.py:"]
  cause: The checkpoint or the options lack {name}, so the checkpoint or the calling script is from another version.
  remedy: Use the version that wrote the checkpoint, or convert it with the scripts in tools/.
empty_data:
  kind: symptom
  says: ["^StopIteration", generator raised StopIteration, "^ZeroDivisionError", "max() arg is an empty sequence"]
  cause: The training or validation data probably gave no example. It is empty, or a filter dropped every line.
  remedy: Check that the files have lines, and that the length limits keep some.
empty_line:
  says: [Length of all samples has to be greater than 0, Empty line in]
  cause: The data has an empty line.
  remedy: "Remove the pairs with an empty side, or set skip_empty_level: silent."
sequence_too_long:
  says: ["Sequence is {length} but PositionalEncoding is limited", "must match the size of tensor b (5000)"]
  cause: A line is longer than the 5,000 positions that the position encoding holds.
  remedy: Add the filtertoolong transform to every corpus, and take such lines out of the validation set.
source_features:
  says: [tokens are missing features, number of fetures does not match, source features defaults does not match, transform is required when setting source features]
  cause: The source features in the data do not match the config.
  remedy: Give every token n_src_feats features, remove stray ￨ characters, and add the inferfeats transform.
unknown_transform:
  says: ["{name} transform not supported"]
  cause: This version has no transform {name}.
  remedy: Correct its name in transforms, or update the trainer.
transform_order:
  says: [must be placed before Token, must be placed after Token, needs to be set after the Tokenizer, needs to be set before the Tokenizer, a list of tokens as input]
  cause: The transforms are in an order that cannot work.
  remedy: Reorder transforms as the message says. Cleaning comes before the tokenizer, and length filters after it.
tokenizer_options:
  says: ["onmttok_kwargs isn't a dict"]
  cause: The tokenizer's options are not a Python dictionary in a string.
  remedy: "Write them as \"{'mode': 'aggressive'}\"."
missing_prefix:
  says: ["fix for {name} does not exist"]
  cause: The corpus {name} uses the prefix or suffix transform without its text.
  remedy: Give it src_prefix and tgt_prefix, or src_suffix and tgt_suffix.
output_exists:
  says: ["path {} exists, stop"]
  cause: The trainer will not replace a file of an earlier start.
  remedy: "Set overwrite: true, or change save_data."
no_save_data:
  says: [save_data should be set]
  cause: Samples, transforms and pretrained embeddings are written under save_data, which is not set.
  remedy: Set save_data to a path prefix.
embedding_type:
  says: [You need to specify an -embedding, "if -both_embeddings is set"]
  cause: The options for pretrained embeddings are incomplete or contradict each other.
  remedy: Set embeddings_type, and either both_embeddings or the file of each side.
alignments:
  says: [lambda_align is not compatible, alignment file path are required, joint learn alignment, alignment_layer should be smaller]
  cause: Supervised alignment needs a Transformer, an alignment file for each corpus, and no transform that changes tokens.
  remedy: Tokenize beforehand and give path_align, or remove lambda_align.

# Options
no_data_option:
  says: ["arguments are required: -data/"]
  cause: The trainer found no data option. The config lacks that section, or this version is older than 2.0 and wants preprocessed data.
  remedy: Keep the corpora under data in the training config too, and install version 2.0 or later.
gpu_ranks:
  says: [counts of -gpu_ranks must be less, gpu_ranks should have master]
  cause: The ranks do not fit the number of processes.
  remedy: On one machine with N GPUs, set <devices> to N and <device_list> to 0 up to N-1.
old_gpu_option:
  says: [gpuid is deprecated]
  cause: gpuid was replaced in 0.5.
  remedy: Use -world_size 1 -gpu_ranks 0.
old_epochs:
  says: [epochs is deprecated]
  cause: Training is counted in steps, not epochs.
  remedy: Use <max_steps>.
accumulation_lists:
  says: [Number of accum_count values must match]
  cause: Each accumulation needs the step from which it holds.
  remedy: Give <accumulation_steps> as many entries as <accumulation>, beginning with 0.
dropout_lists:
  says: [dropout values must match]
  cause: Each dropout rate needs the step from which it holds. The message says accum_steps, but means dropout_steps.
  remedy: Give dropout, attention_dropout and dropout_steps the same number of entries.
two_position_encodings:
  says: [Cannot use absolute and relative position]
  cause: Two kinds of position encoding are switched on.
  remedy: "Set position_encoding: false, or remove max_relative_positions."
update_vocabulary:
  says: [update_vocab needs]
  cause: update_vocab works only on a checkpoint, and without the optimizer's old state.
  remedy: Set <checkpoint>, and <reset_optimizer> to states or all.
heads_and_width:
  says: [divisible by the number of heads, "^AssertionError{}multi_headed_attn.py:__init__"]
  blames: [heads, model.heads, rnn_size]
  cause: The model's width is not a multiple of its number of heads.
  remedy: Make <width> divisible by <heads>.
unequal_sizes:
  says: [rnns must be the same size, must have the same hidden size, should be equal to hidden_size]
  cause: The embeddings, the encoder and the decoder do not have the same size.
  remedy: Set <width> once, and make the embeddings as wide, together with any features.
embedding_width:
  says: [Given normalized_shape]
  cause: A Transformer needs embeddings as wide as its layers.
  remedy: Set word_vec_size equal to <width>.
no_initialisation:
  says: [You need either param_init]
  cause: The weights would all start at zero.
  remedy: "Set param_init_glorot: true."
frozen_adapters:
  says: ["Cannot use LoRa{} freezing"]
  cause: LoRA freezes the model by itself.
  remedy: Remove freeze_encoder and freeze_decoder.
unknown_metric:
  says: [specified metric not supported, "Criterion {} not found", requires it to be listed in valid_metrics]
  cause: A validation metric or an early-stopping criterion is not one that this run computes.
  remedy: Write <valid_metrics> in capitals, such as BLEU, and use accuracy or ppl in <early_stopping_on>.
unknown_optimizer:
  says: [Invalid optimizer type]
  cause: This version has no such optimizer.
  remedy: Set <optimizer> to adam.
optional_package:
  says: [Install bitsandbytes, Install AutoAWQ, pip install, Could not import ctranslate2]
  cause: The config asks for a feature whose package is not installed.
  remedy: Install the package that the message names.
no_apex:
  says: ["No module named {}apex", "No module named {}fused_adam_cuda", "No module named {}amp_C"]
  cause: The optimizer fusedadam needs NVIDIA's apex with its CUDA extensions.
  remedy: Set <optimizer> to adam, which also trains in fp16.
noam_without_width:
  says: ["type complex", "'complex' object", "value cannot be converted to type {} without overflow"]
  cause: The Noam schedule takes a root of hidden_size, which is -1 unless it is set.
  remedy: Set <width>.
