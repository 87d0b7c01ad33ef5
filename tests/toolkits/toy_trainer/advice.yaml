on_cpu: Put the toy on a GPU.
