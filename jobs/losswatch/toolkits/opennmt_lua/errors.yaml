# The known errors of Lua OpenNMT. docs/extending.md describes the format.

out_of_memory:
  remedy: Lower -max_batch_size, or preprocess with a lower -src_seq_length and -tgt_seq_length.
memory_in_validation:
  remedy: Take very long lines out of the validation set, and preprocess again.
memory_for_vocabulary:
  remedy: A smaller batch will not help. Use subwords, or preprocess with a lower -src_vocab_size and -tgt_vocab_size.
luajit_memory:
  kind: memory
  says: ["luajit: {}not enough memory"]
  cause: LuaJIT cannot hold more than about 2 GB, however much RAM the host has.
  remedy: Install Torch with Lua 5.2 (TORCH_LUA_VERSION=LUA52).
missing_module:
  says: ["module {module} not found"]
  cause: This Torch has no module {module}.
  remedy: Install it with luarocks, and run train.lua from the folder of OpenNMT.
unknown_option:
  says: ["unkown option {option}", "unknown option {option}"]
  cause: This version has no option {option}.
  remedy: Check its spelling against th train.lua -h.
damaged_checkpoint:
  says: ["read error: read {} blocks instead of", unknown Torch class, unknown object]
  cause: A .t7 file is cut short, or was saved with modules that are not loaded.
  remedy: Copy it again. A model that was trained on a GPU needs -gpuid, or must be released first.
missing_file:
  kind: file
  says: ["cannot open <{}> in mode"]
  remedy: Check the path. A relative one starts from the folder in which the trainer was launched.
old_packages:
  says: ["cannot convert 'struct TH", "attempt to call field {} (a nil value)"]
  cause: The Torch packages nn, cunn and cutorch are too old, or of different ages.
  remedy: Install them again with luarocks, in the order torch, nn, cutorch, cunn.
