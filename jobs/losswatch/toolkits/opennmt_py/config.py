"""How OpenNMT-py's configs are recognised."""

from losswatch.read.config_format import ConfigFormat

TRAINING_KEYS = (
    "save_model|train_steps|valid_steps|save_checkpoint_steps|accum_count|optim|learning_rate|decay_method"
    "|warmup_steps|train_from|valid_batch_size|label_smoothing|keep_checkpoint|max_grad_norm|normalization"
)
_OWN_KEYS = (
    r"data\..*\.path_src|src_vocab|save_data|gpu_ranks|accum_count|save_checkpoint_steps|decay_method"
    r"|valid_steps|batch_type"
)

# Its keys have no section and are the least telling, so it is tried last. Only translation takes `models`.
CONFIG = ConfigFormat(lambda keys: keys.has(TRAINING_KEYS) and keys.has(_OWN_KEYS) and not keys.has("models"), order=1)
