"""Starts a real trainer in each folder and prints its status. In the trainer's Python: start.py TOOLKIT FOLDER..."""

import os
import signal
import sys
import traceback

SECONDS = {"marian": 30, "opennmt-py": 20, "eole": 20, "opennmt-tf": 60}
"""Of CPU time. A start that takes longer counts as a hang."""


def marian():
    import _pymarian

    return lambda: _pymarian.Trainer("-c config.yml").train()


def opennmt_py():
    from onmt.bin.train import main

    sys.argv = ["onmt_train", "-config", "config.yml"]
    return main


def eole():
    import torch._dynamo  # noqa: F401
    from eole.bin.run.train import Train

    def train():
        import argparse

        parser = argparse.ArgumentParser()
        Train.add_args(parser)
        Train.run(parser.parse_args(["-config", "config.yml"]))

    return train


def opennmt_tf():
    import opennmt
    import tensorflow

    tensorflow.get_logger().setLevel("INFO")

    def train():
        tensorflow.config.run_functions_eagerly(True)  # Tracing a graph takes longer than two steps.
        config = opennmt.load_config(["config.yml"])
        model = opennmt.models.Transformer(num_layers=1, num_units=8, num_heads=1, ffn_inner_dim=8)
        opennmt.Runner(model, config).train(with_eval="eval" in config and "eval_features_file" in config["data"])

    return train


if __name__ == "__main__":
    os.environ |= {"OMP_NUM_THREADS": "1", "TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1"}
    toolkit, *folders = sys.argv[1:]
    # Importing a trainer takes longer than its first steps, so each start is a fork.
    train = globals()[toolkit.replace("-", "_")]()
    for folder in folders:
        if not (child := os.fork()):
            os.chdir(folder)
            log = os.open("output.log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
            os.dup2(log, 1)
            os.dup2(log, 2)
            signal.setitimer(signal.ITIMER_PROF, SECONDS[toolkit])
            signal.alarm(5 * SECONDS[toolkit])
            try:
                train()
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
