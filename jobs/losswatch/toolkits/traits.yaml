# Every trait of a toolkit, with the value that it has unless the toolkit's own traits.yaml, or its family's, sets it.
# Each is a column of the model `toolkits`.

# Names
title: ""  # Its name in a sentence.
project: ""  # The name that it shares with its siblings, for messages that list the trainers. Default: the title.
family: ""  # The toolkit that it grew out of, whose logs it can be mistaken for. Default: itself.
position: 100  # Its place in lists.

# Starts and resumes
dumps_config_outside_training: false  # It also prints its config before it evaluates or averages checkpoints.
announces_resume_late: false  # It says that it resumes only after loading, so a start that dies early does not show it.
resumes_from_last_save: false  # A resume names only the model's folder, which links to the last save.
restores_window: false  # A checkpoint holds the report's counters, so the first line after one covers unknown updates.
last_dumped_option: ""  # The option that ends its dump of the config, where that is always the same one.
shares_progress_lines: false  # Other programs print its bare lines of loss and step, so they alone prove no training.
keep_states_restarts_from: ""  # The release from which a resume that keeps only the optimizer's state counts from 0.

# Checkpoints
kept_checkpoints_option: ""  # The option that limits how many of the newest checkpoints it keeps.
kept_checkpoints: 0  # How many it keeps when that option is not set. 0 for all.

# Validation
scores_prove_training: false  # Only its trainer prints validation lines, never its decoder or scorer.
has_validation_log: false  # It can copy its validation lines, digit for digit, to a second file.
validates_by_script: false  # It runs the user's scripts, so a traceback or a decoder's lines may be a script's.
validates_at_end: false  # It validates once more when training ends, whatever the interval.
smooths_validation_loss: false  # Its validation loss includes the label smoothing of training.

# Endings
announces_end: false  # It says when it has finished, so a log that only stops was cut off.
early_stop_looks_finished: false  # It ends in the same words after early stopping as at the planned end.

# Event files
event_subfolder: ""  # A pattern for the folder that it makes for each start's event file, from its slash on.
events_hold_more: false  # They have the clock and the options, which its log may lack, so they come before the log.

# State files
history_path: ""  # A pattern for the path, below its output folder, of a file that holds the run's history so far.
loss_digits: 0  # The significant digits of a loss on which its log, event files and history agree. 0 for all.

# Options
warmup_needs_schedule: false  # It warms up only under a schedule that has a warm-up.
sets_vocabulary_size: false  # An option gives the exact size of a vocabulary, whatever its file holds.
data_prefix_holds_validation: false  # Its train_data option is a prefix that names the validation set too.
tunes_any_model: false  # It mostly fine-tunes, and any kind of model, so recipes for translation do not apply.
trains_taggers: false  # It also trains taggers and classifiers, whose target vocabulary is a few labels.

# Numbers
loss_per_token: false  # The printed loss is per target token, whatever the config says.
hides_nan_loss: false  # It logs a loss of 0 for a window in which every loss was NaN or infinite.
rate_resolution: 0.0  # The last decimal place of a learning rate that it prints with fixed decimals.
batch_spans_devices: false  # Its batch option is the whole update, which it splits over devices and accumulation.
falls_back_to_cpu: false  # It trains on the CPU when it has no GPU, without being told to.
