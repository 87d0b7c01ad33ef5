# The known errors of OpenNMT-tf. docs/extending.md describes the format.

out_of_memory:
  remedy: "Lower <batch_size>. Keep <effective_batch> as it is: it does not decide the memory needed."
memory_after_change:
  remedy: Go back to the earlier value. For a larger update, raise <effective_batch>, which needs no more memory.
memory_in_validation:
  remedy: Lower eval.batch_size or params.beam_width, and take very long lines out of <valid_data>.
memory_for_vocabulary:
  remedy: A smaller batch will not help. Use subwords, or cap the vocabulary with onmt-build-vocab --size 32000.
no_room_for_libraries:
  remedy: Look for other jobs with nvidia-smi, and train with --gpu_allow_growth.
autotune_failed:
  kind: memory
  says: [Batch size autotuning failed]
  cause: Every trial of a batch size failed, for lack of memory or on an error that the log shows above.
  remedy: Set <batch_size> to a small number such as 1024, which shows the real error.

# Data
no_examples:
  says: [No training steps were executed]
  cause: The training file is empty, or the length limits removed every example.
  remedy: Check <train_data>, and raise train.maximum_features_length and <max_length>. They count tokens after tokenization.
no_validation_examples:
  says: [No examples were evaluated]
  cause: The validation file is empty.
  remedy: Check <valid_data>.
unequal_files:
  says: [Parallel datasets do not have the same size, does not have the same size as the examples]
  cause: The source, the target and any alignments have different numbers of lines.
  remedy: Compare them with wc -l, and align them again.
alignment_out_of_range:
  says: [Length mismatch for alignment line, "is out of bounds: need 0 <= index{}SparseToDense"]
  cause: An alignment points past the end of its sentence, so it was made on other tokens or on other lines.
  remedy: Align the files as the trainer tokenizes them, with one line for each sentence pair.
file_count:
  says: [number of data files, dataset weights were provided, "datasets but {} weights", Only training data can be configured to multiple]
  cause: The lists of data files do not match each other or the model's inputs.
  remedy: Give as many target files and weights as source files, and one validation file for each input.
empty_line:
  says: [memory_sequence_length must, "work_element_count > 0"]
  cause: A batch probably has an empty line.
  remedy: Remove the empty lines from the validation and training files.
repeated_token:
  says: [HashTable has different value for same key]
  cause: A token stands twice in a vocabulary.
  remedy: Build it again with onmt-build-vocab.
bad_vocabulary:
  says: ["Invalid content in {} at line", "Invalid number of columns in", "Table not initialized"]
  cause: A vocabulary has an empty line, or is not one token a line.
  remedy: Build it with onmt-build-vocab. Convert one of SentencePiece with --from_vocab and --from_format sentencepiece.
missing_field:
  says: ["Missing field {option} in the", "KeyError: '{option}'{}config.py:", "KeyError: '{option}'{}runner.py:", "KeyError: '{option}'{}inputter.py:initialize"]
  cause: The config has no {option} where OpenNMT-tf looks for it.
  remedy: Add it, and check the indentation. Train with --auto_config for the defaults. Version 2 renamed many options.
not_a_path:
  says: [Expected binary or unicode string]
  cause: An option holds a list or a block where this model, or this version, takes one path.
  remedy: Give a single path there. A list of files needs a model with as many inputs.
validation_not_set:
  says: [should be both set for evaluation]
  cause: Validation lacks one of its two files.
  remedy: Set <valid_data> and data.eval_labels_file.
bad_tokenizer:
  says: [Invalid tokenization configuration, is not in list of accepted tokenizers, case_feature is not supported, invalid tokenization mode]
  cause: The tokenization is not set as OpenNMT-tf expects.
  remedy: "Under data.source_tokenization, give type: OpenNMTTokenizer and its options under params."

# Options
no_model:
  says: [A model configuration is required, Model configuration not found, No model defined in, does not exist in the model catalog]
  cause: OpenNMT-tf was given no model that it knows.
  remedy: Pass --model_type Transformer, or --model with a Python file that defines model().
no_model_folder:
  says: [No model directory is defined]
  cause: The config has no model_dir.
  remedy: Set <model_path> at its top level.
no_automatic_config:
  says: [does not define any automatic configuration]
  cause: This model has no defaults for --auto_config.
  remedy: Leave that flag out, and set <optimizer>, <learning_rate> and <batch_size>.
no_optimizer:
  says: [No optimizer is defined]
  cause: The config names no optimizer.
  remedy: Train with --auto_config, or set <optimizer> and <learning_rate>.
unknown_choice:
  says: [Unknown optimizer class, Unknown learning rate schedule, Invalid batch type, No scorer associated with, Invalid exporter name, Invalid noise type]
  cause: An option has a value that this version does not offer. Version 2 renamed the optimizers and schedules.
  remedy: Use the names of the installed version, such as Adam, NoamDecay and tokens. Case matters.
schedule_parameters:
  says: ["missing {} required positional argument{}'model_dim'", "missing {} required positional argument{}'warmup_steps'"]
  cause: params.decay_params replaces the automatic block whole, so the schedule lacks a value.
  remedy: Give both model_dim and warmup_steps under params.decay_params.
early_stopping_metric:
  says: [Invalid early stopping metric, Early stopping steps should]
  cause: Early stopping watches a metric that is not computed, or has no patience.
  remedy: Add the metric to <valid_metrics> or use loss, and set <early_stopping> above 0.
length_buckets:
  says: [requires length bucketing, The maximum lengths should be known]
  cause: Batches of tokens need length buckets and length limits.
  remedy: Set train.length_bucket_width to 1, and both maximum lengths.
weighted_data:
  says: [is not compatible with weighted datasets]
  cause: Weighted corpora are sampled without end, so they have no single pass and no full shuffle.
  remedy: Remove train.single_pass, and set <read_ahead> to a positive number.
no_alignments:
  says: [replace_unknown_target is, did not return alignment information]
  cause: This model gives no alignments.
  remedy: Remove params.replace_unknown_target and infer.with_alignments.
run_type:
  says: ["onmt-main: error: argument run{}invalid choice", "onmt-main: error: {}required: run", "onmt-main: error: unrecognized arguments: {option}"]
  cause: The command line is in the wrong order, or is that of another version.
  remedy: From version 2, write onmt-main --model_type M --config C --auto_config train --with_eval. Options of the run come after train.
too_few_gpus:
  kind: gpu
  says: ["Requested {} devices but {} visible"]
  cause: TensorFlow sees fewer GPUs than --num_gpus. It sees none if it cannot load its CUDA libraries.
  remedy: Lower --num_gpus, or check CUDA_VISIBLE_DEVICES and the warnings about libraries at the start of the log.
horovod_devices:
  says: [should be set to 1 when using Horovod]
  cause: Under Horovod each process has one GPU.
  remedy: Remove --num_gpus.

# Checkpoints and versions
other_vocabulary:
  says:
    - "Shapes ({}) and ({}) are incompatible"
    - Received incompatible tensor with shape
    - Assign requires shapes of both tensors to match
    - "Cannot assign {} due to variable shape"
  cause: A weight of the checkpoint has another shape than this model's, most often because the vocabulary changed.
  remedy: Use the checkpoint's vocabulary, convert it with onmt-main update_vocab, or train into a new <model_path>.
checkpoint_keys:
  says: [not found in checkpoint, can not restore V1, were not bound to checkpointed values]
  cause: The checkpoint is of another model, optimizer or version.
  remedy: Use the model and the version that wrote it, or train into a new <model_path>.
no_checkpoint:
  kind: file
  says: [Checkpoint path to restore was not found, Unable to restore checkpoint, No checkpoints found in, Failed to find any matching files for]
  cause: There is no checkpoint at that path.
  remedy: Give its folder, or its prefix such as ckpt-5000, without .index or .data.
tensorflow_version:
  says:
    - "No module named {}keras"
    - "No module named {}tensorflow."
    - "module {}tensorflow{} has no attribute"
    - "module {}keras{} has no attribute"
    - "Dataset' object has no attribute"
    - not supported in Keras 3
    - not supported in the new Keras optimizer
  cause: This TensorFlow or Keras is not one that the installed OpenNMT-tf supports.
  remedy: Install OpenNMT-tf[tensorflow] in a new environment. Version 2.32 works up to TensorFlow 2.13, and version 1 only with TensorFlow 1.
