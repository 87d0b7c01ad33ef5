# Marian's known errors. docs/extending.md describes the format.

# Memory
out_of_memory:
  remedy: Lower <workspace> or <max_length>, and check that no other job is on the GPU.
memory_in_validation:
  remedy: Lower valid-mini-batch, valid-max-length or beam-size, or leave more room beside <workspace>.
memory_after_change:
  remedy: "Go back to the earlier value. For a larger update, set mini-batch-fit: true and sync-sgd: true, and raise <accumulation>."
memory_for_vocabulary:
  remedy: A smaller batch will not help. Use a SentencePiece vocabulary, or cap dim-vocabs at about 32000.
host_memory: &host_memory
  remedy: "Ask for more RAM, or lower <read_ahead>. Shuffling holds the corpus in RAM: shuffle it beforehand and set shuffle: batches."
job_memory_limit: *host_memory
killed: *host_memory
workspace_too_large:
  kind: memory
  says: ["Negative workspace {} larger", Negative workspace not allowed]
  cause: A negative workspace is the memory to leave free on a GPU, and this device has not that much.
  remedy: Give <workspace> as a positive number of MB.
workspace_too_small:
  kind: memory
  says: [AllocationException, "Trying to allocate {}, but only", Encountered batch size of 0, Encountered sub-batch size of 0]
  cause: The workspace cannot hold one batch of the longest sentences.
  remedy: Raise <workspace>, or lower <max_length>.

# Options
unknown_option:
  says: ["in a config file that are not expected: {option}", "not expected: {option}"]
  cause: This version of Marian has no option {option}.
  remedy: Correct or remove it. marian --help lists the options of this build, and the decoder's are not among them.
unknown_options:
  kind: symptom
  says: [in a config file that are not expected]
  cause: The config has an option that this version of Marian does not know.
  remedy: Run losswatch check on it. If the model is resumed, its own .yml may come from another version.
bad_option_value:
  kind: symptom
  says: [Cannot convert values for the option, "Could not convert: ", bad conversion, could not be converted to an unsigned, Casting of value failed, "fastopt_helpers::Convert", TypedBadConversion]
  cause: An option has a value of the wrong type.
  remedy: Give lists as lists and numbers as numbers. losswatch check finds the option in a config. On the command line, look for an empty shell variable.
missing_option:
  says: ["Required option {option} has not been set"]
  cause: Marian needs {option}, which neither the config nor the loaded model gives.
  remedy: Set it. If it is a model option, use the version of Marian that trained the model.
missing_value:
  says: ["{option}: {} required {} missing", "{option}: At least {} required", "Expected exactly {} arguments to {option}"]
  cause: The option {option} was given twice, or without its value.
  remedy: Give it once, and look for an empty shell variable in the command.
bad_yaml_vocabulary:
  says: ["YAML15ParserException{}Vocab::"]
  cause: A vocabulary is named .yml or .json, and is not valid YAML. Tokens such as quotes and colons must be quoted.
  remedy: Build it with marian-vocab, or write one token a line and name it .txt.
bad_yaml:
  says: ["yaml-cpp: error at line", YAML15ParserException]
  cause: A config or a .yml vocabulary is not valid YAML.
  remedy: Run losswatch check on the config. Build a vocabulary with marian-vocab, and name a plain list of words .txt.
no_training_data:
  says: [No train sets given]
  cause: Marian was given no training files.
  remedy: Set <train_data>, and check that the script breaks no line without a backslash.
vocabulary_count:
  says: [as many vocabularies as training files, "files{} and vocab files{} does not agree", "fields and vocab files does not agree", does not match number of vocabs]
  cause: Marian needs one vocabulary for each training file, or for each field of a TSV file.
  remedy: List as many vocabs as <train_data>. Name a shared vocabulary twice.
validation_count:
  says: [as many validation files as training files]
  cause: Marian needs one validation file for each training file.
  remedy: "List the source and the target in <valid_data>, or one file if tsv: true."
embedding_count:
  says: [as many embedding vector files as]
  cause: Marian needs one file of embedding vectors for each training file.
  remedy: List as many embedding-vectors as <train_data>.
no_model_folder:
  kind: file
  says: [Model directory does not exist, "Specified vocab directory {} does not exist"]
  cause: Marian does not create folders.
  remedy: Create the folder of <model_path> and of the vocabularies with mkdir -p.
model_suffix:
  says: [Unknown model format, Unknown model file format, Unknown model suffix, Unknown file format for file]
  cause: The name of a model must end in .npz or .bin.
  remedy: Give <model_path> as a file, such as model/model.npz.
unknown_choice:
  says: [Unknown model type, Unknown optimizer type, Unknown validation metric, Unknown encoder type, Unknown decoder type, Unknown multi-loss-type, Unknown sharding mode, Supported options for]
  cause: An option has a value that this version of Marian does not offer.
  remedy: Use one of those in marian --help.
schedule_unit:
  says: ["invalid unit ", must have the same unit, Scheduling parameters must be whole, is not supported for frequency, unsupported unit prefix, lr-decay-inv-sqrt argument must]
  cause: A step count has a unit that Marian does not take there.
  remedy: Write a whole number with u (updates), t (labels) or e (epochs), and the same unit for the warm-up and the decay.
decay_start:
  says: [specified with --lr-decay-start]
  cause: lr-decay-start has the wrong number of values for lr-decay-strategy.
  remedy: Give two for epoch+batches and epoch+stalled, and one for the others.
heads_and_width:
  says: [must be multiple of number of heads, "Reshape must not change the number of elements"]
  cause: The model's width is probably not a multiple of its number of heads.
  remedy: Make <width> divisible by <heads>.
script_missing:
  says: [valid-script metric but no script]
  cause: The metric valid-script needs a script.
  remedy: Set <valid_script>, or use the metric bleu-detok or chrf.
needs_sync:
  says: [AsyncGraphGroup presently does not, not implemented for AsyncSGD, SingletonGraph does not support, Only one device ID should be]
  cause: Fractional delays, cost scaling and several processes need synchronous training.
  remedy: "Set sync-sgd: true."
dynamic_batch:
  says: [requires MB size to be known in words]
  cause: mini-batch-words-ref and mini-batch-warmup need a batch that is measured in tokens.
  remedy: "Set mini-batch-fit: true."
unset_variable:
  says: [interpolate-env-vars option]
  cause: The config uses an environment variable that is not set or not closed.
  remedy: Export it in the job's script.

# Data
smaller_corpus:
  says: [wait for futureBufferedBatches_ when none pending, No batches to fetch]
  cause: The corpus ends before the position that the checkpoint saved, so it is smaller than the one trained on before.
  remedy: "Add no-restore-corpus: true (--no-restore-corpus) whenever the corpus changes."
unequal_files:
  says: [not all input files have the same number of lines, Too few lines in input]
  cause: The source, the target and any alignments or weights have different numbers of lines.
  remedy: Compare them with wc -l, for training and for validation, and align them again.
tsv_fields:
  says: ["field(s) in the tab-separated line", Too few fields, multiple TSV input files, A single file must be provided]
  cause: The TSV input is not one file with the same number of fields on every line.
  remedy: Remove tabs inside sentences and lines with an empty side, and give a single file.
shuffled_input:
  says: [Shuffling training data from STDIN, is a pipe and cannot be re-opened]
  cause: Marian can neither shuffle nor reread a pipe.
  remedy: "Set shuffle: batches and no-restore-corpus: true, or train from files."
vocabulary_from_stream:
  says: ["automatically from a data stream", "automatically from TSV data"]
  cause: Marian cannot build a vocabulary from this kind of input.
  remedy: Build it first with marian-vocab or spm_train, and name it in vocabs.
empty_file:
  says: ["File {} is empty", Empty input sequences]
  cause: A data file or one of its lines is empty.
  remedy: Check the step that wrote it, and remove empty lines.
unreadable_input:
  says: [Error reading from file, Error reading from stream, "zlib: Z_"]
  cause: A data file cannot be read to its end. It is a folder, a damaged archive, or a temporary file on a full disk.
  remedy: Test the files with gzip -t, and point tempdir at a disk with room for the corpus.
temporary_files:
  kind: disk
  says: [Error creating temp file, Error while making a temporary, cannot be temp opened]
  cause: Marian shuffles the corpus into temporary files, and cannot write them.
  remedy: "Point tempdir at a folder that exists and has room, or set shuffle-in-ram: true."
cannot_save:
  kind: disk
  says: [error saving to file, Error writing to file, "Could not rename {} to", "npz_save"]
  cause: The disk is full, or another job writes the same file.
  remedy: Free space where <model_path> and tempdir are, and check that no other job writes there.
bad_weights:
  says: [sentence/word-level weights, Vector of weights is unexpectedly]
  cause: The weights do not match the target sentences.
  remedy: Give one weight a line, or one for each target token under data-weighting-type word.
alignment_out_of_range:
  says: [addAlignmentsToBatch, "WordAlignment::", "sub-thread: stoi"]
  cause: A line of the alignments is malformed, or points past the end of its sentence.
  remedy: Align the corpus as Marian tokenizes it, after SentencePiece, with one line of i-j pairs for each sentence pair.
bad_alignments:
  says: [Guided alignment and right-left, Model does not seem to support alignments, Chosen layer for guided attention]
  cause: Guided alignment does not fit this model.
  remedy: Remove guided-alignment, or use a left-to-right Transformer with a layer that exists.

# Vocabularies and models
no_sentencepiece:
  says: [support for SentencePiece is not compiled, reserved for SentencePiece models]
  cause: This build of Marian cannot read .spm vocabularies.
  remedy: Build it with -DUSE_SENTENCEPIECE=on.
vocabulary_too_large:
  says: ["Vocabulary size{} too high", Vocabulary size is smaller than required_chars]
  cause: SentencePiece cannot make a vocabulary of that size from this corpus.
  remedy: Set dim-vocabs within the limit that the message gives.
bad_sentencepiece:
  says: [SentencePiece vocabulary error]
  cause: SentencePiece could not train or load the vocabulary.
  remedy: Delete a .spm file that is empty or cut short. It must be the .model of spm_train, not its .vocab.
bad_vocabulary:
  says: [is expected to contain an entry for, must not contain empty lines, Duplicate vocab, add the empty word, "Vocabulary file {} could not be read", "Empty vocabulary"]
  cause: The vocabulary lacks </s> or <unk>, has an empty or repeated entry, or is not named .yml though it is YAML.
  remedy: Check its path, since old versions say this of a missing file too. Build it again with marian-vocab.
other_vocabulary:
  says:
    - "Requested shape shape=1x{given} {}parameter '{}logit_out_b' does not match original shape shape=1x{original} "
    - "Requested shape shape={given}x{}parameter '{}Wemb' does not match original shape shape={original}x"
  blames: [tied-embeddings-all, tied-embeddings-src]
  cause: The model has a vocabulary of {original} entries, and this run gives {given}.
  remedy: >-
    Use the vocabulary file that came with the model, or a new path for <model_path> to start afresh. Under tied-embeddings-all,
    both sides need the same vocabulary.
embedding_shape:
  kind: symptom
  says: ["parameter '{}Wemb' does not match"]
  blames: [tied-embeddings-all, tied-embeddings-src]
  cause: The embeddings (Wemb) have another shape than in the loaded model, or than those that they are tied to.
  remedy: Use the model's own vocabulary and <width>. Under tied-embeddings-all, both sides need the same vocabulary.
other_model:
  says: ["for existing parameter {name} does not match", "Graph was reloaded and parameter {name} "]
  cause: The parameter {name} does not fit the loaded model, which was trained with other model options.
  remedy: Use the options in the model's own .yml, or a new path for <model_path> to start afresh.
other_checkpoint:
  says: [master copy parameter sizes in checkpoint do not match, "Requested type ({}) and underlying type"]
  cause: The saved optimizer or weights are for another model or another precision.
  remedy: Resume with the same <precision> and model options, or start from the weights alone with <checkpoint>.
damaged_model:
  says: [npz_load, load_the_npy_file, parse_npy_header, failed fread, Unknown binary file version]
  cause: The model or its optimizer file is missing or cut short, as after a kill during a save.
  remedy: Put an earlier copy in its place. If only the .optimizer.npz is damaged, delete that file.
unequal_shapes:
  kind: symptom
  says: [cannot be broadcast, "matrix product requires{}dimensions"]
  cause: Two tensors do not fit together, so the model type does not suit its options or its inputs.
  remedy: Check that <architecture> suits the number of input files, and that its dimensions agree.

mixed_precisions:
  says: ["Child {} has different type", "not implemented for type{}float16", "Unsupported type{}float16"]
  cause: A part of this model, such as concatenated factors, or the CPU does not support fp16.
  remedy: Train without --fp16, or update Marian.
tensor_too_large:
  says: [Labels not matching logits shape, "size=-"]
  cause: The output layer of one batch has more than 2^31 values, which overflows Marian's 32-bit sizes.
  remedy: Lower <workspace>, <batch_size> or <max_length>, or use a smaller vocabulary.
bad_factors:
  says: [Malformed .fsv, FactoredVocab, factored_vocab.cpp]
  cause: The factored vocabulary does not fit the data or the factor options.
  remedy: Give each token its lemma and one factor of each group, and list them all in the .fsv file.

# Devices and builds
cublas_failure:
  kind: gpu
  says: [Cublas Error, Cusparse Error]
  cause: A matrix product failed on the GPU. The GPU is full, the build is for another CUDA or GPU, or a size is 0.
  remedy: Lower <workspace>, build Marian on this machine with its CUDA version, and check that no dimension is 0.
no_gpu_support:
  says: [CUDA not supported, "compiled without CUDA", "Unknown device type", NCCL communicator can only be used]
  cause: This build or this device has no GPU support.
  remedy: Build with -DCOMPILE_CUDA=on, or set <cpu_threads> to train on the CPU.
no_blas:
  says: [You need to compile with MKL, "compile with MKL", "with BLAS"]
  cause: Training on the CPU needs a build with a BLAS library.
  remedy: Install MKL or OpenBLAS, and build Marian again.
gpu_not_usable:
  kind: gpu
  says: [Curand error]
  cause: Marian's first call to the GPU failed. The GPU is missing or full, or the driver does not fit the build.
  remedy: Check nvidia-smi inside the job, that <device_list> counts from 0, and that the build is for this CUDA version.
bad_devices:
  says: ["for option '--devices' is invalid", "devices{} must be a multiple"]
  cause: The list of devices cannot be read.
  remedy: Give <device_list> as numbers with spaces between them.
nccl_failure:
  remedy: "Run with NCCL_DEBUG=INFO to see which. Try NCCL_P2P_DISABLE=1, or set no-nccl: true."
floating_point_exception:
  kind: symptom
  says: [Floating-point exception, Floating point exception]
  cause: Marian divided by zero, which an empty batch or an option of 0 can cause.
  remedy: Check that the data has lines within <max_length>, and that no size or frequency is 0.

# An abort with an unknown message is placed by its source file.
in_data:
  kind: symptom
  says: ["Aborted from {}src/data/", "marian::data::"]
  cause: It stopped while it read the corpus or a vocabulary.
  remedy: Check that the files are whole and parallel, have no empty line, and fit the vocabularies.
in_options:
  kind: symptom
  says: ["Aborted from {}src/common/config", "Aborted from {}src/common/cli", "Aborted from {}src/common/options"]
  cause: It refused its options.
  remedy: Change what the message names. losswatch check finds most such faults in a config.
