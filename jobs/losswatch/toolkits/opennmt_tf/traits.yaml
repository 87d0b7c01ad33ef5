title: OpenNMT-tf
project: OpenNMT
position: 3
dumps_config_outside_training: true
events_in_model_folder: true
falls_back_to_cpu: true
