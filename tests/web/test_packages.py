"""A package's `__all__` names what the rest of the app takes from it, and no more."""

import ast
from functools import cache
from importlib import import_module

import pytest

from tests.server import ROOT

APP = ROOT / "campaigns"
PACKAGES = ["catalogue", "display", "forms", "hosting", "saves", "server", "transfer", "writes"]


@cache
def imported_by(path):
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{each.name}".split(".") for each in node.names]
    return names


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_names_what_others_use(package):
    used = set()
    for path in APP.rglob("*.py"):
        if not path.is_relative_to(APP / package):
            used |= {name[2] for name in imported_by(path) if name[:2] == ["campaigns", package]}
    assert set(import_module(f"campaigns.{package}").__all__) == used
