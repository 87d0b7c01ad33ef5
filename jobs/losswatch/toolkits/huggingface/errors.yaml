# The known errors of Hugging Face's Trainer. docs/extending.md describes the format.

out_of_memory:
  remedy: Halve <batch_size> and double <accumulation>, or turn on gradient_checkpointing, or truncate long examples.
host_memory:
  remedy: >-
    Ask for more RAM, or lower <workers>. When training on the CPU, lower <batch_size> too.
job_memory_limit:
  remedy: Ask the scheduler for more RAM (--mem in Slurm), or lower <workers>.
loader_killed:
  remedy: Lower <workers>, or ask for more RAM.
memory_for_model:
  remedy: A smaller batch will not help. Train LoRA adapters, set <optimizer> to adafactor, or use a GPU with more memory.
memory_in_validation:
  remedy: Lower per_device_eval_batch_size, and set eval_accumulation_steps so that the logits leave the GPU.
collective_timeout:
  remedy: Raise ddp_timeout if one rank prepares data or saves alone. Otherwise look for an earlier error of another rank.
index_out_of_range:
  remedy: >-
    Call model.resize_token_embeddings(len(tokenizer)) after adding tokens, truncate to the model's
    max_position_embeddings, and keep a classifier's labels below num_labels.
no_half_precision:
  says: ["setup doesn't support bf16", "`fp16` but it is not supported", "FP16 Mixed precision training{}can only be used on"]
  remedy: Turn bf16 and fp16 off on a CPU. Before Ampere, a GPU can do fp16 but not bf16.
half_precision_gradients:
  remedy: Load the model in float32 and keep fp16 on, or use bf16 instead of fp16.
weights_only:
  remedy: >-
    Upgrade transformers, whose older versions cannot load their own rng_state.pth with this PyTorch. If you trust the
    checkpoint, TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1 also serves.
checkpoint_shape:
  remedy: Use the checkpoint's tokenizer and num_labels, or pass ignore_mismatched_sizes=True to train that layer anew.

# Arguments

renamed_strategy:
  says: ["unexpected keyword argument 'evaluation_strategy'"]
  cause: This version of transformers calls it eval_strategy.
  remedy: Rename evaluation_strategy to eval_strategy.
renamed_tokenizer:
  says: ["Trainer.__init__() got an unexpected keyword argument 'tokenizer'"]
  cause: This version of transformers calls it processing_class.
  remedy: Pass processing_class=tokenizer to the Trainer.
unknown_argument:
  says: ["Arguments.__init__() got an unexpected keyword argument {option}", "not used by the HfArgumentParser: [{option}"]
  remedy: Check its spelling against the installed version. predict_with_generate needs Seq2SeqTrainingArguments.
unmatched_strategies:
  says: [load_best_model_at_end requires the sav]
  cause: The best checkpoint can only be kept if every save falls on a validation.
  remedy: Give save_strategy and eval_strategy the same value, and make <save_every> a multiple of <valid_every>.
unknown_best_metric:
  says: ["`metric_for_best_model` training argument is set to {metric}", "KeyError: 'eval_{metric}"]
  cause: The validation gave no metric {metric}.
  remedy: >-
    Set <best_by> to a key that compute_metrics returns. With several validation sets, put the set's name first, as in
    eval_news_loss.
no_eval_dataset:
  says: [evaluation requires an eval_dataset, "didn't pass an `eval_dataset`"]
  cause: Validation is turned on, and the Trainer has no data for it.
  remedy: Pass <valid_data>, or set eval_strategy to "no".
endless_dataset:
  says: [max_steps must be set to a positive value, "does not implement __len__, max_steps"]
  cause: A streamed dataset has no length, so the Trainer cannot plan by epochs.
  remedy: Set <max_steps>.
no_checkpoint:
  says: [No valid checkpoint found in output directory, "Can't find a valid checkpoint at"]
  cause: It was told to resume, and found no checkpoint with weights there.
  remedy: Point <checkpoint> at a whole checkpoint-N folder, or leave it out on the first start.

# Data and models

no_loss:
  says: [The model did not return a loss from the inputs]
  cause: The batches have no labels, or the model has no head that computes a loss.
  remedy: Name the target column labels (text_target= in the tokenizer does), and load a class such as AutoModelForSeq2SeqLM.
no_decoder_input:
  says: ["You have to specify either decoder_input_ids or decoder_inputs_embeds"]
  cause: The batches have no labels, from which the model makes its decoder's input.
  remedy: Tokenize the targets with text_target=, and use DataCollatorForSeq2Seq.
no_columns:
  says: ["No columns in the dataset match the model's forward", "Invalid key: {} is out of bounds for size 0"]
  cause: The Trainer dropped every column, since none is named as an argument of the model.
  remedy: Tokenize the dataset first, or set remove_unused_columns=False if the collator does that.
unpadded_batch:
  says: ["Unable to create tensor, you should probably activate", "expected sequence of length {} at dim"]
  cause: The examples of a batch differ in length, or a column still holds text.
  remedy: Use a collator that pads, such as DataCollatorForSeq2Seq, and remove the text columns.
no_pad_token:
  says: [the tokenizer does not have a padding token, pad_token_id has to be defined]
  cause: The tokenizer or the model has no token to pad with.
  remedy: Set tokenizer.pad_token, for example to tokenizer.eos_token, and model.config.pad_token_id to its id.
ignored_labels_decoded:
  says: [out of range integral type conversion attempted, piece id is out of range]
  cause: The tokenizer was given an id that it does not have, usually the -100 that pads labels and predictions.
  remedy: In compute_metrics, replace -100 with tokenizer.pad_token_id before decoding.
quantized_model:
  says: [fine-tuning on purely quantized models]
  cause: Quantized weights cannot be trained.
  remedy: Add LoRA adapters with PEFT, or load the model without quantization.
unknown_model:
  says: [is not a local folder and is not a valid model identifier, trying to access a gated repo, is a gated repository]
  cause: The model's name is neither a folder nor a repository that this account may read.
  remedy: Check the name. For a gated or private model, request access and set HF_TOKEN.
hub_unreachable:
  says: ["We couldn't connect to {} to load"]
  cause: The model is not in the cache, and this host cannot reach the Hub.
  remedy: Download it where there is a network, and give its folder or share HF_HOME.
missing_package:
  says: ["requires `accelerate", requires the SentencePiece library]
  cause: transformers needs a package that is missing or too old.
  remedy: Install it as the message says, and restart a notebook's kernel afterwards.
old_pytorch:
  says: ["we now require users to upgrade torch"]
  cause: transformers refuses to load a pickled checkpoint or optimizer with a PyTorch before 2.6.
  remedy: Upgrade PyTorch. For the weights alone, a model in safetensors also serves.
