title: Toy Trainer
loss_per_token: true
