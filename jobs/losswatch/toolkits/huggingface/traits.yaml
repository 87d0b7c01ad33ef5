title: Hugging Face's Trainer
position: 6
announces_end: true
history_path: '(/(tmp-)?checkpoint-\d+|/last-checkpoint)?/trainer_state[^/]*\.json[^/]*$'
event_subfolder: '/runs/[A-Z][a-z]{2}\d\d_\d\d-\d\d-\d\d[^/]*'
events_hold_more: true
loss_digits: 4
hides_nan_loss: true
tunes_any_model: true
falls_back_to_cpu: true
