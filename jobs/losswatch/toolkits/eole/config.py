"""How Eole's configs are recognised. Most of its keys are OpenNMT-py's, under `training`."""

from losswatch.read.config_format import ConfigFormat, Keys
from losswatch.toolkits.opennmt_py.config import TRAINING_KEYS

_TRAINING_KEYS = rf"training\.({TRAINING_KEYS}|model_path|batch_size|batch_type|gpu_ranks|world_size|compute_dtype)"
# With these it is Eole's even if the training options were left at the top level.
_SECTIONS = r"transforms_configs\..*|model\.(architecture|embeddings\..*)"
_OWN_KEYS = (
    r"training\.(train_steps|valid_steps|accum_count|gpu_ranks|save_checkpoint_steps|batch_type|decay_method|train_from)"
    r"|data\..*\.path_src|src_vocab"
)


def _recognises(keys: Keys) -> bool:
    trains = keys.has(_TRAINING_KEYS) or (keys.has(TRAINING_KEYS) and keys.has(_SECTIONS))
    return trains and keys.has(_OWN_KEYS)


CONFIG = ConfigFormat(_recognises)
