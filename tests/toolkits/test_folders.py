"""What is particular to a trainer stays in its folder, and the folders' data is sound."""

import ast
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from losswatch.sqlfiles import SqlFile
from losswatch.toolkits import registry
from tests import ROOT

PACKAGE = ROOT / "jobs" / "losswatch"
NAME = re.compile("|".join(["onmt", *(name.split("-")[0] for name in registry.folders())]), re.IGNORECASE)


def code_of(file):
    """Comments and docstrings may cite a trainer as an example."""
    if file.suffix == ".sql":
        return SqlFile(file.stem, file.read_text(), str(file)).code
    tree = ast.parse(file.read_text())
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.unparse(tree)


def test_no_code_outside_the_folders_names_a_toolkit():
    files = [file for top in ("jobs", "sql", "dashboards") for file in (ROOT / top).rglob("*")]
    shared = [
        file
        for file in files
        if file.suffix in (".py", ".sql") and PACKAGE / "toolkits" not in file.parent.parents  # not in a folder there
    ]
    assert len(shared) > 200
    assert {str(file.relative_to(ROOT)): name[0] for file in shared if (name := NAME.search(code_of(file)))} == {}


def described(name):
    return yaml.safe_load((PACKAGE / "toolkits" / f"{name}.yaml").read_text())


@pytest.mark.parametrize("toolkit", registry.toolkits().values(), ids=lambda toolkit: toolkit.name)
def test_a_folder_sets_only_what_is_described(toolkit):
    assert {trait: type(value) for trait, value in toolkit.traits.items()} == {
        trait: type(value) for trait, value in described("traits").items()
    }
    assert toolkit.data("wording").keys() <= described("wording").keys()
    options = toolkit.data("options")
    assert options.keys() <= {"settings", "confirmable", "topics"}
    assert set(options.get("confirmable", ())) <= options.get("settings", {}).keys()


def test_a_toolkit_inherits_from_its_family_and_may_differ():
    eole, parent = registry.wording("eole"), registry.wording("opennmt-py")
    assert eole["noam"] == parent["noam"]
    assert eole["vocabulary_builder"] != parent["vocabulary_builder"]
    assert parent.keys() - eole.keys() == {"loss_generations"}


def test_only_the_sql_of_toolkits_that_are_present_is_planned():
    text = registry.models(frozenset({"eole"}))["toolkit_settings"].text
    assert ("'opennmt-py'" in text, "'marian'" in text) == (True, False)


def test_the_registry_is_light_and_works_from_a_zip(tmp_path):
    archive = shutil.make_archive(str(tmp_path / "job"), "zip", PACKAGE.parent, PACKAGE.name)
    script = """
        import sys
        from losswatch.toolkits import registry
        assert "job.zip" in registry.__file__ and registry.folders() and "yaml" not in sys.modules
        print(sorted(registry.models()), len(registry.rules()), list(registry.modules("config")))
        assert not {"numpy", "pyarrow", "duckdb"} & sys.modules.keys()
    """
    command = [sys.executable, "-c", re.sub(r"(?m)^ +", "", script)]
    printed = subprocess.check_output(command, env={"PYTHONPATH": archive}, text=True)
    assert printed == f"{sorted(registry.models())} {len(registry.rules())} {registry.having('config.py')}\n"
