from losswatch.read.config_format import ConfigFormat

CONFIG = ConfigFormat(lambda keys: keys.has("last_tick") and keys.has("lessons"), companions=r"toy\.json")
