"""What Eole refuses or ignores in a config, beyond the catalogue of its options."""

from collections.abc import Iterator
from itertools import takewhile

from losswatch.checking.common import heads_and_width, missing
from losswatch.checking.config import Config, Trainer
from losswatch.checking.problems import EDITS, Problem, put, remove
from losswatch.toolkits.opennmt_py.checks.family import TOKENIZERS, Family, corpora, shared_embeddings, transforms

_FAMILY = Family(training="training.", inherits=True, transform_option="transforms_configs.{transform}.{name}")
_TRANSFORMERS_ONLY = ("model.heads", "model.transformer_ff")
_NEED_TOKENS = ("filtertoolong", "filtertooshort", "prefix", "suffix")
_EARLY_STOPPING_CRASHES = ((0, 4, 4), (0, 6))


def _model(config: Config) -> Iterator[Problem]:
    if _FAMILY.resumes(config) or config.dumped:
        return
    if not config.under("model"):
        what = "a section with an architecture, or set training.train_from"
        yield missing(config, "model", what, whole=bool(corpora(config)))
        return
    architecture = config.get("model.architecture") or ""
    own, shared = "model.decoder.hidden_size", "model.hidden_size"
    width = config.count(own) if own in config.given else config.count(shared, own)
    if (config.get("training.decay_method") or "").startswith("noam") and not config.count("model.hidden_size"):
        summary = "Noam decay takes the root of model.hidden_size, which is -1 unless set. The first step crashes."
        yield Problem("missing_option", "fails", "model.hidden_size", summary, (put("model.hidden_size", width),))
    encoder = "model.encoder.hidden_size"
    other = config.count(encoder) if encoder in config.given else config.count(shared, encoder)
    if architecture in ("transformer", "rnn", "cnn") and other != width:
        summary = f"The encoder's hidden_size is {other} and the decoder's is {width}. Eole refuses unequal sizes."
        yield Problem("conflicting_options", "refused", encoder, summary, (put(encoder, width),))
    if architecture in ("rnn", "cnn") and (foreign := [key for key in _TRANSFORMERS_ONLY if key in config.given]):
        summary = f"{foreign[0]} is a Transformer's option, which Eole refuses for the architecture {architecture}."
        yield Problem("conflicting_options", "refused", foreign[0], summary, tuple(map(remove, foreign)))
    if architecture in ("transformer", "transformer_lm"):
        if not config.on("model.head_dim") and "model.decoder.heads" not in config.given:
            yield from heads_and_width(config, "model.heads", width, "model.hidden_size")
        keys = ("model.embeddings.word_vec_size", "model.word_vec_size")
        sides = ("tgt",) if architecture == "transformer_lm" else ("src", "tgt")
        sizes = [config.count(*keys, f"model.embeddings.{side}_word_vec_size") for side in sides]
        if wrong := [size for size in sizes if size != width]:
            summary = (
                "A Transformer needs word_vec_size equal to hidden_size. "
                f"With {wrong[0]} and {width} the first batch crashes."
            )
            yield Problem("conflicting_options", "fails", keys[0], summary, (put(keys[0], width),))
    yield from shared_embeddings(config, "model.share_embeddings")


def _order_of_transforms(config: Config) -> Iterator[Problem]:
    """From 0.4.4 a line stays one string until a tokenizer splits it."""
    if config.release < (0, 4, 4) or config.trained:
        return
    lists = {
        own if (own := f"{corpus}.transforms") in config.given else "transforms": names
        for corpus, names in transforms(config).items()
    }
    for key, names in lists.items():
        early = [name for name in takewhile(lambda name: name not in TOKENIZERS, names) if name in _NEED_TOKENS]
        if not early:
            continue
        rest = [name for name in names if name not in early]
        edits = [put(key, [*rest, *early])]
        if not set(rest).intersection(TOKENIZERS):
            modes = (f"transforms_configs.onmt_tokenize.{side}_onmttok_kwargs.mode" for side in ("src", "tgt"))
            edits = [put(key, [*rest, "onmt_tokenize", *early]), *(put(mode, "space") for mode in modes)]
        summary = f"{early[0]} has no tokenizer before it in {key}. From 0.4.4 Eole crashes on that."
        certain = (config.stated_release or config.newest_key[0]) >= (0, 4, 4)
        yield Problem("conflicting_options", "fails" if certain else "warning", key, summary, tuple(edits))


def _early_stopping(config: Config) -> Iterator[Problem]:
    key, (first, mended) = "training.early_stopping", _EARLY_STOPPING_CRASHES
    stated = config.stated_release
    if config.count(key) and (first <= stated < mended if stated else config.newest_key[0] < mended):
        summary = f"Eole 0.4.4 to 0.5.3 crashes when {key} is set."
        advice = f"Use Eole 0.6 or later, or {EDITS}."
        if stated or not config.trained:
            yield Problem("conflicting_options", "fails" if stated else "info", key, summary, (remove(key),), advice)


TRAINER = Trainer(
    rules=(*_FAMILY.rules, _model, _order_of_transforms, _early_stopping),
    refuses_unknown=lambda release: True,
    refused_shapes=frozenset({"blank choice", "list", "scalar", "fraction"}),
    renamed={
        "training.model_dtype": "training.compute_dtype",
        "model.rotary_dim": "model.rope_config.rotary_dim",
        "model.rotary_theta": "model.rope_config.rotary_theta",
        "model.rotary_interleave": "model.rope_config.rotary_interleave",
        # These were OpenNMT-py's.
        "save_model": "training.model_path",
        "rnn_size": "model.hidden_size",
        "enc_layers": "model.encoder.layers",
        "dec_layers": "model.decoder.layers",
        "pos_ffn_activation_fn": "model.mlp_activation_fn",
    },
    successors={
        "training.param_init_glorot": "Write training.param_init_method: xavier_uniform in its place.",
        "model.max_relative_positions": "Choose a model.embeddings.position_encoding_type in its place.",
    },
    choices={"training.compute_dtype": "fp32 fp16 bf16 torch.float32 torch.float16 torch.bfloat16"},
    positive=_FAMILY.positive,
    companions=_FAMILY.companions,
)
