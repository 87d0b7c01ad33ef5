"""A digest for each stage, of all that shapes its rows. When one changes, that stage and those after it run again."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

import duckdb
from xxhash import xxh3_64_hexdigest

from losswatch.pipeline import checks
from losswatch.pipeline.detect import Rules
from losswatch.pipeline.own_detectors import OwnDetector
from losswatch.pipeline.stage import Stage
from losswatch.pipeline.stages import DETECT, FLEET, INDEX, LINK, MODEL, TRIAGE
from losswatch.sqlfiles import SqlFile, macros_among, shipped
from losswatch.warehouse import schema

NO_FINGERPRINTS = dict.fromkeys(("index", "link", "model", "detect", "fleet"), "")

_STRING = r"""(?:\"\"\".*?\"\"\"|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
_DOCSTRING = r'(?:\A|(?<=:)\n *)""".*?"""'
_PROSE_OR_STRING = re.compile(rf"{_DOCSTRING}|[ \n]*#[^\n]*|\n(?=\n)|({_STRING})", re.DOTALL)
_VARIABLE = re.compile(r"getvariable\( ?'([^']+)'")


def python_code(text: str) -> str:
    """A module without its comments, docstrings and blank lines. Parsing it would cost more than a quiet night."""
    return _PROSE_OR_STRING.sub(lambda match: match[1] or "", text).strip()


@cache
def reader_fingerprint() -> str:
    """When it changes, the logs that still exist are read again."""
    return _digest([code for package in ("read", "toolkits") for code in _modules(files(f"losswatch.{package}"))])


def stage_fingerprints(rules: Rules, link_settings: Mapping[str, object]) -> dict[str, str]:
    """Those of the stages up to detection include the one before. The link and fleet stages run at every commit."""
    detectors = [*rules.shipped_in("detect/detectors"), *checks.rules().values()]
    # The index holds values of DuckDB's hash function, which may change with its version.
    index = _digest(duckdb.__version__, _code(INDEX), _python("index"))
    link = _digest(index, _code(LINK), _python("link"))
    model = _digest(link, _code(MODEL), _python("model", "shards", "stage"))
    per_run, comparing = rules.own_that(compare_runs=False), rules.own_that(compare_runs=True)
    judging = _judging_code(DETECT, rules, detectors, per_run)
    detect = _digest(model, judging, _python("detect", "branches", "checks"), checks.python_rules_digest())
    comparisons = _judging_code(FLEET, rules, rules.shipped_in("fleet/detectors"), comparing)
    fleet = _digest(comparisons, _code(TRIAGE), _python("fleet", "forecasts"), rules.labels, rules.baselines)
    return {"index": index, "link": _digest(link, link_settings), "model": model, "detect": detect, "fleet": fleet}


def _judging_code(stage: Stage, rules: Rules, detectors: list[SqlFile], own: list[OwnDetector]) -> list[object]:
    also_needed = [name for file in detectors for name in file.inputs] + [name for one in own for name in one.inputs]
    code = _code(stage, also_needed, [*detectors, *(detector.file for detector in own)])
    named = set(_VARIABLE.findall(code))
    # A user's detector may spell a threshold's name in any way.
    thresholds = {name: value for name, value in rules.thresholds.items() if own or name in named}
    return [code, sorted(thresholds.items()), sorted(rules.disable)]


def _code(stage: Stage, also_needed: Iterable[str] = (), also: Iterable[SqlFile] = ()) -> str:
    """The models that lead to the stage's outputs, the macros that they call, and the outputs' declared columns."""
    own = [name for folder in stage.folders for name in shipped(folder)]
    used = [*stage.needed([*own, *also_needed]), *also]
    used += [schema.tables()[name].file for name in stage.outputs if name in schema.tables()]
    code = " ".join(f"{file.name} {file.code}" for file in used)
    return code + " ".join(macro.code for macro in macros_among(word for file in used for word in file.words))


def _python(*modules: str) -> list[str]:
    return [python_code((files("losswatch.pipeline") / f"{name}.py").read_text("utf-8")) for name in modules]


def _modules(folder: Traversable) -> Iterator[str]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir() and entry.name not in checks.FOLDERS:
            yield from _modules(entry)
        elif entry.name.endswith(".py"):
            yield python_code(entry.read_text("utf-8"))


def _digest(*values: object) -> str:
    return xxh3_64_hexdigest(repr(values).encode())
