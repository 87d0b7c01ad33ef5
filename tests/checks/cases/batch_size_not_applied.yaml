a resume with a new batch size:
  recipe: huggingface
  given: {reported.ignored_batch_size: 32}
  expect: {severity: warning, key: per_device_train_batch_size, says: "is 32, but this version resumes with the checkpoint's 16"}

a resume with the same one:
  recipe: huggingface
  given: {}
  expect: null
