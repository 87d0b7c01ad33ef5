out_of_memory:
  remedy: Lower <batch_size>, and put the toy back in its box.
