"""How a model's config.json is recognised, and the arguments that the Trainer's scripts take as JSON or YAML."""

from losswatch.read.config_format import ConfigFormat, Keys


def _recognises(keys: Keys) -> bool:
    is_model = keys.has("transformers_version") and keys.has("model_type") and keys.has("architectures")
    return is_model or (keys.has("per_device_train_batch_size") and keys.has("output_dir"))


CONFIG = ConfigFormat(_recognises, order=9, companions=r"config\.json")
