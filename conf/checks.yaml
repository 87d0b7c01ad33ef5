# Thresholds of the config rules in sql/detect/checks/. Override any under `thresholds:` in your own config.
config:
  toy_width: 128  # A narrower model is a toy, and is not held to the batch sizes and rates of full-size recipes.
  large_model_weights: 15000000  # Without embeddings. A larger model is too slow to train on a CPU.
  tokens_per_sentence: 25  # Turns sentences into tokens where a config gives no lengths.
  min_batch_tokens: 256  # A smaller token batch was probably meant in sentences.
  max_batch_sentences: 1500  # A larger sentence batch on one device was probably meant in tokens.
  usual_batch_tokens: 4096  # What one device usually takes.
  min_update_tokens: 2000  # A Transformer's update is far too small below this.
  usual_update_tokens: 25000  # The update of the Transformer recipe.
  min_adam_rate: 0.00001  # Peak rates, after the schedule.
  usual_adam_rate: 0.0007
  max_adam_rate: 0.01
  fatal_adam_rate: 0.1
  min_sgd_rate: 0.005
  max_rate_without_warmup: 0.0002
  usual_warmup_share: 0.1  # Of the run's steps.
  min_vocabulary: 16  # Below any alphabet.
  special_tokens: 5  # A vocabulary of this size or less has no words.
