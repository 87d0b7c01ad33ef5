# Thresholds of what compares runs, in sql/fleet/. Override any under `thresholds:` in your own config.
below_peers:
  warning_share: 0.5  # Of the BLEU of the task's middle run.
  critical_share: 0.4
  min_score: 10.0  # Of that run. Lower scores differ by large factors by chance.
  min_nats: 1.0  # Above its validation loss, in a task that is judged by loss.
  min_steps_share: 0.25  # Of the steps that it took. A run that was set to end sooner was a trial.
slow_host:
  min_size: 0.25  # Of the fall in tokens per second, as a difference of logarithms. 0.25 is a fall by 22%.
  warning_size: 0.4  # A fall by a third.
  min_runs: 3  # That were slow there.
  min_z: 5.0
slow_run:
  min_size: 0.5  # A fall by 39% from the median of the runs with the same setup.
  min_z: 4.0  # In robust standard deviations of those runs.
  min_runs: 4  # With that setup, the slow one included.
  min_hours: 0.25  # Lost.
behind:
  margin: 0.005  # By which the utmost that a run could reach must still fall short, as a share of the score.
hang:
  min_ratio: 4.0  # Times the run's own long gaps between progress lines, validations and saves included.
  min_minutes: 10.0  # Of silence.
  untimed_minutes: 120.0  # The same, while it starts again or may be in its first validation.
  max_hours: 30.0  # An older silence is no news, but one nightly ingest still sees it.
incidents:
  min_runs: 3  # For a host, an outage or a setting to be blamed.
  host_chance: 0.001  # That any host would have such a share of the failures, if hosts did not matter.
  setting_chance: 0.05  # The same, for any value of any setting.
  outage_minutes: 10  # Between one failure of an outage and the next.
  outage_share: 0.3  # Of the attempts that were running.
