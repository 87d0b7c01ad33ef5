# Its own words, for the shared config rules and for `explain`. toolkits/wording.yaml describes each entry.
adam: adamw_torch
add_validation: Give the Trainer an eval_dataset, and set eval_strategy to steps or epoch.
