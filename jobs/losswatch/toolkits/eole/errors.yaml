# Eole's known errors, besides those that it shares with OpenNMT-py. docs/extending.md describes the format.

memory_in_validation:
  remedy: Lower training.valid_batch_size, and take very long lines out of the validation set.
collective_timeout:
  remedy: >-
    The other ranks wait while rank 0 saves or validates, so raise training.timeout (in seconds), say to 600.
    Otherwise look for an earlier error of another rank, and run with NCCL_DEBUG=INFO.
port_in_use:
  remedy: Set another training.master_port (the default is 10000), or end the old processes.
missing_vocabulary:
  remedy: Run eole build_vocab -config with the same config and -n_sample -1, from the same folder.
embedding_width:
  remedy: Set model.embeddings.word_vec_size equal to <width>.
two_position_encodings:
  remedy: Choose one with model.embeddings.position_encoding_type.

checkpoint_config:
  says: ["for TrainConfig{}model_saver.py:"]
  cause: Eole refused the config.json of the checkpoint, not yours. The model is not converted, or is from another version.
  remedy: Convert it with eole convert of this version, and point <checkpoint> at the result.
unknown_option:
  says: ["{option} Extra inputs are not permitted"]
  cause: "Eole refused the config: {option} is not allowed where it stands."
  remedy: Move or correct it. losswatch check on the config lists every such option.
missing_option:
  says: ["{option} Field required"]
  cause: "Eole refused the config: it has no {option}."
  remedy: Add it, and check the indentation.
unknown_architecture:
  says: [Unable to extract tag using discriminator, does not match any of the expected tags, No model architecture is configured]
  cause: Eole cannot tell from the config which model to build.
  remedy: Set model.architecture, for example to transformer, or <checkpoint> to go on from a model.
bad_option_value:
  says: ["{option} Input should be"]
  cause: "Eole refused the config: the value of {option} has the wrong type or is not one of its choices."
  remedy: Use a value of the kind that the message gives.
bad_precision:
  says: [Invalid compute_dtype value, int8 compute_dtype is currently only]
  cause: Eole cannot train in that precision.
  remedy: Set <precision> to fp32, fp16 or bf16.
no_positions:
  says: [n_positions must be set]
  cause: Learned and relative position encodings need their number of positions.
  remedy: Set model.embeddings.n_positions.
not_a_model_folder:
  kind: file
  says: [does not seem to exist, is not a directory., does not contain config.json, does not contain vocab.json, No safetensors file found, Model config is missing]
  cause: An Eole checkpoint is a folder with config.json, vocab.json and safetensors files, and this path is not one.
  remedy: Point <checkpoint> at such a folder. Convert other models with eole convert.
tokenizer_not_set:
  says: [Either model_name or path must be configured]
  cause: The tokenizer transform has no model.
  remedy: Give its path under transforms_configs.
