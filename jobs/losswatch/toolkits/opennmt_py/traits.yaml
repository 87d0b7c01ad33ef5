title: OpenNMT-py
project: OpenNMT
position: 2
event_subfolder: '/[A-Z][a-z]{2}-\d\d_[\d-]+'
loss_per_token: true
rate_resolution: 0.00001
falls_back_to_cpu: true
