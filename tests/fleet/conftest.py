import pytest

from losswatch.config import load_config
from tests.fleet.logs import cluster_run, duplicated_run, job
from tests.ingested import Ingested

CONFIG = """
labels: ["grid/lr{rate}-{width}-seed*", "named/{task}/*"]
disable: [config, stopped_early, loss_shift]
"""


def _files():
    runs = {}

    def add(name, **more):
        runs[f"{name}/train.log"] = job(name, **{"day": 100 + len(runs)} | more)

    for rate, gain in [(1, 0), (3, 2)]:
        for width in (256, 512):
            for seed in (1, 2):
                score = 30 + gain + (0.1 if (seed == 1) == (width == 256) else 0)
                options = {"learn_rate": rate / 1e4, "dim_emb": width, "seed": seed}
                add(f"grid/lr{rate}-{width}-seed{seed}", valid="/data/grid/dev", bleu=score, **options)
    for number in range(4):
        big = number % 2
        options = {"dim_emb": 512 << big, "transformer_dropout": 0.1 + big / 10}
        add(f"tangled/r{number}", valid="/data/tangled/dev", bleu=20 + 5 * big + number / 10, **options)
        add(f"hidden/r{number}", valid="/data/hidden/dev", bleu=20 + 5 * big, dim_emb=512 << big, tied_embeddings=big)
    for number in range(12):
        options = {"learn_rate": 0.01 if number < 4 else 0.001, "dim_emb": 256 << number % 2}
        add(f"unstable/r{number}", valid="/data/unstable/dev", nan=number < 4, **options)
    add("pair/good", valid="/data/pair/dev", bleu=38)
    add("pair/poor", valid="/data/pair/dev", bleu=12)
    add("pair/trial", valid="/data/pair/dev", bleu=12, steps=(0, 1000), ending="killed")
    add("pair/good2", valid="/data/pair/dev", bleu=37)
    add("crawl", speed=0.4)
    for name in ("en-de/a", "en-de/b", "en-fi/a"):
        add(name, valid="data/dev", bleu=8 if "fi" in name else 30)
    add("named/news/a")
    add("named/news/b")
    for number in range(3):
        add(f"outage/r{number}", day=400 - number / 24, steps=(0, 1000 * (number + 1)), ending="read")
    resumed = job("edited", 301, (2000, 3000), bleu=1, valid="/data/edited/dev", learn_rate=10)
    runs["edited/train.log"] = job("edited", 300, bleu=21, learn_rate=0.001) + resumed
    for number in range(24):
        host = "flaky" if number < 6 else "old1" if number < 10 else f"node{(number + 1) % 3}"
        runs |= cluster_run(number, host, "gpu" if host == "flaky" else "killed")
    return runs | duplicated_run("twice/a", 500) | duplicated_run("twice/b", 510)


FILES = _files()


@pytest.fixture(scope="session")
def config(tmp_path_factory):
    file = tmp_path_factory.mktemp("config") / "losswatch.yaml"
    file.write_text(CONFIG)
    return load_config(file)


@pytest.fixture(scope="session")
def team(tmp_path_factory, config):
    return Ingested(tmp_path_factory.mktemp("team"), FILES, config=config)
