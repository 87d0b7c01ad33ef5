title: Eole
project: Eole
family: opennmt-py
position: 4
resumes_from_last_save: true
smooths_validation_loss: true
keep_states_restarts_from: "0.5"
kept_checkpoints_option: training.keep_checkpoint
