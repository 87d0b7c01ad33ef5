from losswatch.read.tensorboard import Tags


def recognise(file):
    return Tags({"loss": ["toy/ouch"], "lr": ["toy/stride"]}, file.under("exam/")) if "toy/ouch" in file.tags else None
