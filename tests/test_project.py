"""The promises that the source makes to its readers."""

import ast
import re
import sys

import pytest
from support import ROOT

SOURCES = sorted((ROOT / "dtree").rglob("*.py"))
LAYERS = [
    *("errors", "progress", "files", "parallel", "data", "model", "formats", "drawing"),
    *("experiments", "grading", "api", "__init__", "cli", "__main__"),
]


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


def test_every_function_documents_its_parameters():
    undocumented = []
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.FunctionDef):
                words = re.findall(r"`(\w+)`", ast.get_docstring(node) or "")
                names = [each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)]
                if not ast.get_docstring(node) or set(names) - {"self", *words}:
                    undocumented.append(f"{path.name}: {node.name}")
    assert undocumented == []
