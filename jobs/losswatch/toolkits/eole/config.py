"""How Eole's configs are recognised. Most of its keys are OpenNMT-py's, under `training`."""

from losswatch.read.config_format import ConfigFormat
from losswatch.toolkits.opennmt_py.config import TRAINING_KEYS

_TRAINING_KEYS = rf"training\.({TRAINING_KEYS}|model_path|batch_size|batch_type|gpu_ranks|world_size|compute_dtype)"
_OWN_KEYS = (
    r"training\.(train_steps|valid_steps|accum_count|gpu_ranks|save_checkpoint_steps|batch_type|decay_method)"
    r"|data\..*\.path_src|src_vocab"
)

CONFIG = ConfigFormat(lambda keys: keys.has(_TRAINING_KEYS) and keys.has(_OWN_KEYS))
