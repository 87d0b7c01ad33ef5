title: Lua OpenNMT
project: OpenNMT
position: 5
loss_per_token: true
falls_back_to_cpu: true
