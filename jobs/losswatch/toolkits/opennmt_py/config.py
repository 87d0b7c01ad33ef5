"""How OpenNMT-py's configs are recognised."""

from losswatch.read.config_format import ConfigFormat, Keys

TRAINING_KEYS = (
    "save_model|train_steps|valid_steps|save_checkpoint_steps|accum_count|optim|learning_rate|decay_method"
    "|warmup_steps|train_from|valid_batch_size|label_smoothing|keep_checkpoint|max_grad_norm|normalization"
)
_OWN_KEYS = (
    r"data\..*\.path_src|src_vocab|save_data|gpu_ranks|accum_count|save_checkpoint_steps|decay_method"
    r"|valid_steps|batch_type"
)


def _recognises(keys: Keys) -> bool:
    is_short = keys.has("save_model|train_from") and keys.has("train_steps|optim")
    return (is_short or (keys.has(TRAINING_KEYS) and keys.has(_OWN_KEYS))) and not keys.has("models")


# Its keys have no section and are the least telling, so it is tried last. Only translation takes `models`.
CONFIG = ConfigFormat(_recognises, order=1)
