"""How Marian's configs are recognised."""

from losswatch.read.config_format import ConfigFormat, Keys
from losswatch.toolkits import registry

_TRAINING_KEYS = (
    r"train-sets|valid-(sets|metrics|mini-batch)|learn-rate|lr-(warmup|report|decay.*)|(disp|save|valid)-freq"
    r"|mini-batch-fit|sync-sgd|optimizer-(delay|params)|early-stopping|after-(epochs|batches)|cost-type"
    r"|label-smoothing|exponential-smoothing|clip-norm"
)
_OWN_KEYS = (
    r"train-sets|valid-sets|learn-rate|disp-freq|mini-batch.*|sync-sgd|optimizer-delay|lr-decay-inv-sqrt"
    r"|enc-depth|dim-emb|cost-type"
)


def _recognises(keys: Keys) -> bool:
    is_decoders = keys.has("models") and not keys.has("train-sets")
    return keys.has(_TRAINING_KEYS) and keys.has(_OWN_KEYS) and not is_decoders


def _overruled(key: str, value: str | None) -> list[str]:
    """On the command line, an alias such as --task beats the file in every option that it stands for."""
    presets = registry.toolkits()["marian"].data("defaults")
    names = {"task": ["recipe", "transformer"], "best-deep": ["recipe", "best-deep"], "fp16": ["fp16"]}.get(key, [])
    return [option for name in names for option in presets[name] if value != "false"]


CONFIG = ConfigFormat(
    _recognises,
    other_files=r".*\.(progress|decoder|amun)\.(ya?ml|json)",
    # These count updates (u, the default), target labels (t) or epochs (e).
    counts_with_units=r"after|logical-epoch|(?!lr-decay-freq).*-(freq|warmup|inv-sqrt|stalled)",
    lists_with_commas="after",
    reads_first_document=True,
    overruled=_overruled,
)
