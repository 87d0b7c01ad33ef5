"""Tells a trainer's config from other YAML and JSON files, and reads it."""

import json
import re
from collections.abc import Iterable

from losswatch.errors import UnreadableFileError
from losswatch.read.options import MAX_CONFIG_BYTES, TOO_LARGE, Option, YamlSyntaxError, parse_options

_CONFIG_NAME = re.compile(r".*\.(ya?ml|json)", re.IGNORECASE)
_OTHER_NAME = re.compile(r".*(\.(progress|decoder|amun)|^vocab|^tokenizer)\.(ya?ml|json)", re.IGNORECASE)

_ONMT_TRAINING = (
    "save_model|train_steps|valid_steps|save_checkpoint_steps|accum_count|optim|learning_rate|decay_method"
    "|warmup_steps|train_from|valid_batch_size|label_smoothing|keep_checkpoint|max_grad_norm|normalization"
)
# Keys that only a training config of that toolkit has. Eole's come first, since it shares most of OpenNMT-py's names.
_TRAINING_KEYS = {
    "eole": rf"training\.({_ONMT_TRAINING}|model_path|batch_size|batch_type|gpu_ranks|world_size|compute_dtype)",
    "opennmt-tf": r"model_dir|data\.(train|eval)_(features|labels)_file|data\.(source|target)(_words)?_vocabulary"
    r"|params\.(optimizer|learning_rate|decay_type)|train\.(batch_size|batch_type|effective_batch_size|max_step"
    r"|train_steps|save_checkpoints_steps|save_summary_steps|maximum_features_length|maximum_labels_length)",
    "marian": r"train-sets|valid-(sets|metrics|mini-batch)|learn-rate|lr-(warmup|report|decay.*)|(disp|save|valid)-freq"
    r"|mini-batch-fit|sync-sgd|optimizer-(delay|params)|early-stopping|after-(epochs|batches)|cost-type"
    r"|label-smoothing|exponential-smoothing|clip-norm",
    "opennmt-py": _ONMT_TRAINING,
}
# Names such as learning_rate and model_dir are everybody's, so a config also needs one of these.
_OWN_KEYS = {
    "eole": r"training\.(train_steps|valid_steps|accum_count|gpu_ranks|save_checkpoint_steps|batch_type|decay_method)"
    r"|data\..*\.path_src|src_vocab",
    "opennmt-tf": r"data\.(train_features_file|(source|target)(_words)?_vocabulary)|params\.decay_type"
    r"|train\.(effective_batch_size|batch_type|max_step|save_checkpoints_steps|maximum_(features|labels)_length)",
    "marian": r"train-sets|valid-sets|learn-rate|disp-freq|mini-batch.*|sync-sgd|optimizer-delay|lr-decay-inv-sqrt"
    r"|enc-depth|dim-emb|cost-type",
    "opennmt-py": r"data\..*\.path_src|src_vocab|save_data|gpu_ranks|accum_count|save_checkpoint_steps|decay_method"
    r"|valid_steps|batch_type",
}
_ANY_KEY = re.compile(r"^([^\S\n]*)[\"“”']?([\w-]+)[\"“”']?[^\S\n]*[:=\uff1a]", re.MULTILINE)

_LINE_SLIPS = [
    (re.compile(r"^ *\t"), "is indented with a tab. Use spaces"),
    (re.compile(r"[\u00a0\u202f\u2007\u3000]"), "has a non-breaking space. Type an ordinary space there"),
    (re.compile(r"[“”\u2018\u2019„]"), "has a typographic quote. Type a straight one"),
    (re.compile(r"^\s*[\w.-]+:[^\s]"), "has no space after the colon. Add one"),
    (re.compile(r"^\s*[\w.-]+\s*[=\uff1a]"), "has no plain colon after the key. Write `key: value`"),
    (re.compile(r"^\s*```"), "is a Markdown code fence. Remove it"),
]
_TEXT_SLIPS = [
    (re.compile(r"^[\u00a0\u202f\u2007\u3000]|^[\w.-]+[\u00a0\u202f]+$|\.[\u00a0\u202f]"), _LINE_SLIPS[1][1]),
    (re.compile(r"^(\[\")?[“\u2018„].+[”\u2019“](\"\])?$"), _LINE_SLIPS[2][1]),
]
# Thousands separators, a decimal comma, or a typographic minus.
_NUMBER_SLIP = re.compile(
    r"\d{1,3}([,'\u2019 \u00a0\u202f]\d{3})+(\.\d+)?|\d{1,3}(\.\d{3}){2,}|\d+,\d+([eE]-?\d+)?|\u2212[\d.]+"
)
_LIST_OPTION = re.compile(r"devices|gpu|rank|vocabs|accum_steps|params|file|path|name|dir|prefix")


def is_config_name(name: str) -> bool:
    """Whether a file of this name may be a training config."""
    return bool(_CONFIG_NAME.fullmatch(name)) and not _OTHER_NAME.fullmatch(name)


def read_config(data: bytes, toolkit: str | None = None) -> tuple[str, list[Option]] | None:
    """The toolkit and the options of a training config, or None for any other file. `toolkit` settles which it is."""
    # The limit is in bytes, and a caller may have read only one byte past it.
    oversized = len(data) > MAX_CONFIG_BYTES
    text = data.decode(json.detect_encoding(data), errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    # Judged by keys alone first, so that a vocabulary is never parsed and a broken config is still known as one.
    keys = list(_loose_keys(text[:MAX_CONFIG_BYTES]))
    if not (toolkit or _toolkit_of(keys) or text.lstrip().startswith("{")):
        return None
    try:
        if oversized:
            raise UnreadableFileError(TOO_LARGE)
        options = parse_options(text)
    except UnreadableFileError as error:
        if not (toolkit or _toolkit_of(keys)):
            return None
        raise _explained(error, text) from None
    toolkit = toolkit or _toolkit_of(key for _, key, _ in options) or _toolkit_of(keys)
    if not toolkit:
        return None
    _refuse_slips(options, text)
    return toolkit, options


def _loose_keys(text: str) -> Iterable[str]:
    """Dotted keys, going by indentation alone."""
    parents: list[tuple[int, str]] = []
    for indent, name in _ANY_KEY.findall(text):
        while parents and parents[-1][0] >= len(indent):
            parents.pop()
        parents.append((len(indent), name))
        yield ".".join(name for _, name in parents[:4])


def _toolkit_of(keys: Iterable[str]) -> str | None:
    lines = "\n".join(keys)

    def has(pattern: str) -> bool:
        return bool(re.search(rf"^(?:{pattern})$", lines, re.MULTILINE))

    if has("models") and not has("train-sets"):
        return None  # Marian's decoder
    return next((name for name, keys in _TRAINING_KEYS.items() if has(keys) and has(_OWN_KEYS[name])), None)


def _explained(error: UnreadableFileError, text: str) -> UnreadableFileError:
    """The error in terms of the typing slip behind it. The parser may notice a slip one option late."""
    if isinstance(error, YamlSyntaxError):
        lines = [line.partition(" #")[0] for line in text.split("\n")[: error.lines[-1]]]
        filled = [(n, line) for n, line in enumerate(lines, 1) if line.strip() and not line.startswith("#")]
        suspects = [(n, line) for n, line in filled if n <= error.lines[0]][-2:]
        for number, line in [*reversed(suspects), *filled[-1:]]:
            for slip, cause in _LINE_SLIPS:
                if slip.search(line):
                    return UnreadableFileError(f"line {number} {cause}")
    return error


def _refuse_slips(options: list[Option], text: str) -> None:
    """Refuses slips that are valid YAML, but that the trainer would not read as they were meant."""
    for line, key, value in options:
        for slip, cause in _TEXT_SLIPS:
            if slip.search(key) or slip.search(value or ""):
                raise UnreadableFileError(f"line {line} {cause}")
        if value and _NUMBER_SLIP.fullmatch(value) and not _LIST_OPTION.search(key):
            raise UnreadableFileError(
                f"line {line} sets {key} to {value}, which the trainer reads as text. "
                "Write the number without separators, and with a point before any decimals"
            )
