"""Reads the options out of OpenNMT-py's argument parsers, for losswatch.checking.generate."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from losswatch.checking.catalogue import Entry
from losswatch.checking.generate import Source, literal, registered_name, stored

OLDEST = (0, 7)  # The first that reads a config file.

_OTHER_COMMANDS = re.compile(r"preprocess|translat|decoding")
_CORPUS_KEY = re.compile(r"""corpus(?:\.get\(|\[)["'](\w+)["']""")


def options(source: Source) -> Iterator[Entry]:
    trees = [ast.parse(text) for text in source.texts(r"\w+/transforms/\w+\.py")]
    classes = {node.name: node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)}
    transforms = {name: node for node in classes.values() if (name := registered_name(node))}
    (parser,) = map(ast.parse, source.texts(r"\w+/opts\.py"))
    functions = [node for node in parser.body if isinstance(node, ast.FunctionDef)]
    entries = {
        entry.key: entry for node in functions if not _OTHER_COMMANDS.search(node.name) for entry in _arguments(node)
    }
    if not transforms:
        yield from entries.values()
        return
    # From 2.0 one file may serve every command, each of which passes over the keys of the others.
    shared = {entry.key: Entry(entry.key, "any") for node in functions for entry in _arguments(node)}
    names = " ".join(sorted(transforms))
    entries["transforms"] = replace(entries["transforms"], choices=names)
    yield from (shared | entries).values()
    for name, transform in transforms.items():
        bases = [classes[base.id] for base in transform.bases if isinstance(base, ast.Name) and base.id in classes]
        for entry in (entry for node in (*bases, transform) for entry in _arguments(node)):
            if entry.key not in entries:
                yield replace(entry, needs=name)
    # A corpus is a plain mapping, whose keys the code looks up by name.
    for text in source.texts(r"\w+/(utils/parse|transforms/\w+)\.py"):
        keys = _CORPUS_KEY.findall(text)
        if "_get_opt(corpus" in text:
            keys += [entry.key for entry in _arguments(ast.parse(text))]
        yield from (Entry(f"data.*.{key}", "any") for key in keys if key != "transforms")
    yield Entry("data.*.transforms", "str[]", choices=names)


def _arguments(scope: ast.AST) -> Iterator[Entry]:
    for call in ast.walk(scope):
        if not (isinstance(call, ast.Call) and getattr(call.func, "attr", "") in ("add", "add_argument")):
            continue
        words = {word.arg: word.value for word in call.keywords}
        action = ast.unparse(words["action"]) if "action" in words else ""
        if "Deprecate" in action:
            continue
        switch = "store_" in action
        kind = "bool" if switch else getattr(words.get("type"), "id", "str")
        kind = kind if switch or kind in ("int", "float", "str") else "any"
        choices = literal(words.get("choices"))
        for name in {flag.lstrip("-") for flag in map(str, map(literal, call.args)) if flag.startswith("-")}:
            yield Entry(
                name,
                kind + "[]" * (literal(words.get("nargs")) in ("*", "+")),
                default="false" if switch else stored(literal(words.get("default"))),
                choices=" ".join(map(str, choices)) if isinstance(choices, list) else "",
            )
