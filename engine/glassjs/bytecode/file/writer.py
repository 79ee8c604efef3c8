"""Serialises a program to the bytes of a .gjb file. The same program always gives the same bytes."""

from __future__ import annotations

from glassjs.bytecode.artifact import FunctionCode, FunctionInfo, ImportedName, ModuleInterface, ProgramArtifact
from glassjs.bytecode.file.contents import Contents, seal, source_of
from glassjs.bytecode.file.debug_tables import write_debug_info
from glassjs.bytecode.file.packing import pack
from glassjs.bytecode.file.pools import write_pool
from glassjs.bytecode.file.streams import Writer
from glassjs.text import to_units


def write(contents: Contents, strip: bool = False) -> bytes:
    out = Writer()
    out.count(strip)
    _write_opcodes(out, [unit for unit in contents.units if isinstance(unit, ProgramArtifact)])
    out.strings(to_units(source_of(unit).name) for unit in contents.units)
    out.strings(unit.goal.value if isinstance(unit, ProgramArtifact) else "json" for unit in contents.units)
    out.rows(
        (unit, out.index(how), out.index(to_units(specifier)), target)
        for (unit, how, specifier), target in contents.links.items()
    )
    for unit in contents.units:
        if isinstance(unit, ProgramArtifact):
            _write_artifact(out, unit, strip)
        else:
            out.text(unit.text)
    return seal(out.body())


def _write_opcodes(out: Writer, artifacts: list[ProgramArtifact]) -> None:
    """Write the opcodes in use by name, so that a later release may renumber them."""
    used = {each.opcode for artifact in artifacts for code in artifact.all_code() for each in code.instructions()}
    opcodes = sorted(used, key=lambda opcode: opcode.number)
    out.rows((opcode.number, out.index(opcode.name), out.index(" ".join(opcode.kinds))) for opcode in opcodes)


def _write_artifact(out: Writer, artifact: ProgramArtifact, strip: bool) -> None:
    functions = artifact.functions
    out.numbers([info.parent for info in functions])
    out.strings(info.name for info in functions)
    out.strings("" if strip else info.inferred_name for info in functions)
    out.strings(info.kind for info in functions)
    out.numbers([_flags(info) for info in functions])
    out.numbers([info.length for info in functions])
    out.numbers([len(info.captures) for info in functions])
    if not strip:
        out.text(artifact.source.text)
        out.deltas((offset for info in functions for offset in (info.text[0], info.start, info.end, info.text[1])), 0)
    for code in artifact.all_code():
        _write_code(out, code)
        if not strip:
            part = out.part()
            write_debug_info(part, code)
            out.blob(bytes(part.data))
    if artifact.module is not None:
        _write_module(out, artifact.module, strip)


def _flags(info: FunctionInfo) -> int:
    return info.is_async | info.is_generator << 1 | info.is_derived << 2 | info.strict << 3


def _write_code(out: Writer, code: FunctionCode) -> None:
    out.count(code.parameter_count)
    out.count(code.register_count)
    out.strings(code.slots)
    write_pool(out, code.constants)
    out.blob(b"".join(map(pack, code.instructions())))
    out.rows((each.start, each.end, each.target, each.register, out.index(each.kind)) for each in code.handlers)
    out.rows(code.strict_ranges)


def _write_module(out: Writer, module: ModuleInterface, strip: bool) -> None:
    def row(key: int, imported: ImportedName) -> tuple[int, ...]:
        name = -1 if imported.name is None else out.index(imported.name)
        return key, imported.request, name, 0 if strip else imported.offset

    out.rows((out.index(request.specifier), 0 if strip else request.offset) for request in module.requests)
    for request in module.requests:
        out.strings(word for attribute in request.attributes for word in attribute)
    out.rows(row(slot, imported) for slot, imported in module.imports.items())
    out.rows((out.index(name), slot) for name, slot in module.local_exports.items())
    out.rows(row(out.index(name), imported) for name, imported in module.indirect_exports.items())
    out.numbers(module.star_exports)
