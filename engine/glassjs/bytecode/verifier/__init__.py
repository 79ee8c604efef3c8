"""The bytecode verifier. Code that it accepts is safe to run, whoever wrote it: it can fail only as JavaScript can.

`tables` checks what lies around the code, `operands` each instruction alone, and `flow` the instructions together.
"""

from __future__ import annotations

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.bytecode.disassembler import printable
from glassjs.bytecode.verifier.errors import Flaw, VerifyError
from glassjs.bytecode.verifier.flow import Flows
from glassjs.bytecode.verifier.operands import check_operands
from glassjs.bytecode.verifier.tables import check_code_tables, check_debug_info, check_function, check_module

__all__ = ["VerifyError", "verify"]


def verify(artifact: ProgramArtifact, *, debug_info: bool = True) -> None:
    """Raises `VerifyError`."""
    functions = artifact.functions
    if not functions:
        raise VerifyError("there is no top-level function")
    index = 0
    try:
        children: list[set[int]] = [set() for _ in functions]
        for index, info in enumerate(functions):
            check_function(artifact, index)
            if index:
                children[info.parent].add(index)
        index = 0
        check_module(artifact)
        flows = Flows(artifact)
        for index in range(len(functions)):  # outer ones first: they decide what the cells of a closure can hold
            code = artifact.code(index)
            pcs, used = check_operands(code, children[index])
            check_code_tables(code, pcs)
            if debug_info:
                check_debug_info(code, pcs, len(artifact.source.text))
            flows.check(code, used)
    except Flaw as flaw:
        where = f"function #{index} {printable(functions[index].title[:60])}"
        raise VerifyError(f"{where}{'' if flaw.pc is None else f', pc {flaw.pc}'}: {flaw}") from None
