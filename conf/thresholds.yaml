# Thresholds of the detectors in sql/detectors/. Override any under `thresholds:` in your own config.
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
loss_shift:
  window_lines: 30  # Progress lines compared on each side of a step.
  window_validations: 4  # Validations compared before a step. One fewer is taken after it.
  min_size: 0.025  # At a restart or a change.
  min_z: 2.8  # Where a setting changed.
  min_unprompted_size: 0.1  # Anywhere else.
  min_unprompted_z: 5.0  # Anywhere else, and at a plain restart.
loss_spike:
  min_size: 0.15  # Above the loss on both sides.
  min_ratio: 3.0  # Times the usual range of five lines.
  min_norm_ratio: 5.0  # Times the usual gradient norm.
divergence:
  min_rise: 0.12  # Above the best level.
