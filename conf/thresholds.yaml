# Thresholds of the detectors in sql/detect/detectors/. Override any under `thresholds:` in your own config.
# A size or a rise is a difference of natural logarithms, so 0.1 is about 10%. A z counts standard errors.
curves:
  min_noise: 0.008  # No curve is taken to be steadier than this.
  screen_ratio: 3.0  # A step where nothing changed is tested if the curve moves this many times as much as usual.
changes:
  min_size: 0.05  # Of a measured size, across a restart.
  min_unprompted_size: 0.12  # The same, within an attempt.
  min_z: 4.0  # Of either.
  min_rate_size: 0.1  # Of a break in the learning rate, beyond what a schedule would do.
  large_size: 0.25  # A smaller change of batch is blamed only if nothing else changed.
  window_lines: 10  # Progress lines compared on each side of a change of a measured size.
  min_estimate_size: 0.02  # Of an estimated batch or a counted epoch, which both differ a little from start to start.
  routine_count: 8  # A run whose data alone changes this often gets new files as a routine.
loss_shift:
  window_lines: 30  # Progress lines compared on each side of a step.
  window_validations: 4  # Validations compared before a step. One fewer is taken after it.
  min_size: 0.025  # At a restart or a change.
  min_z: 2.8  # Where a setting changed.
  min_unprompted_size: 0.1  # Anywhere else.
  min_unprompted_z: 5.0  # Anywhere else, and at a plain restart.
  min_lines_after: 10  # Progress lines that must follow a step where nothing changed.
  min_validations_after: 3  # The same, in validations.
  max_gap: 20  # Training loss is not compared across a hole in the log of more progress lines than this.
loss_spike:
  min_size: 0.15  # Above the loss on both sides.
  min_ratio: 3.0  # Times the usual range of five lines.
  min_norm_ratio: 5.0  # Times the usual gradient norm.
  min_late_spikes: 4  # In the last quarter of the run, for spikes to be growing more frequent.
divergence:
  min_rise: 0.1  # Above the best level.
  min_ratio: 4.0  # Times the curve's usual move from level to level.
  min_nats: 0.05  # The same, as a plain difference, for a loss near 0.
  min_levels: 3  # Stretches, each about 1% of the run, that the loss must stay away for.
  min_share: 0.15  # Of the run, if the loss came back in the end.
periodic_loss:
  min_swing: 0.1  # From trough to crest.
  min_correlation: 0.6  # Of the curve with itself one period later.
  warning_size: 0.2  # Of lasting jumps at epochs.
  min_jumps: 3  # Jumps or spikes that make a period.
  warning_swing: 0.12  # Of swings with each epoch. Those of another period need warning_size.
  min_batch_correlation: 0.4  # Of the batch with the loss, for it to move along.
  min_batch_size: 0.02  # Of the batch, between the troughs and the crests of the loss.
  warning_nats: 0.1  # Of swings, as a plain difference, for a loss near 0.
not_learning:
  min_steps: 1000  # A run gets this many updates, and its warm-up, to begin.
  guess_share: 0.78  # A loss above this share of ln(vocabulary) is guessing from word frequencies.
  guess_loss: 6.0  # So is a loss above this, in nats per token, whatever the vocabulary.
  exploded_loss: 30.0  # In nats per token. A blind guess among a million tokens costs 14.
  exploded_steps: 100  # Updates within which a loss should be below that.
  min_gain: 0.06  # Over the second half of the run.
  spent_rate: 0.001  # A learning rate below this share of its peak has decayed to nothing.
  spent_share: 0.25  # Of the run's steps, at such a rate.
plateau:
  min_validations: 8  # Since the best one.
  min_share: 0.25  # Of the run's steps.
overfitting:
  min_rise: 0.025  # Of validation loss above its best.
  large_rise: 0.1  # A warning unless early stopping is on and BLEU or chrF is intact.
  min_validations: 3  # Since the best one. Fewer will do after a large rise.
  min_score_gain: 1.0  # Points of BLEU or chrF since the best loss, for the score to be still rising.
  memorised_share: 0.3  # A training loss below this share of a guessing validation loss is known by heart.
  max_score_fall: 0.1  # BLEU or chrF is intact if it ends within this share of its best.
broken_validation:
  min_validations: 3  # In a row with one and the same score, or in all with a score of 0.
  min_gain: 0.1  # Of training loss, over a run whose score never moved.
  max_loss: 0.6  # A model has clearly learned below this share of the loss of guessing.
  min_unscaled_gain: 0.25  # Of a loss of unknown unit since the run began, to show the same.
  min_sound_score: 3.0  # A BLEU this high at a loss no better shows it too.
stopped_early:
  min_gain: 0.04  # Of validation loss at the end of the run.
  last_share: 0.2  # The end of the run over which that gain is measured.
slowdown:
  min_size: 0.4  # Of the fall in tokens per second. 0.4 is a fall by a third.
  min_gradual_size: 0.3  # Of a steady fall over a whole attempt.
stall:
  min_seconds: 10  # Lost between two progress lines.
  min_ratio: 8.0  # Times the usual time between them.
  idle_passes: 100000  # Passes over the corpus with no update.
crash:
  trial_share: 0.25  # A short run that breaks off before this share of its planned steps was a trial.
  huge_vocabulary: 150000  # Entries from which the vocabulary is blamed when a start runs out of memory.
  ruined_loss: 5.0  # A checkpoint whose validation loss has doubled, to at least this, is never advised.
lost_time:
  warning_share: 0.05  # A slowdown or stall is a warning if it cost this share of the training time,
  warning_hours: 2.0  # or this many hours. Repeated steps are one if they cost both.
skipped_batches:
  warning_share: 0.01  # Of the updates.
  warning_count: 6  # And at least this many.
overhead:
  min_share: 0.3  # Of the wall time.
  warning_share: 0.5
  min_hours: 0.5  # Of overhead.
  cpu_parameters: 10000000  # A model this large was hardly meant for a CPU.
useless_model:
  min_loss: 5.4  # Of the best validation, in nats per token. That is a perplexity of 220.
  guess_share: 0.9  # A validation loss below this share of the loss of guessing shows that a model has learned.
  training_share: 0.5  # A training loss below this share of that validation loss shows that it will not get better.
  max_bleu: 2.0  # A model that has stopped improving below this is useless too,
  poor_loss: 4.5  # if its loss is above this. BLEU alone can be low for want of word segmentation.
  usable_bleu: 20.0  # A model with this score is neither useless nor guessing, whatever its loss.
  memorised_loss: 2.0  # A useless model with a training loss below this has memorised its corpus.
small_corpus:
  max_epochs: 500  # Passes over the training data.
  min_examples: 100  # In one pass.
  idle_passes: 10  # Passes with no step after which the loader seems to be in a loop.
  good_loss: 2.5  # A validation loss below this, in nats per token, shows that it did no harm.
filtered_corpus:
  min_share: 0.5  # Of the corpus's lines that an epoch should hold.
  read_ahead: 262144  # Sentences that a loader may have kept and not yet trained on.
implausible_score:
  max_bleu: 90.0
  max_chrf: 96.0
  min_vocabulary: 1000  # Fewer target tokens are tags or characters, on which high scores are normal.
