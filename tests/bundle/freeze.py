"""Writes the fixtures of the current revision: `python -m tests.bundle.freeze`.

Those of a revision that has been released are never written again. They stand for the files that users keep.
"""

import argparse
import json
from pathlib import Path

from glassjs.bundle.bundler import Bundler
from glassjs.bundle.wrappers import python_module
from glassjs.bytecode import artifact, constants
from glassjs.bytecode.file.contents import REVISION, VERSION
from glassjs.bytecode.file.pools import TAGS
from glassjs.bytecode.file.writer import write
from glassjs.bytecode.opcodes import OPCODES
from glassjs.compiler import scopes
from glassjs.syntax.goal import COMMONJS_PARAMETERS, Goal

FIXTURES = Path(__file__).parent / "fixtures"
CURRENT = FIXTURES / f"format-{VERSION}.{REVISION}"
PROGRAMS = {
    "desugared": ("desugared/main.ts", None),
    "modules": ("modules.mjs", None),
    "resources": ("resources.mjs", None),
    "script": ("script.js", Goal.SCRIPT),
}


def gathered(program):
    name, goal = PROGRAMS[program]
    return Bundler(str(FIXTURES / "sources" / name), goal).contents


def expected_output(program):
    """Node's, after tsc where needed. Node 20 has no `using`, so that of `resources` follows the specification."""
    return (FIXTURES / f"{program}.txt").read_text("utf-8")


def contract():
    """What stored code relies on, as far as it can be written down. Running the fixtures holds the rest."""
    records = (
        artifact.FunctionInfo, artifact.FunctionCode, artifact.ExceptionHandler, artifact.ModuleInterface,
        constants.GlobalNames, constants.EvalSite, constants.SiteScope,
    )  # fmt: skip
    hidden = "THIS", "NEW_TARGET", "CALLEE", "HOME", "FIELDS", "WITH", "EVAL_VARIABLES", "BRAND", "STATIC_BRAND"
    return {
        **{f"opcode {opcode.name}": _signature(opcode) for opcode in OPCODES},
        **{f"constant {number}": tag for number, tag in enumerate(TAGS)},
        **{f"record {record.__name__}": " ".join(record.__match_args__) for record in records},
        **{f"variable {name}": getattr(scopes, name) for name in hidden},
        "scopes with variables": " ".join(sorted(scopes.VAR_SCOPE_KINDS)),
        "variables with a dead zone": " ".join(sorted(scopes.LEXICAL_KINDS)),
        "parameters of CommonJS": " ".join(COMMONJS_PARAMETERS),
    }


def _signature(opcode):
    operands = map("{}:{}={}".format, opcode.fields, opcode.kinds, opcode.holds)
    return f"{' '.join(operands)}{'' if opcode.falls_through else ' !'}; {opcode.meaning}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--force", action="store_true", help="replace those of a revision that is not released yet")
    if not parser.parse_args().force and CURRENT.exists():
        parser.error(f"{CURRENT} exists")
    CURRENT.mkdir(exist_ok=True)
    for program in PROGRAMS:
        (CURRENT / f"{program}.gjb").write_bytes(write(gathered(program)))
        (CURRENT / f"{program}.stripped.gjb").write_bytes(write(gathered(program), strip=True))
    (CURRENT / "wrapped.py").write_bytes(python_module(write(gathered("script"), strip=True)))
    (CURRENT / "contract.json").write_text(json.dumps(contract(), indent=1) + "\n")


if __name__ == "__main__":
    main()
