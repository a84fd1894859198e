"""The promises that the source makes to its readers."""

import ast
import doctest
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module

import pytest
from submissions import program, write_files
from support import ROOT

SOURCES = sorted((ROOT / "dtree").rglob("*.py"))
PAGES = sorted((ROOT / "dtree").rglob("README.md"))
LAYERS = (  # From the bottom up.
    "errors progress files parallel data inference dataset readers id3 fast_search formats drawing "
    "tree explaining experiments grading report api __init__ __version__ cli __main__"
).split()


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(ROOT)))
def test_imports_are_standard_and_flow_one_way(path):
    own = LAYERS.index(path.relative_to(ROOT / "dtree").parts[0].removesuffix(".py"))
    modules = []
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            modules += [(start + alias.name).split(".") for alias in node.names]
    for top, *rest in modules:
        assert LAYERS.index(rest[0]) <= own if top == "dtree" else top in sys.stdlib_module_names


def parameter_names(function):
    names = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
    return [name for name in names if name not in ("self", "cls") and not name.startswith("_")]


def test_every_function_has_a_docstring_that_names_its_parameters():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                assert ast.get_docstring(node), f"{path.name}: {node.name}"
            if isinstance(node, ast.FunctionDef):
                for name in parameter_names(node):
                    mention = rf"(?m)`\**{name}`|^\s*\**{name}:"
                    assert re.search(mention, ast.get_docstring(node)), f"{path.name}: {node.name}"


@pytest.mark.parametrize(
    "path", [path for path in SOURCES if ">>>" in path.read_text("utf-8")], ids=str
)
def test_examples_in_docstrings(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    failed, tried = doctest.testmod(import_module(".".join(parts).removesuffix(".__init__")))
    assert tried and not failed


@pytest.mark.parametrize("name", ["tennis", "toy", "heart", "diabetes"])
def test_the_code_in_the_reading_order_is_the_code_that_runs(work, name):
    script = f"""
import sys
from dtree.cli.main import run_command
calls = set()
sys.setprofile(lambda frame, *_: calls.add((frame.f_code.co_filename, frame.f_code.co_name)))
run_command("run", ["{name}"], "dtree")
sys.setprofile(None)
print(*(f"{{path}}:{{function}}" for path, function in calls), sep="\\n")
"""
    calls = work.python("-c", script).stdout.replace("\\", "/")
    manual = (ROOT / "dtree" / "README.md").read_text("utf-8")
    steps = re.findall(r"(?m)^\d\. \[`(.*?)`\]\(.*?\), `(\w+)`", manual)
    assert len(steps) == 7
    for path, function in steps:
        assert f"dtree/{path}:{function}\n" in calls
    assert "entropy.py:entropy\n" in calls and "fast_search" not in calls
    assert ("search.py:class_changes" in calls) == (name != "tennis")


def test_the_wheel_lists_each_sample_that_the_manual_does():
    listed = re.findall(r'(?m)^"input/(.*)" =', (ROOT / "pyproject.toml").read_text())
    table = (ROOT / "input" / "README.md").read_text("utf-8").split("##")[0]
    names = {re.sub(r"(_train|_test)?\.\w+", "", name) for name in listed}
    assert names == {"README", *re.findall(r"`(\w+)`", table)}


def test_the_readme_links_every_page_and_no_link_is_broken():
    linked = {}
    for page in [ROOT / "README.md", ROOT / "tests" / "README.md", *PAGES]:
        links = re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text("utf-8"))
        linked[page] = {(page.parent / link).resolve() for link in links}
        assert [path for path in linked[page] if not path.exists()] == []
    assert linked[ROOT / "README.md"].issuperset(PAGES)


def console_examples():
    """Yield each block of commands, with their output, that the manual shows."""
    for page in [ROOT / "README.md", *PAGES]:
        blocks = re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        for number, block in enumerate(blocks):
            yield pytest.param(block, id=f"{page.parent.name}-{number}")


@pytest.mark.parametrize("block", list(console_examples()))
def test_commands_print_what_the_manual_shows(work, block):
    shutil.copytree(ROOT / "output", work.path / "output")
    write_files(work.path, program("strict-less"))
    for command, shown in re.findall(r"(?ms)^\$ dtree ([^\n]*)\n(.*?)(?=^\$ |\Z)", block):
        printed = work.dtree(*shlex.split(command), stderr=subprocess.STDOUT).stdout
        printed = printed.replace("input\\", "input/").replace("output\\", "output/")
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
