"""Reads OpenNMT-tf's options, for losswatch.checking.generate.

It has no schema. The options are those of its reference config, and those that its code looks up by name. The values
in that config are examples, so they give types and no defaults.
"""

import re
from collections.abc import Iterator

import yaml

from losswatch.checking.catalogue import Entry
from losswatch.checking.generate import Source

OLDEST = (1, 0)

_LOOKUP = re.compile(
    r"""(?:\b(data|train|eval|infer|score)_config|config\["(\w+)"\]|\b(params))(?:\.get\(\s*|\[)"(\w+)\""""
)
_FREE = re.compile(r".*(tokenization|optimizer_params|decay_params|horovod|loss_scale_params)")
# An inputter reads these under its own prefix: none, source_, target_, or one for each input, as source_1_ is.
_OF_INPUTTER = re.compile(r"data\.(?:source_|target_)?((?:vocabulary|tokenization|embedding|sequence_controls)\b.*)")
_PREFIXES = ("", "source_", "target_", "source_*_", "target_*_")


def options(source: Source) -> Iterator[Entry]:
    pages = source.texts(r"docs/configuration(_reference)?\.md")
    blocks = [block for page in pages for block in page.split("```yaml")[1:]]
    blocks = [*source.texts(r"config/sample\.yml"), *(block.partition("```")[0] for block in blocks)]
    types = dict(_documented(yaml.safe_load(max(blocks, key=len)), ""))
    for text in source.texts(r"opennmt/(?!tests|config\.py).*\.py"):
        for *sections, name in _LOOKUP.findall(text):
            key = f"{''.join(sections)}.{name}"
            # The code that prints predictions calls the infer and score sections `params`.
            printing = key.startswith("params.") and {f"infer.{name}", f"score.{name}"} & types.keys()
            is_section = any(known.startswith(f"{key}.") for known in types)
            if not (printing or is_section or _OF_INPUTTER.fullmatch(key)):
                types.setdefault(key, "mapping" if _FREE.fullmatch(name) else "any")
    version_2 = "data.source_vocabulary" in types
    for key, kind in types.items():
        if own := version_2 and _OF_INPUTTER.fullmatch(key):
            yield from (Entry(f"data.{prefix}{own[1]}", kind) for prefix in _PREFIXES)
        else:
            yield Entry(key, kind)


def _documented(section: dict[str, object], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in section.items():
        if _FREE.fullmatch(name):
            yield prefix + name, "mapping"
        elif isinstance(value, dict):
            yield from _documented(value, f"{prefix}{name}.")
        elif isinstance(value, bool):
            yield prefix + name, "bool"
        else:
            # A limit on length is a list where there are several inputs.
            is_number = isinstance(value, int | float) and not name.startswith("maximum_features")
            yield prefix + name, "float" if is_number else "any"
