"""The metric that a run is judged by, and the examples in its epoch."""

import pytest

from tests.ingested import Ingested

STAMP = "[2024-05-13 09:00:00] "


def marian(name, scores=(), markers=()):
    lines = [f"[config] model: {name}/model.npz", *markers[:1], "Training started"]
    for index, step in enumerate((1000, 2000, 3000)):
        lines.append(f"Ep. 1 : Up. {step} : Sen. 9 : Cost 3.{len(name)}{ord(name[0])} : Time 9.00s : 900.00 words/s")
        lines += [f"[valid] Ep. 1 : Up. {step} : {metric} : {values[index]} : new best" for metric, values in scores]
        lines += markers[index + 1 : index + 2]
    return "".join(f"{STAMP}{line}\n" for line in lines)


def shards(*loads):
    lines = ["Start training loop and validate every 10000 steps..."]
    lines += [f"Loading train dataset from d.train.{shard}.pt, number of examples: {count}" for shard, count in loads]
    return "".join(f"[2024-05-13 09:00:{len(loads):02},000 INFO] {line}\n" for line in lines)


LOSS = ("ce-mean-words", (3, 2, 2.5))
SHUFFLED = "[data] Done shuffling 9,000 sentences to temp files"
RESUMED = "[data] Restoring the corpus state to epoch 3, batch 500"
BEST = {
    "script": ([LOSS, ("translation", (10, 20, 21))], ("translation", 21, 3000)),
    "chrf-first": ([("chrf", (40, 52, 51)), ("bleu", (10, 20, 21)), LOSS], ("chrf", 52, 2000)),
    "bleu-first": ([LOSS, ("bleu", (11, 20, 21)), ("chrf", (40, 52, 51))], ("bleu", 21, 3000)),
    "failing-script": ([("translation", (12, 0, 0)), LOSS], ("loss", 2, 2000)),
    "late-learner": ([("bleu", (0, 0, 7)), LOSS], ("bleu", 7, 3000)),
    "one-language": ([("lang/bleu-de", (10, 20, 21)), LOSS], ("loss", 2, 2000)),
}
EXAMPLES = {
    "epochs": (marian("epochs", markers=[SHUFFLED, "Seen 8,000 samples", "Seen 8,002 samples"]), 8002),
    "no-epoch-yet": (marian("no-epoch-yet", markers=[SHUFFLED]), 9000),
    "part-of-an-epoch": (marian("part-of-an-epoch", markers=[RESUMED, "Seen 700 samples"]), None),
    "all-shards": (shards((0, 500), (1, 70), (0, 500)), 570),
    "some-shards": (shards((0, 500), (1, 500)), None),
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    texts = {name: marian(name, scores) for name, (scores, _) in BEST.items()}
    texts |= {name: text for name, (text, _) in EXAMPLES.items()}
    return Ingested(tmp_path_factory.mktemp("scores"), {f"{name}/train.log": text for name, text in texts.items()})


@pytest.mark.parametrize("name", BEST)
def test_the_metric_that_the_team_watches(archive, name):
    assert archive.under(name, "best_metric, best_value, best_step", "runs") == [BEST[name][1]]


@pytest.mark.parametrize("name", EXAMPLES)
def test_train_examples(archive, name):
    assert archive.under(name, "train_examples", "settings") == [(EXAMPLES[name][1],)]
