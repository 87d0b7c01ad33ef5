# Advice in this toolkit's own terms, by topic. A detector has general advice for each topic that is left out.
# <setting> stands for the option that options.yaml gives for that setting.
update_size: An update is set by <batch_size>, <batch_unit> and <effective_batch> together.
on_cpu: If a GPU was meant, check CUDA_VISIBLE_DEVICES and that TensorFlow finds its CUDA libraries.
go_back: Pass it as --checkpoint_path, with a new <model_path>, since a resume takes the last save.
longer_warmup: a longer warm-up (give params.decay_params whole, with model_dim and warmup_steps)
clip: "set params.optimizer_params whole, with clipnorm: 1.0 beside beta_1 and beta_2"
wider_precision: leave out --mixed_precision
carried_patience: Train into a new <model_path> from --checkpoint_path, or raise <early_stopping>, which counts the old scores.
missing_library: Install the CUDA and cuDNN versions that this TensorFlow was built for, and add their folder to LD_LIBRARY_PATH.
early_stopping: set eval.early_stopping with its metric, min_improvement and steps
