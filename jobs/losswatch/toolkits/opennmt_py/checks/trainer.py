"""What OpenNMT-py refuses or ignores in a config, beyond the catalogue of its options."""

from collections.abc import Iterator

from losswatch.checking.catalogue import version_of
from losswatch.checking.common import heads_and_width, inert
from losswatch.checking.config import Config, Trainer
from losswatch.checking.problems import EDITS, Problem, put
from losswatch.toolkits.opennmt_py.checks.family import Family, shared_embeddings

_FAMILY = Family(training="", inherits=False, transform_option="{name}")


def _data_prefix(config: Config) -> Iterator[Problem]:
    """Before 2.0, `data` was the prefix of the files that onmt_preprocess wrote."""
    since, key = config.newest_key
    if config.get("data") and (config.stated_release or since) >= (2,) and not config.dumped:
        shown = "" if config.stated_release else f" {key} shows that this config is for {version_of(since)} or later."
        summary = f"data is the prefix of preprocessed files, which OpenNMT-py refuses from 2.0.{shown}"
        advice = "List each corpus under data, with a name, a path_src and a path_tgt."
        certain = config.stated_release or any(map(config.on, ("src_vocab", "save_data", "transforms")))
        yield Problem("outdated_option", "refused" if certain else "info", "data", summary, (), advice)


def _model(config: Config) -> Iterator[Problem]:
    hidden, encoder, decoder = (
        ("hidden_size", "enc_hid_size", "dec_hid_size")
        if config.release >= (3,)
        else ("rnn_size", "enc_rnn_size", "dec_rnn_size")
    )
    resumed = _FAMILY.resumes(config)
    width = config.count(hidden, decoder)
    own_schedule = not resumed or config.get("reset_optim") in ("all", "keep_states")
    if own_schedule and (config.get("decay_method") or "").startswith("noam") and not config.count(hidden):
        summary = f"Noam decay takes the square root of {hidden}, which is -1 unless it is set. The first step crashes."
        known = not resumed or config.changed(decoder)
        edits, advice = ((put(hidden, width),), f"{EDITS}.") if known else ((), f"Set {hidden} to the model's width.")
        yield Problem("missing_option", "fails", hidden, summary, edits, advice)
    if resumed and not config.on("override_opts"):
        return
    if not config.count(hidden) and config.count(encoder) != width:
        summary = f"{encoder} is {config.count(encoder)} and {decoder} is {width}. OpenNMT-py refuses unequal sizes."
        edit = put(hidden, max(width, config.count(encoder)))
        yield Problem("conflicting_options", "refused", encoder, summary, (edit,))
    sides = {"src": config.get("encoder_type"), "tgt": config.get("decoder_type")}
    transformers = [side for side, kind in sides.items() if (kind or "").startswith("transformer")]
    if transformers and width:
        yield from heads_and_width(config, "heads", width, hidden)
        yield from _embeddings(config, transformers, hidden, width)
    elif config.written and any(map(config.on, ("src_vocab", "data"))):
        advice = "For a Transformer, set encoder_type and decoder_type to transformer. Otherwise remove it."
        yield from inert(config, ["heads", "transformer_ff"], "the model is an RNN", advice=advice)
    if len(transformers) == 2 and not config.on("position_encoding") and not config.on("max_relative_positions"):
        summary = "position_encoding is off by default, so this Transformer does not know the order of the words."
        yield Problem("missing_option", "warning", "position_encoding", summary, (put("position_encoding", True),))
    layers = [config.count("layers", f"{side}_layers") for side in ("enc", "dec")]
    if sides["tgt"] == "rnn" and sides["src"] in ("rnn", "brnn") and 0 < layers[0] < layers[1] and not config.dumped:
        summary = (
            f"An RNN decoder starts from the encoder's state, so with {layers[0]} and {layers[1]} layers it crashes."
        )
        yield Problem("conflicting_options", "fails", "dec_layers", summary, (put("dec_layers", layers[0]),))
    if transformers == ["src"] and sides["tgt"] == "rnn":
        summary = "encoder_type is transformer and decoder_type is rnn, the default. The first batch crashes."
        yield Problem("conflicting_options", "fails", "decoder_type", summary, (put("decoder_type", "transformer"),))
    if config.on("position_encoding") and config.on("max_relative_positions") and config.release >= (3, 1):
        summary = "position_encoding is absolute and max_relative_positions is not. OpenNMT-py refuses both at once."
        edit = put("position_encoding", False)
        # Earlier releases allow it.
        certain = (config.stated_release or config.newest_key[0]) >= (3,)
        yield Problem("conflicting_options", "refused" if certain else "info", "position_encoding", summary, (edit,))
    yield from shared_embeddings(config, "share_embeddings")
    embedding = config.count("word_vec_size", "tgt_word_vec_size")
    if config.on("share_decoder_embeddings") and "tgt" not in transformers and embedding != width:
        summary = (
            f"share_decoder_embeddings needs word_vec_size equal to {hidden}. With {embedding} and {width} it crashes."
        )
        yield Problem("conflicting_options", "fails", "word_vec_size", summary, (put("word_vec_size", width),))


def _embeddings(config: Config, sides: list[str], hidden: str, width: int) -> Iterator[Problem]:
    # The embeddings of source features are joined to those of the words.
    has_features = any(config.changed(key) for key in ("feat_vec_size", "feat_merge", "n_src_feats", "src_feats_vocab"))
    sizes = [config.count("word_vec_size", f"{side}_word_vec_size") for side in sides]
    if (wrong := [size for size in sizes if size != width]) and not has_features:
        summary = (
            f"A Transformer needs word_vec_size equal to {hidden}. With {wrong[0]} and {width} the first batch crashes."
        )
        yield Problem("conflicting_options", "fails", "word_vec_size", summary, (put("word_vec_size", width),))


TRAINER = Trainer(
    rules=(*_FAMILY.rules, _data_prefix, _model),
    refuses_unknown=lambda release: release < (2,),
    refused_shapes=frozenset({"list", "fraction", "exponent for int"}),
    expands_prefixes=True,
    renamed={
        "rnn_size": "hidden_size",
        "enc_rnn_size": "enc_hid_size",
        "dec_rnn_size": "dec_hid_size",
        "fix_word_vecs_enc": "freeze_word_vecs_enc",
        "fix_word_vecs_dec": "freeze_word_vecs_dec",
        "response_pattern": "response_patterns",
    },
    successors={
        "gpuid": "List the ranks from 0 in gpu_ranks, and set world_size.",
        "epochs": "Set train_steps, which counts updates.",
        "data_weights": "Give each corpus under data a weight.",
        "src_feats_vocab": "Append the features to the source words, and set n_src_feats.",
    },
    choices={
        "encoder_type": "rnn brnn ggnn mean transformer cnn transformer_lm",
        "decoder_type": "rnn transformer cnn transformer_lm",
    },
    positive=_FAMILY.positive,
    companions=_FAMILY.companions,
)
