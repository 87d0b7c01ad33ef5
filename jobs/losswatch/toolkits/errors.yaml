# Known errors of CUDA, NCCL, PyTorch, TensorFlow, Python and schedulers. docs/extending.md describes the format.
# The first entry that matches is used, and a toolkit's own errors.yaml comes before this one.

# Memory

shared_memory:
  kind: memory
  says:
    - "DataLoader worker (pid {}) is killed by signal: Bus error"
    - insufficient shared memory
    - unable to write to file </torch_
    - unable to allocate shared memory
    - Error while creating shared memory segment
    - unable to open shared memory object
  cause: The processes pass batches through /dev/shm, which is too small. The GPU's memory is not the problem.
  remedy: Give the container more (docker run --shm-size=8g or --ipc=host), or lower <workers>.
loader_killed:
  kind: memory
  says: ["DataLoader worker (pid {}) is killed by signal: Killed"]
  cause: The host ran out of RAM, not the GPU, and the kernel killed a data loader.
  remedy: Lower <workers> or <read_ahead>, or ask for more RAM.
job_memory_limit:
  kind: memory
  says: [oom-kill, oom_kill, "error: {}task {}: Out Of Memory", memory limit, TERM_MEMLIMIT, "job killed: {}mem", OOMKilled]
  cause: The job used more of the host's RAM than it had asked for. The GPU's memory is not the problem.
  remedy: Ask the scheduler for more RAM (--mem in Slurm), or lower <read_ahead>.
host_memory:
  kind: memory
  says:
    - DefaultCPUAllocator
    - bad_alloc
    - Cannot allocate memory
    - "^MemoryError"
    - ArrayMemoryError
    - OOM when allocating{}by allocator cpu
    - OOM when allocating{}by allocator mklcpu
    - The paging file is too small
  cause: The host ran out of RAM, not the GPU.
  remedy: Lower <read_ahead>, or ask for more RAM. When training on the CPU, lower <batch_size> too.
open_files:
  says: [Too many open files, received 0 items of ancdata]
  cause: The process reached its limit of open files. Each batch in a loader's queue holds some.
  remedy: Raise the limit with ulimit -n 65535, or lower <workers>.
no_room_for_libraries:
  kind: gpu
  says: [CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_NOT_INITIALIZED, CUDNN_STATUS_ALLOC_FAILED, "Blas {}GEMM launch failed"]
  cause: cuBLAS or cuDNN could not get memory on the GPU, which this job or another one has filled.
  remedy: Look for other jobs with nvidia-smi. If there are none, lower <batch_size>.
out_of_memory:
  kind: memory
  says: [out of memory, OutOfMemory, OUT_OF_MEMORY, OOM when allocating, ResourceExhausted, OOM in tensor parallel]
  blames: [implausible_batch_size]
  remedy: Halve <batch_size> and double <accumulation>, or filter out long sentences.

# These have no message of their own. The context of an out_of_memory decides on them (sql/detect/judgements).
memory_for_vocabulary:
  kind: memory
  remedy: A smaller batch will not help. Use subwords, or cap the vocabulary at about 32,000 entries.
memory_for_model:
  kind: memory
  remedy: A smaller batch will not help. Use a smaller model, train only adapters, or use a GPU with more memory.
memory_in_validation:
  kind: memory
  cause: It happened in validation, which has a batch of its own and keeps sentences of any length.
  remedy: Lower the validation batch, and take very long lines out of <valid_data>.
memory_after_change:
  kind: memory
  remedy: Go back to the earlier value. For a larger update, raise <accumulation>, which needs no more memory.
memory_taken:
  kind: memory
  cause: This process held less than half of the GPU's memory, so another one has the rest.
  remedy: Find it with nvidia-smi, and end it or choose another GPU with CUDA_VISIBLE_DEVICES.
memory_fragmented:
  kind: memory
  cause: Much of the GPU's memory was reserved but unused, in pieces too small for the request.
  remedy: Set PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True (max_split_size_mb:128 before PyTorch 2.1).

# Several GPUs

collective_timeout:
  kind: symptom
  says: [Watchdog caught collective operation timeout, NCCL operations have failed or timed out, "Timed out waiting {}ms for"]
  cause: One process gave up waiting for another, which was busy, stuck or dead.
  remedy: >-
    If one rank saves or validates alone, raise the timeout of the process group. Otherwise look for an earlier error
    of another rank, and run with NCCL_DEBUG=INFO.
port_in_use:
  says: [Address already in use, EADDRINUSE, server socket has failed to listen]
  cause: Another training on this host, or what is left of one, holds the port on which the processes meet.
  remedy: Give this one another master port, or end the old processes.
rendezvous_timeout:
  kind: symptom
  says:
    - Timed out initializing process group
    - "Timed out after {} seconds waiting for clients"
    - client socket has timed out
    - connect() timed out
    - Socket Timeout
  blames: [mismatched_gpus]
  cause: Fewer processes joined than the group expects, or they cannot reach the first node.
  remedy: Make <devices> equal to the number of processes over all nodes, and check the master's address and port.
duplicate_gpu:
  says: [Duplicate GPU detected, ncclInvalidUsage, "NCCL error{}invalid usage"]
  cause: NCCL was set up wrongly, most often with two processes on one GPU.
  remedy: List each GPU once in <device_list>, and make as many visible as there are processes.
no_nccl:
  says: ["doesn't have NCCL built in", "ProcessGroupNCCL is only supported with GPUs"]
  cause: NCCL is missing or has no GPU. It does not exist on Windows or macOS.
  remedy: Train on one device, use the gloo backend, or move to Linux with a CUDA build.
peer_lost:
  kind: machine
  says: [Connection closed by peer, Connection reset by peer, ncclRemoteError, remote process exited]
  cause: Another process of the job died, or the network to it broke.
  remedy: Look for the first error in the logs of the other ranks and nodes.
nccl_failure:
  kind: gpu
  says: [ncclSystemError, ncclUnhandledCudaError, ncclInternalError, NCCL error, "NCCL: unhandled", NCCL communicator was aborted]
  cause: NCCL could not connect the GPUs, usually for lack of shared memory or over a broken peer-to-peer link.
  remedy: Run with NCCL_DEBUG=INFO to see which. Try NCCL_P2P_DISABLE=1, and in a container --ipc=host.

# CUDA and its driver

no_gpu:
  kind: gpu
  says:
    - No CUDA GPUs are available
    - no CUDA-capable device
    - Found no NVIDIA driver
    - CUDA_ERROR_NO_DEVICE
    - torch.cuda.is_available() is False
  cause: The process sees no GPU.
  remedy: >-
    Check nvidia-smi and CUDA_VISIBLE_DEVICES inside the job. Ask for a GPU (--gres=gpu:1 in Slurm, --gpus all in
    Docker, a GPU runtime in Colab).
built_without_cuda:
  says: [not compiled with CUDA enabled, "has no attribute '_cuda_setDevice'", Cannot initialize CUDA without ATen_cuda]
  cause: This build of PyTorch has no CUDA support.
  remedy: Install a CUDA build of PyTorch, or remove <device_list> to train on the CPU.
no_such_gpu:
  says: [invalid device ordinal, Invalid device id]
  cause: The config names a GPU that the process does not have. Visible GPUs are numbered from 0, whichever they are.
  remedy: Number <device_list> from 0, with no more entries than CUDA_VISIBLE_DEVICES has.
old_driver:
  kind: gpu
  says:
    - driver version is insufficient
    - NVIDIA driver on your system is too old
    - unsupported toolchain
    - forward compatibility was attempted
    - unsupported display driver
    - Driver/library version mismatch
  cause: The NVIDIA driver does not fit the CUDA version that the trainer was built with.
  remedy: Update the driver and reboot, or use a build for the CUDA version that nvidia-smi shows.
wrong_gpu_architecture:
  says: [no kernel image is available, invalid device function, device kernel image is invalid, CUBLAS_STATUS_ARCH_MISMATCH]
  cause: The build has no code for this generation of GPU.
  remedy: Install or compile a build for the GPU's compute capability.
gpu_busy:
  kind: gpu
  says: [busy or unavailable]
  cause: The GPU is in exclusive mode, and another process holds it.
  remedy: Choose a free GPU with CUDA_VISIBLE_DEVICES, or end the process that nvidia-smi shows.
index_out_of_range:
  kind: symptom
  says:
    - device-side assert
    - index out of range in self
    - srcIndex < srcSelectDimSize
    - "indices[{}] = {} is not in ["
    - "Target {} is out of bounds"
    - "cur_target >= 0"
  blames: [share_embeddings, model.share_embeddings]
  cause: A token id or a position lies outside its table, so the vocabulary or the length does not fit the model.
  remedy: >-
    Use the vocabulary that the model was built with, and filter out very long lines. CUDA_LAUNCH_BLOCKING=1 shows
    which table it is.
gpu_hardware:
  kind: gpu
  says: [uncorrectable ECC, ECC_UNCORRECTABLE, fallen off the bus, uncorrectable NVLink, GPU is lost]
  cause: The GPU has a hardware fault.
  remedy: Report it with the Xid lines of dmesg, and use another GPU.
gpu_watchdog:
  kind: gpu
  says: [launch timed out, LAUNCH_TIMEOUT]
  cause: The GPU also drives a display, whose watchdog ends any kernel that runs for some seconds.
  remedy: Use a GPU with no display, or lower <batch_size>.
gpu_fault:
  kind: gpu
  says: [illegal memory access, ILLEGAL_ADDRESS, unspecified launch failure, LAUNCH_FAILED, misaligned address, an illegal instruction was]
  cause: A kernel failed on the GPU. At random steps that points to the device, and at the same step to the batch.
  remedy: Check the GPU with nvidia-smi and the Xid lines of dmesg. If it recurs, try another device or a lower <max_length>.
cudnn_failure:
  kind: gpu
  says: [CUDNN_STATUS_, cuDNN failed to initialize, DNN library is not found, Fail to find the dnn, cuDNN version, DNN library initialization failed]
  cause: cuDNN failed. Its version does not fit the framework, or the GPU had no memory left for it.
  remedy: Install the cuDNN that the framework was built for, with no other on LD_LIBRARY_PATH, and check nvidia-smi.
no_libdevice:
  says: [libdevice not found, JIT compilation failed, "Can't find libdevice"]
  cause: XLA cannot find the CUDA toolkit's libdevice.
  remedy: Set XLA_FLAGS=--xla_gpu_cuda_data_dir to the folder that holds nvvm/libdevice.
cuda_after_fork:
  says: [Cannot re-initialize CUDA in forked]
  cause: A data loader was forked from a process that had already used CUDA.
  remedy: Set <workers> to 0, or start processes with the spawn method.
no_half_precision:
  says: ["not implemented for 'Half'", "not implemented for 'BFloat16'", does not support bfloat16, only supports Ampere]
  cause: This device cannot compute in the chosen precision or with the chosen kernel.
  remedy: Set <precision> to 32 bits on a CPU. bf16 and FlashAttention need an Ampere GPU or a newer one.

# Checkpoints

weights_only:
  says: [Weights only load failed]
  cause: From 2.6 PyTorch loads only plain tensors by default, and this checkpoint also holds Python objects.
  remedy: If you trust the file, set TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1. Otherwise install the PyTorch that the trainer asks for.
disk_full:
  kind: disk
  says:
    - No space left
    - quota exceeded
    - PytorchStreamWriter failed writing
    - "unexpected pos {} vs"
    - not enough space on the disk
    - database or disk is full
  cause: The disk or the quota is full. A checkpoint that was being written is cut short.
  remedy: Free space where <model_path> and temporary files are written, and keep fewer checkpoints.
damaged_checkpoint:
  says:
    - PytorchStreamReader failed
    - invalid load key
    - Ran out of input
    - pickle data was truncated
    - unexpected EOF, expected
    - Error while deserializing header
    - DataLossError
    - storage has wrong size
  cause: A checkpoint or a data file is cut short or is of another format, as after a full disk or a broken download.
  remedy: Compare its size with the others, and use an earlier checkpoint or copy the file again.
checkpoint_shape:
  says:
    - "size mismatch for {name}: copying a param with shape"
    - "While copying the parameter named {name}"
  cause: The checkpoint's {name} has another size than this model's, so the vocabulary or the model's dimensions differ.
  remedy: Use the vocabulary and the model options that the checkpoint was trained with.
checkpoint_keys:
  says: [Missing key(s) in state_dict, Unexpected key(s) in state_dict, Missing key in checkpoint, Missing key in safetensors, "Extra keys in {} state_dict"]
  cause: The checkpoint has other layers than this model, so it comes from another architecture or version.
  remedy: Use the model options and the version of the trainer that wrote it.
optimizer_state:
  says: ["loaded state dict {} parameter group", "The size of tensor a ({}) must match{}adam.py:"]
  cause: The checkpoint's optimizer was for other parameters, as after a change of the vocabulary, frozen layers or adapters.
  remedy: Start a new optimizer with <reset_optimizer>.

# Tensors

shape_mismatch:
  kind: symptom
  says:
    - shapes cannot be multiplied
    - "The size of tensor a ({}) must match"
    - Sizes of tensors must match
    - Given normalized_shape
    - is invalid for input of size
    - "size mismatch, m1"
    - Incompatible shapes
    - Dimensions must be equal
  cause: Two tensors do not fit together, which at the first batch means that the model's sizes contradict each other.
  remedy: Give the embeddings, the encoder and the decoder the same size. Later in training, look for an empty or very long line.
data_parallel:
  says: [arguments are located on different GPUs, "data_parallel.py:"]
  cause: It failed in PyTorch's DataParallel, which this model or this version of the trainer does not support.
  remedy: Train on one GPU, or update the trainer to a version that runs one process for each GPU.
mixed_types:
  says:
    - expected scalar type
    - must have the same dtype
    - "Expected object of {}type"
    - "was expected to be a {} tensor but is a"
    - "has type {} that does not match type"
    - Tensor conversion requested dtype
  cause: Two tensors have different types. A part of the model does not support mixed precision, or the framework is too new.
  remedy: Train in 32 bits (<precision>). If it already does, install the framework version that the trainer asks for.
changed_framework:
  says:
    - invalid index of a 0-dim tensor
    - Integer division of tensors
    - "with a bool tensor is not supported"
    - only supports boolean masks
    - modified by an inplace operation
    - is being modified inplace
    - argument should be a 1D CPU int64
    - Legacy autograd function
    - view size is not compatible
    - "result type {} can't be cast"
  cause: The trainer's code was written for another version of PyTorch.
  remedy: Install the PyTorch that this version of the trainer asks for, or update the trainer.
mixed_devices:
  says: [Expected all tensors to be on the same device, "Expected object of {} but got {}CUDA", "Expected object of {}cuda{} but got"]
  cause: Some tensors are on the CPU and others on the GPU, often after resuming on another kind of device.
  remedy: Use the same <device_list> as the checkpoint, or start a new optimizer with <reset_optimizer>.
nothing_to_train:
  says: [does not require grad and does not have a grad_fn, optimizer got an empty parameter list, No inf checks were recorded, No gradients provided]
  cause: No parameter gets a gradient, since all are frozen or the adapters name no layer of the model.
  remedy: Check which layers the config freezes or adapts.
half_precision_gradients:
  says: [Attempting to unscale FP16 gradients]
  cause: The weights are stored in fp16, and mixed precision needs trained weights in fp32.
  remedy: Load the model in fp32, or set <precision> to bf16.

# Files and text

bad_encoding:
  says: [UnicodeDecodeError, UnicodeEncodeError, Invalid UTF-8]
  cause: A file is not UTF-8, or Python reads it in another encoding.
  remedy: Convert the corpus, the vocabulary and the config to UTF-8 (iconv), unpack compressed ones, and set PYTHONUTF8=1.
bad_yaml:
  says: [yaml.scanner., yaml.parser., yaml.composer., yaml.constructor., "Couldn't parse config file", ConfigFileParserException]
  cause: The config is not valid YAML.
  remedy: Run losswatch check on it, which names the line. Look for a tab, a wrong indent or a missing space after a colon.
bad_subword_model:
  says: [ParseFromArray, Unable to open SentencePiece model, Unable to open BPE model]
  cause: The subword model is missing, or the file is not one.
  remedy: Give the path of the .model file or of the BPE codes, not that of the vocabulary.
permission_denied:
  kind: file
  says: [Permission denied, Read-only file system, PermissionError, PermissionDeniedError]
  cause: The job may not read, write or run that path.
  remedy: Change the path or its permissions. A compute node or a container may mount it read-only.
file_system:
  kind: machine
  says: [Stale file handle, Input/output error, Transport endpoint is not connected]
  cause: The file system failed or was disconnected.
  remedy: Check the mount on that host, or copy the data to a local disk.
folder_for_file:
  kind: file
  says: [Is a directory, Not a directory]
  cause: A path names a folder where a file is expected, or the reverse.
  remedy: Correct the path.

# The installation

missing_library:
  says: ["{library}: cannot open shared object file"]
  cause: The library {library} is not installed, or not on the search path.
  remedy: Load the CUDA module or install the version that the trainer was built with, and add its folder to LD_LIBRARY_PATH.
binary_mismatch:
  says:
    - undefined symbol
    - GLIBC
    - DLL load failed
    - numpy.dtype size changed
    - multiarray failed to import
    - Numpy is not available
    - _ARRAY_API not found
  cause: A compiled package was built for another version of a library than the one that is installed.
  remedy: Install the trainer in a new environment, with the versions that it asks for. Many older builds need numpy<2.
protobuf_version:
  says: ["Descriptors cannot {}be created directly"]
  cause: The installed protobuf is too new for TensorFlow or TensorBoard.
  remedy: Install protobuf==3.20.3.
threading_library:
  says: [mkl-service, "OMP: Error #15"]
  cause: Two OpenMP runtimes were loaded into one process.
  remedy: Set MKL_THREADING_LAYER=GNU, or install NumPy and the framework from the same source.
missing_module:
  says: ["No module named {module}"]
  cause: This Python has no module {module}.
  remedy: Activate the trainer's environment in the job, or install the package in the version that the trainer asks for.
command_not_found:
  says: [command not found, ": not found", is not recognized as]
  cause: The shell cannot find the trainer.
  remedy: Activate its environment in the job's script, or call it by its full path.
version_mismatch:
  kind: symptom
  says:
    - cannot import name
    - "module {} has no attribute"
    - unexpected keyword argument
    - "Can't get attribute"
    - "missing {} required positional argument"
    - DistributionNotFound
    - VersionConflict
  cause: The trainer calls something that is not there, which usually means that it and a library are of different versions.
  remedy: Install the trainer in a new environment, with the versions that it asks for.
old_python:
  says: [SyntaxError]
  cause: This Python cannot parse the code, so it is probably of another version than the trainer needs.
  remedy: Use the Python version that the trainer asks for.
not_picklable:
  says: ["can't pickle", cannot pickle]
  cause: An object cannot be sent to a data loader's process.
  remedy: Set <workers> to 0, or update the trainer and its tokenizer.
unguarded_main:
  says: [An attempt has been made to start a new process]
  cause: The script starts processes while it is being imported.
  remedy: Put its code under if __name__ == "__main__".
cpu_instructions:
  says: [Illegal instruction]
  cause: The program was built for a CPU with instructions that this one lacks, such as AVX2 or AVX-512.
  remedy: Build it on this machine or for the oldest CPU of the cluster.

# The command line

unknown_argument:
  says: ["unrecognized arguments: {option}", "ambiguous option: {option}"]
  cause: The trainer has no option {option} at that place.
  remedy: Check its spelling and its place against --help of the installed version.
missing_argument:
  says: ["the following arguments are required: {option}", "argument {option} is required"]
  cause: The trainer was not given {option}, which it needs.
  remedy: Add it to the config or the command line, and check that the script breaks no line without a backslash.
bad_argument:
  says: ["error: argument {option}: "]
  cause: The value of {option} is not one that the trainer takes.
  remedy: Use one of the values that the message or --help lists.

# Schedulers

node_failure:
  kind: machine
  says: [NODE FAILURE]
  cause: The node failed under the job.
  remedy: Submit with --requeue, and exclude the node if it fails again.
preempted:
  says: [DUE TO PREEMPTION, DUE TO JOB REQUEUE]
  cause: The scheduler gave the node to another job.
  remedy: Let the job requeue itself and resume, and lower <save_every> to lose less.
job_refused:
  says: [Batch job submission failed, Unable to allocate resources]
  cause: The scheduler refused the job.
  remedy: Check the partition, the account and the resources that it asks for against sinfo.
killed:
  says: ["^Killed", ": {} Killed", signal SIGKILL, "signal 9 ", "exitcode: -9", "exitcode : -9"]
  cause: A kill with no other message usually comes from the kernel, when the host runs out of RAM.
  remedy: Confirm it with dmesg. Then lower <read_ahead>, or ask for more RAM.
loader_died:
  says: ["DataLoader worker (pid"]
  cause: A data loader's process died, most often because the host ran out of RAM.
  remedy: Lower <workers> or <read_ahead>. With no workers, the loader's own error is shown.

# What is left

missing_file:
  kind: file
  says: [does not exist, no such file, not be opened, FileNotFound, File not found, cannot find the path, cannot find the file]
  remedy: Check the path. A relative one starts from the folder in which the trainer was launched.
vanished_file:  # A missing_file, in an attempt that had already trained and validated.
  kind: file
  cause: The job had been running with these paths, so the file was probably removed under it.
  remedy: Check that no other job or clean-up uses the same folder, and put the file back.
bus_error:
  says: [Bus error]
  cause: A mapped file or shared memory went missing under the process, as when /dev/shm or the disk is full.
  remedy: Give the container more shared memory (--shm-size), and do not replace the program or its data while it runs.
segmentation_fault:
  kind: symptom
  says: [Segmentation fault, SIGSEGV, double free or corruption, "free(): invalid", "malloc(): ", corrupted size vs]
  cause: Native code crashed, most often through libraries that do not fit together or an empty or huge input line.
  remedy: If it recurs at the same step, clean the data there. If it does at every start, install or build the trainer anew.
gpu_error:
  kind: gpu
  says: [CUDA error, CUDA_ERROR, cuda runtime error, CUDA driver, CUDA unknown error, cublas, curand, cudnn, nccl]
  remedy: Check the GPU and its driver with nvidia-smi. If it recurs, try another device.
no_value:
  kind: symptom
  says: ["'NoneType' object", "not NoneType", "and 'NoneType'", "'NoneType' and", "(a nil value)"]
  cause: The trainer used a value that was never set, which is most often an option that this setup needs.
  remedy: Find the option on the traceback's last line of code, and set it. If there is none, update the trainer.

# An exception with an unknown message is placed by the frames of its traceback, which read `file.py:function`.
in_checkpoint:
  kind: symptom
  says: [":load_checkpoint", ":load_state_dict", "serialization.py:load", "checkpoint.py:restore"]
  cause: It failed while it loaded a checkpoint or prepared data.
  remedy: Check that the file is whole, and was written by this version of the trainer with the same model options.
in_saving:
  kind: symptom
  says: ["saver.py:save", "serialization.py:save", "checkpoint.py:save"]
  cause: It failed while it saved a checkpoint.
  remedy: Check that the folder of <model_path> exists, can be written, and has room.
in_validation:
  kind: symptom
  says: [":validate ", "evaluation.py:", ":evaluate"]
  cause: It failed in validation, so training itself works.
  remedy: Check that the validation files are parallel and have no empty or huge line, and try without <valid_metrics>.
in_vocabulary:
  kind: symptom
  says: ["vocab.py:", ":build_vocab", ":_read_vocab", "load_vocab"]
  cause: It failed while it read a vocabulary.
  remedy: Build the vocabulary again with the trainer's own tool, from the same data and config.
in_data:
  kind: symptom
  says: ["dataloader.py:", "iterator.py:", "fetch.py:", "inputter.py:", "dataset.py:", "corpus.py:"]
  cause: It failed while it read or batched the data.
  remedy: Look for empty or malformed lines, and prepare the data with the same version and options as the training.
in_model:
  kind: symptom
  says: [":build_model", ":build_base_model"]
  cause: It failed while it built the model, so the model's options do not go together or do not fit the checkpoint.
  remedy: Run losswatch check on the config, and compare it with an example of this version.

# A start that logs no step has no message either.
hang_at_start:
  kind: symptom
  blames: [mismatched_gpus]
  cause: That is a hang at the start, usually in NCCL.
  remedy: >-
    Try one GPU. If that trains, run with NCCL_DEBUG=INFO, try NCCL_P2P_DISABLE=1, and check that <devices> counts the
    processes that really start.
slow_on_cpu:
  kind: symptom
  cause: It runs on the CPU, where the first progress line can take hours.
  remedy: Train on a GPU (<device_list>), or set <report_every> to 1 to see that it moves.
no_first_step:
  kind: symptom
  blames: [mismatched_gpus]
  cause: No step was ever logged, so it hung, was killed, or printed its error elsewhere.
  remedy: >-
    Look at the job's standard error, and for the out-of-memory killer in dmesg. If it is alive, set <report_every> to 1
    to see whether it moves, lower <read_ahead>, and check that the length limits keep some of the corpus.
