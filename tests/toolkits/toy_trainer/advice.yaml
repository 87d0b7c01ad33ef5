out_of_memory: Lower <batch_size>, and put the toy back in its box.
