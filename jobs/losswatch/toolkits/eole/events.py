"""The TensorBoard tags of Eole. Before 0.4 it writes the very tags of OpenNMT-py, and is taken for it."""

from dataclasses import replace

from losswatch.read.tensorboard import EventFile, Tags
from losswatch.toolkits.opennmt_py import events


def recognise(file: EventFile) -> Tags | None:
    tags = events.recognise(file)
    if tags and any(tag.endswith("/attention_entropy") for tag in file.tags):
        return replace(tags, true_steps=None)
    return None
