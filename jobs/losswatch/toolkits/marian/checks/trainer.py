"""What Marian refuses or ignores in a config, beyond the catalogue of its options."""

from collections.abc import Iterator

from losswatch.checking.common import heads_and_width, inert, missing, near_miss
from losswatch.checking.config import Config, Trainer
from losswatch.checking.problems import EDITS, Problem, put, remove
from losswatch.checking.values import as_list

_RNNS = ("amun", "nematus", "s2s", "multi-s2s")
_TRANSFORMERS = ("transformer", "multi-transformer", "shared-multi-transformer", "lm-transformer", "transformer-new")
_FILE_LISTS = ("train-sets", "valid-sets", "vocabs")
_STDIN = ("stdin", "-")
_ONLY_S2S = ("enc-depth", "dec-depth", "skip")


def _required(config: Config) -> Iterator[Problem]:
    if not (config.on("train-sets") or config.on("tsv") or config.dumped):
        whole = any(map(config.changed, ("vocabs", "valid-sets", "model")))
        yield missing(config, "train-sets", "a source file and a target file", whole)
    metrics = config.items("valid-metrics")
    if "valid-script" in metrics and config.on("valid-sets") and not config.on("valid-script-path"):
        yield missing(config, "valid-script-path", "the script that the metric valid-script runs", outcome="fails")


def _files(config: Config) -> Iterator[Problem]:
    corpus = config.items("train-sets")
    spaced = {key: (config.get(key) or "").split() for key in _FILE_LISTS if len(config.items(key)) == 1}
    if not config.on("tsv") and (joined := [as_list(key, words) for key, words in spaced.items() if words[1:]]):
        yield from joined
        return
    from_stdin = (len(corpus) == 1 and corpus[0] in _STDIN) or (config.on("tsv") and not corpus)
    tabular = config.on("tsv") or from_stdin
    if config.on("tsv") and len(corpus) > 1:
        summary = f"tsv needs one tab-separated file, and train-sets has {len(corpus)}. Marian refuses that."
        yield Problem("conflicting_options", "refused", "tsv", summary, (remove("tsv"),))
    for key in ("valid-sets", "embedding-vectors", *(() if tabular else ("vocabs",))):
        files = config.items(key)
        if corpus and files and len(files) != len(corpus) and "$" not in "".join(corpus + files):
            summary = f"{key} lists {len(files)} and train-sets {len(corpus)}. Marian needs one for each training file."
            advice = "List as many files in both. A shared vocabulary is listed twice."
            yield Problem("conflicting_options", "refused", key, f"{summary} It refuses to start.", (), advice)
    if from_stdin and config.get("shuffle") == "data" and not config.on("no-shuffle"):
        summary = "Marian cannot shuffle a corpus that it reads from standard input, and aborts."
        yield Problem("conflicting_options", "fails", "shuffle", summary, (put("shuffle", "batches"),))
    model = config.get("model") or ".npz"
    if not model.endswith((".npz", ".bin")) and "$" not in model:
        summary = "model ends in neither .npz nor .bin, so Marian refuses to start."
        yield Problem("invalid_value", "refused", "model", summary, (), "End the model's name in .npz.")


def _model(config: Config) -> Iterator[Problem]:
    kind, vocabularies = config.get("type"), config.items("vocabs")
    yield from near_miss(config, "type", " ".join(_TRANSFORMERS + _RNNS))
    yield from near_miss(config, "cost-type", "ce-mean ce-mean-words ce-sum cross-entropy perplexity")
    if kind == "transformer":
        yield from heads_and_width(config, "transformer-heads", config.count("dim-emb"), "dim-emb")
    if kind == "amun" and (deep := [key for key in _ONLY_S2S if config.get(key) not in (None, "1", "false")]):
        summary = f"type is amun, which has one layer on each side and aborts on {deep[0]} {config.get(deep[0])}."
        meant = "transformer" if any(key.startswith("transformer-") for key in _changed(config)) else "s2s"
        yield Problem("conflicting_options", "fails", deep[0], summary, (put("type", meant),))
    tied = [key for key in ("tied-embeddings-all", "tied-embeddings-src") if config.on(key)]
    sizes = set(config.items("dim-vocabs")) - {"0"}
    # Marian ties a source and a target embedding by their position in the vocabularies.
    has_two = len(vocabularies) == len(set(vocabularies)) == 2
    if tied and has_two and not config.on("pretrained-model") and not (config.trained and config.dumped):
        summary = (
            f"{tied[0]} gives both languages one embedding matrix, and vocabs names two different files. Marian "
            "aborts if their sizes differ. If not, it ties unrelated words, unless the files are copies."
        )
        edits = (*(put(key, False) for key in tied), put("tied-embeddings", True))
        outcome = "info" if config.trained else "fails" if len(sizes) > 1 else "warning"
        advice = f"Use one vocabulary for both, or {EDITS}."
        yield Problem("conflicting_options", outcome, tied[0], summary, edits, advice)


def _training(config: Config) -> Iterator[Problem]:
    if config.count("cpu-threads") and config.items("precision")[:1] == ["float16"]:
        key = "fp16" if config.on("fp16") else "precision"
        summary = "Marian has no float16 on the CPU, and aborts at the first batch."
        yield Problem("conflicting_options", "fails", key, summary, (remove(key),), f"{EDITS}, or train on a GPU.")
    if config.number("lr-decay") > 1:
        summary = "lr-decay multiplies the learning rate, and Marian refuses a factor above 1."
        yield Problem("invalid_value", "refused", "lr-decay", summary, (put("lr-decay", 0.5),))
    strategy, starts = config.get("lr-decay-strategy") or "", config.items("lr-decay-start")
    if starts and strategy and len(starts) != (needed := 1 + strategy.count("+")):
        summary = f"lr-decay-strategy {strategy} needs {needed} in lr-decay-start, which has {len(starts)} values."
        edit = put("lr-decay-start", [10, 1][:needed])
        yield Problem("conflicting_options", "refused", "lr-decay-start", f"{summary} Marian refuses that.", (edit,))
    if config.count("quantize-bits") and not config.on("sync-sgd"):
        summary = "Marian refuses quantize-bits without sync-sgd."
        yield Problem("conflicting_options", "refused", "quantize-bits", summary, (put("sync-sgd", True),))


def _inert(config: Config) -> Iterator[Problem]:
    if not config.written:
        return
    kind, changed = config.get("type"), _changed(config)
    # A part of a config leaves the rest to another part, and a pretrained model brings its own type.
    whole = config.on("train-sets")
    if kind in _RNNS and (whole or "type" in config.given) and not config.on("pretrained-model"):
        keys = [key for key in changed if key.startswith("transformer-")]
        yield from inert(config, keys, f"type is {kind}, an RNN", put("type", "transformer"))
    if kind == "transformer":
        keys = [key for key in changed if key in ("dropout-rnn", "dim-rnn", "enc-cell", "enc-type", "skip")]
        uses_rnn = config.get("transformer-decoder-autoreg") == "rnn"
        if not uses_rnn:
            severity = "info" if config.on("transformer-dropout") or "dropout-rnn" not in keys else "warning"
            yield from inert(config, keys, "type is transformer", severity=severity)
    if not config.on("lr-decay"):
        keys = ["lr-decay-strategy", "lr-decay-start", "lr-decay-freq", "lr-decay-reset-optimizer"]
        yield from inert(config, keys, "lr-decay is 0", put("lr-decay", 0.5))
    if config.get("lr-warmup") == "0":
        yield from inert(config, ["lr-warmup-start-rate", "lr-warmup-cycle", "lr-warmup-at-reload"], "lr-warmup is 0")
    if not whole:
        return
    if not config.on("valid-sets"):
        keys = ["early-stopping", "keep-best"]
        yield from inert(config, keys, "there are no valid-sets", advice="Set valid-sets, or remove it.")
    elif not {"translation", "valid-script"} & {*config.items("valid-metrics")}:
        edit = put("valid-metrics", [*config.items("valid-metrics"), "translation"])
        yield from inert(config, ["valid-script-path"], "valid-metrics has neither translation nor valid-script", edit)
    vocabularies = config.items("vocabs")
    if vocabularies and not any(name.endswith(".spm") or "$" in name for name in vocabularies):
        advice = "Give the vocabularies names that end in .spm, or remove it."
        keys = ["sentencepiece-options", "sentencepiece-alphas"]
        yield from inert(config, keys, "no vocabulary is a SentencePiece model", advice=advice)
    if not config.on("guided-alignment") and "alignment" not in config.items("input-types"):
        keys = ["guided-alignment-weight", "guided-alignment-cost"]
        yield from inert(config, keys, "guided-alignment names no file", severity="info")
    if config.count("cpu-threads") and config.changed("cpu-threads"):
        yield from inert(config, ["devices"], "cpu-threads puts training on the CPU", put("cpu-threads", 0))


def _changed(config: Config) -> list[str]:
    return [key for key in config.given if config.changed(key)] if config.written else []


_HANGS = "hangs before the first update, with no error"

TRAINER = Trainer(
    rules=(_required, _files, _model, _training, _inert),
    refuses_unknown=lambda release: release >= (1, 7),
    refused_shapes=frozenset({"blank", "list"}),
    renamed={
        "dynamic-batching": "mini-batch-fit",
        "tau": "optimizer-delay",
        "moving-average": "exponential-smoothing",
        "layers-enc": "enc-depth",
        "layers-dec": "dec-depth",
    },
    choices={
        "optimizer": "adam adagrad sgd",
        "shuffle": "data batches none",
        "maxi-batch-sort": "trg src none",
        "early-stopping-on": "first all any",
        "lr-decay-strategy": "epoch batches stalled epoch+batches epoch+stalled",
        "task": "transformer-base transformer-big transformer-base-prenorm transformer-big-prenorm comet-qe",
        "valid-metrics": "cross-entropy ce-mean ce-sum ce-mean-words perplexity valid-script translation bleu "
        "bleu-detok bleu-segmented chrf accuracy bert-lm-accuracy bert-sentence-accuracy",
    },
    positive={
        "optimizer-delay": (_HANGS, 1),
        "mini-batch": (_HANGS, 64),
        "maxi-batch": (_HANGS, 100),
        "max-length": (f"skips every sentence and {_HANGS}", 100),
    },
)
