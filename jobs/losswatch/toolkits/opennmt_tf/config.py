"""How OpenNMT-tf's configs are recognised, and what its command line adds to them."""

from losswatch.read.config_format import ConfigFormat, Values

_TRAINING_KEYS = (
    r"model_dir|data\.(train|eval)_(features|labels)_file|data\.(source|target)(_words)?_vocabulary"
    r"|params\.(optimizer|learning_rate|decay_type)|train\.(batch_size|batch_type|effective_batch_size|max_step"
    r"|train_steps|save_checkpoints_steps|save_summary_steps|maximum_features_length|maximum_labels_length)"
)
_OWN_KEYS = (
    r"data\.(train_features_file|(source|target)(_words)?_vocabulary)|params\.decay_type"
    r"|train\.(effective_batch_size|batch_type|max_step|save_checkpoints_steps|maximum_(features|labels)_length)"
)


def _command_line(options: Values, flags: Values) -> tuple[Values, str | None]:
    """OpenNMT-tf takes its devices, its model and most of its defaults from its command line."""
    added = {"reported.devices": "1", **flags}
    given = {**options, **flags}
    assumed = []
    if given.get("auto_config") != "true" and not given.get("params.optimizer"):
        assumed.append("--auto_config")
        added["auto_config"] = given["auto_config"] = "true"
    if given.get("auto_config") == "true" and not given.get("model_type"):
        assumed.append("--model_type Transformer")
        added["model_type"] = "Transformer"
    return added, f"as with {' '.join(assumed)}. For another model, give --model-type" if assumed else None


CONFIG = ConfigFormat(lambda keys: keys.has(_TRAINING_KEYS) and keys.has(_OWN_KEYS), command_line=_command_line)
