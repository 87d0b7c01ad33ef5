import json

from losswatch.read.rows import PROGRESS, table

NAMES = ["toy_state.json"]


def read(data, source):
    history = json.loads(data)["history"]
    columns = {name: [entry[name] for entry in history] for name in ("step", "loss", "lr")}
    place = {"source": source, "line": range(1, len(history) + 1), "section": 0, "toolkit": "toy-trainer"}
    return {"progress": table(PROGRESS, place | columns)} if history else {}
