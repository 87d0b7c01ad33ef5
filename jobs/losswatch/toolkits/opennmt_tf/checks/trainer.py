"""What OpenNMT-tf refuses or ignores in a config, beyond the catalogue of its options."""

from collections.abc import Iterator

from losswatch.checking.common import inert, missing, near_miss
from losswatch.checking.config import Config, Trainer
from losswatch.checking.problems import EDITS, Edit, Problem, listed, move, put, remove
from losswatch.spelling import did_you_mean

_DECAY = "params.decay_params"
# The arguments of each schedule after the rate: those that it needs, and those that it can do without.
_SCHEDULES = {
    "NoamDecay": ("model_dim warmup_steps", "scale"),
    "RsqrtDecay": ("warmup_steps", "scale"),
    "InvSqrtDecay": ("warmup_steps", "learning_rate initial_learning_rate"),
    "CosineAnnealing": ("", "eta_max eta_min max_step warmup_steps"),
    "RNMTPlusDecay": ("num_replicas", "scale warmup_steps start_step end_step"),
    "ExponentialDecay": ("decay_steps decay_rate", "initial_learning_rate staircase name"),
    "InverseTimeDecay": ("decay_steps decay_rate", "initial_learning_rate staircase name"),
}
_VERSION_1_NAMES = {
    "params.optimizer": {"AdamOptimizer": "Adam", "LazyAdamOptimizer": "LazyAdam", "GradientDescentOptimizer": "SGD"},
    "params.decay_type": {"noam_decay": "NoamDecay", "noam_decay_v2": "NoamDecay"},
}
_OPTIMIZERS = "Adam AdamW Adamax Nadam LazyAdam LazyAdamW SGD SGDW Adagrad Adadelta Adafactor RMSprop"
_INTERVALS = {
    "train.save_summary_steps": ("reports", 100),
    "train.save_checkpoints_steps": ("saves a checkpoint", 5000),
    "eval.steps": ("evaluates", 5000),
}
_SCORES = {"rouge": "rouge-1 rouge-2 rouge-l", "prf": "precision recall fmeasure"}


def _required(config: Config) -> Iterator[Problem]:
    keys = config.under("data")
    if not config.on("data.train_features_file"):
        whole = bool(keys) or (config.on("model_dir") and bool(config.under("train")))
        yield missing(config, "data.train_features_file", "the source side of the corpus", whole, "fails")
        return
    # Only a model that translates has both sides.
    translates = any(key.startswith("data.target_") for key in keys) or config.on("data.train_labels_file")
    if translates and not config.on("data.train_labels_file"):
        yield missing(config, "data.train_labels_file", "the target side of the corpus", outcome="fails")
    if translates and config.on("data.eval_features_file") and not config.on("data.eval_labels_file"):
        yield missing(config, "data.eval_labels_file", "the target side of the validation set", outcome="fails")
    vocabularies = [key for key in keys if key.endswith("vocabulary") and config.on(key)]
    reads_text = not (config.get("data.train_features_file") or "").endswith(("record", "records", "records.gz"))
    for side in ("source", "target") if translates and config.release >= (2,) else ():
        if not any(key.startswith(f"data.{side}_") for key in vocabularies) and (reads_text or side == "target"):
            # The keys of version 1 are reported as outdated.
            yield missing(config, f"data.{side}_vocabulary", "a file from onmt-build-vocab", outcome="fails")
    if not config.on("model_dir") and vocabularies and not config.dumped:
        yield missing(config, "model_dir", "the folder for the checkpoints")


def _schedule(config: Config) -> Iterator[Problem]:
    """A block of decay_params replaces the whole of the one from auto_config."""
    kind, block = config.get("params.decay_type") or "", config.under(_DECAY)
    if kind not in _SCHEDULES or config.release < (2,):
        return
    needed, optional = (names.split() for names in _SCHEDULES[kind])
    names = [key.removeprefix(f"{_DECAY}.") for key in block or config.defaults if key.startswith(f"{_DECAY}.")]
    absent = [name for name in needed if name not in names]
    for name in [name for name in names if name not in needed + optional][:1]:
        key, near = f"{_DECAY}.{name}", did_you_mean(name, absent).removeprefix(" Did you mean ").rstrip("?")
        summary = f"{kind} has no argument {name}{'' if block else ', which auto_config gives'}, so OpenNMT-tf crashes."
        if near:
            absent.remove(near)
            yield Problem("misspelt_option", "fails", key, summary, (move(key, f"{_DECAY}.{near}"),))
        elif block:
            yield Problem("conflicting_options", "fails", key, summary, (remove(key),))
        else:
            absent = needed or ["warmup_steps"]
    # Without a block of its own, a config may take one from a model that `check` was not told of.
    if absent and (block or config.on("params.optimizer")):
        summary = f"{kind} needs {listed(absent)} under {_DECAY}, so OpenNMT-tf crashes before the first step."
        summary += " That block replaces the whole of the one from auto_config." * bool(block)
        values = {name: _preset(config, name) for name in absent}
        edits = tuple(put(f"{_DECAY}.{name}", value) for name, value in values.items()) if all(values.values()) else ()
        advice = f"{EDITS}." if edits else f"Set {listed(absent)} under {_DECAY}."
        advice += " model_dim is the model's width." * ("model_dim" in absent)
        yield Problem("missing_option", "fails", f"{_DECAY}.{absent[0]}", summary, edits, advice)


def _preset(config: Config, name: str) -> object:
    model = (config.get("model_type") or "").lower()
    width = 64 if "tiny" in model else 1024 if "big" in model or "scaling" in model else 512
    return {"model_dim": width, "warmup_steps": 8000}.get(name)


def _names(config: Config) -> Iterator[Problem]:
    if config.release < (2,) or (config.stated_release or config.newest_key[0]) < (2,):
        return
    for key, names in _VERSION_1_NAMES.items():
        if new := names.get(config.get(key) or ""):
            summary = f"{config.get(key)} is the name in OpenNMT-tf 1. Version 2 refuses it."
            yield Problem("outdated_option", "fails", key, summary, (put(key, new),))
        else:
            yield from near_miss(config, key, _OPTIMIZERS if key == "params.optimizer" else " ".join(_SCHEDULES))
    for number in "12":
        if (key := f"params.optimizer_params.beta{number}") in config.given:
            summary = f"beta{number} is the name in OpenNMT-tf 1. Version 2 refuses it."
            yield Problem("outdated_option", "fails", key, summary, (move(key, f"{key[:-1]}_{number}"),))


def _shared_embeddings(config: Config) -> Iterator[Problem]:
    model, key = config.get("model_type") or "", "data.target_vocabulary"
    if "SharedEmbeddings" in model and config.get(key) != config.get("data.source_vocabulary") and not config.trained:
        summary = f"{model} gives both languages one embedding matrix, and the two vocabularies are different files."
        yield Problem("conflicting_options", "warning", key, summary, (), "Build one vocabulary, and name it for both.")


def _evaluation(config: Config) -> Iterator[Problem]:
    scorers = [name.lower() for key in ("eval.scorers", "eval.external_evaluators") for name in config.items(key)]
    scores = {"loss", "perplexity", *scorers, *" ".join(_SCORES.get(name[:3], "") for name in scorers).split()}
    for key in ("eval.early_stopping.metric", "eval.export_on_best"):
        metric = config.get(key) or "loss"
        # A tagger or a classifier has metrics of its own.
        if metric.lower() in ("bleu", "chrf", "chrf++", "ter", "wer") and metric not in scores:
            summary = f"{key} is {metric}, which eval.scorers does not give, so OpenNMT-tf crashes when it evaluates."
            listing = [] if metric.lower() in scores else [put("eval.scorers", [*scorers, metric.lower()])]
            edits = (*listing, *([put(key, metric.lower())] if metric != metric.lower() else []))
            yield Problem("conflicting_options", "critical", key, summary, edits)
    if config.under("eval.early_stopping") and not config.count("eval.early_stopping.steps"):
        key = "eval.early_stopping.steps"
        summary = f"{key} is not set above 0, and OpenNMT-tf refuses early stopping without it."
        yield Problem("missing_option", "fails", key, summary, (put(key, 4),))


def _intervals(config: Config) -> Iterator[Problem]:
    """NumPy takes a step modulo 0 for 0, so an interval of 0 does not turn anything off."""
    for key, (does, usual) in _INTERVALS.items():
        if config.given.get(key) == "0":
            summary = f"{key} is 0, so OpenNMT-tf {does} at every step."
            yield Problem("invalid_value", "warning", key, summary, (put(key, usual),))


def _inert(config: Config) -> Iterator[Problem]:
    if not config.on("data.train_features_file"):
        return
    if config.on("params.optimizer") and not config.on("params.decay_type") and not config.dumped:
        keys = [*config.under(_DECAY), "params.start_decay_steps", "params.minimum_learning_rate"]
        advice = "Set params.decay_type, or remove it. If auto_config sets one, tell `check` with --auto-config."
        yield from inert(config, keys, "params.decay_type is not set", severity="info", advice=advice)
    if not config.on("data.eval_features_file"):
        keys = [*config.under("eval.early_stopping"), "eval.export_on_best", "eval.scorers"]
        advice = "Set data.eval_features_file and data.eval_labels_file, and train with --with_eval."
        yield from inert(config, keys, "there is no validation set", advice=advice)
    if not config.on("params.guided_alignment_type"):
        edit = put("params.guided_alignment_type", "ce")
        yield from inert(config, ["data.train_alignments"], "params.guided_alignment_type is not set", edit)
    elif not config.on("data.train_alignments"):
        advice = "Set data.train_alignments, or remove it."
        yield from inert(config, ["params.guided_alignment_type"], "data.train_alignments is not set", advice=advice)
    if not config.on("params.scheduled_sampling_type") and config.get("params.scheduled_sampling_k") != "0":
        yield from inert(config, ["params.scheduled_sampling_k"], "params.scheduled_sampling_type is not set")


def _whole_block(config: Config, edits: tuple[Edit, ...]) -> Iterator[Edit]:
    """The rest of auto_config's decay_params, which a block in the config would replace."""
    keys = [edit.key for edit in edits]
    if any(key.startswith(_DECAY) for key in keys) and not config.under(_DECAY) and "params.decay_type" not in keys:
        yield from (put(key, value) for key, value in config.defaults.items() if key.startswith(_DECAY))


_DIVIDES = "crashes with a division by zero"
_UNITS = "tokens examples"

TRAINER = Trainer(
    rules=(_required, _schedule, _names, _shared_embeddings, _evaluation, _intervals, _inert),
    refuses_unknown=lambda release: False,
    refused_shapes=frozenset({"list", "exponent for float"}),
    dump_repeats_file=True,
    flags=frozenset({"auto_config", "model_type", "mixed_precision"}),
    renamed={
        "data.source_words_vocabulary": "data.source_vocabulary",
        "data.target_words_vocabulary": "data.target_vocabulary",
        "train.train_steps": "train.max_step",
        "train.bucket_width": "train.length_bucket_width",
        "infer.bucket_width": "infer.length_bucket_width",
        "params.maximum_iterations": "params.maximum_decoding_length",
    },
    successors={
        "params.gradients_accum": "Set train.effective_batch_size to the size of a whole update.",
        "params.clip_gradients": "Set clipnorm under params.optimizer_params, with the optimizer's other arguments.",
        "params.freeze_variables": "List the layers in params.freeze_layers.",
        "params.decay_steps": "Give the schedule's arguments under params.decay_params.",
        "params.decay_rate": "Give the schedule's arguments under params.decay_params.",
        "eval.eval_delay": "Set eval.steps, which counts updates.",
        "train.save_checkpoints_secs": "Set train.save_checkpoints_steps, which counts updates.",
    },
    choices=dict.fromkeys(("train.batch_type", "eval.batch_type"), _UNITS),
    positive={
        "train.effective_batch_size": (_DIVIDES, 25000),
        "train.maximum_features_length": ("filters out every example and makes no step", 100),
        "train.maximum_labels_length": ("filters out every example and makes no step", 100),
    },
    companions=_whole_block,
)
