"""Pieces of each toolkit's logs, from which the cases are put together."""

OUT_OF_MEMORY = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB (GPU 0; 16.00 GiB total capacity; {})"


def traceback(error, *frames):
    """Each frame is `file:function`."""
    calls = (frame.split(":") for frame in frames)
    lines = [f'  File "/env/{file}", line 7, in {function}\n    go()' for file, function in calls]
    return "\n".join(["Traceback (most recent call last):", *lines, error, ""])


def py_error(error, *frames):
    return traceback(error, "bin/onmt_train:<module>", "onmt/bin/train.py:main", *frames)


def eole_error(error, *frames):
    return traceback(error, "bin/eole:<module>", "eole/bin/run/train.py:run", *frames)


def tf_error(error, *frames):
    return traceback(error, "bin/onmt-main:<module>", "opennmt/bin/main.py:main", *frames)


def marian_error(error, place="marian::Foo::bar()", day=1):
    stamp = f"[2024-05-0{day} 10:00:00] Error: "
    return f"{stamp}{error}\n{stamp}Aborted from {place} in /marian/src/foo.cpp:9\n\n[CALL STACK]\n[0x55]    main\n"


def py_log(steps=0, *, gpus="0", vocabulary=16000, parameters=60_000_000, first=()):
    lines = [
        "Parsed 2 corpora from -data.",
        *first,
        f"* number of parameters: {parameters}",
        f" * src vocab size = {vocabulary}",
        f" * tgt vocab size = {vocabulary}",
        f"Starting training on GPU: [{gpus}]",
        "Start training loop and validate every 1000 steps...",
        *(
            f"Step {n * 100}/90000; acc: 30; ppl: {900 // n}; xent: 5.0; 9/9 tok/s; {n} sec;"
            for n in range(1, steps + 1)
        ),
    ]
    return py_lines(*lines)


def py_lines(*lines):
    return "".join(f"[2024-05-01 09:00:00,000 INFO] {line}\n" for line in lines)


def marian_log(steps=0, *, day=1, resume=None, last=(), **options):
    given = {"learn-rate": 0.0003, "mini-batch": 43, "model": "m/model.npz", "workspace": 9000}
    given |= {key.replace("_", "-"): value for key, value in options.items()}
    lines = [
        "[marian] Marian v1.12.0 0a1b2c3d 2023-02-21",
        f"[marian] Running on node1 as process {day} with command line:",
        *(f"[config] {key}: {value}" for key, value in sorted(given.items())),
        *([f"[data] Restoring the corpus state to epoch 1, batch {resume}"] if resume else []),
        "Training started",
        *(
            f"Ep. 1 : Up. {n * 100} : Sen. {n},000 : Cost {9 / n:.8f} : Time 9.00s : 9.00 words/s"
            for n in range(1, steps + 1)
        ),
        *last,
    ]
    return "".join(f"[2024-05-0{day} 09:00:00] {line}\n" for line in lines)


def tf_log(steps=0, *, first=(), last=()):
    lines = [
        "Using OpenNMT-tf version 2.32.0",
        *first,
        "Accumulate gradients of 9 iterations to reach effective batch size of 25000",
        *(
            f"Step = {n * 100} ; steps/s = 1.00 ; Learning rate = 0.000100 ; Loss = {9 / n:.6f}"
            for n in range(1, steps + 1)
        ),
        *last,
    ]
    return "".join(f"2024-05-01 09:00:00.000000: I runner.py:1] {line}\n" for line in lines)
