"""What the source imports is declared, with a lower bound."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGES = [ROOT / folder for folder in SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]]
REQUIREMENTS = [Requirement(text) for text in SETTINGS["project"]["dependencies"]]


def imported_packages():
    for path in (path for package in PACKAGES for path in package.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                yield node.module.partition(".")[0]


def test_every_third_party_import_is_declared():
    third_party = {*imported_packages()} - sys.stdlib_module_names - {package.name for package in PACKAGES}
    providers = packages_distributions()
    needed = {canonicalize_name(providers.get(name, [name])[0]) for name in third_party}
    assert "pygls" in needed
    assert needed - {canonicalize_name(requirement.name) for requirement in REQUIREMENTS} == set()


def test_every_dependency_has_a_lower_bound():
    unbounded = [each.name for each in REQUIREMENTS if all(bound.operator != ">=" for bound in each.specifier)]
    assert unbounded == []
