"""Seeded damage to compiled files, with the checksum mended, and putting the result to every use."""

import glassjs
from glassjs.analysis.artifact_data import artifact_data
from glassjs.analysis.control_flow import control_flow
from glassjs.analysis.listing.stages import ListingOptions, artifact_listing
from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import CATCH, FINALLY, ProgramArtifact
from glassjs.bytecode.file.contents import seal, unseal
from glassjs.bytecode.file.reader import read
from glassjs.bytecode.file.writer import write

_BUDGET = 20_000, 1_000_000  # instructions, which JIT code only estimates


def mutate_bytes(data, random):
    body = bytearray(unseal(data)[0])
    for _ in range(random.choice((1, 1, 1, 2, 4))):
        at, other = random.randrange(len(body)), random.randrange(len(body))
        match random.randrange(8):
            case 0:
                body[at : at + random.randrange(3)] = random.randbytes(random.randrange(3))
            case 1:
                body[at] = random.choice((0, 0x7F, 0x80, 0xFE, 0xFF))
            case 2 | 3:
                body[at] = body[other]
            case 4:
                body[at] ^= 1 << random.randrange(8)
            case _:
                body[at] = (body[at] + random.choice((-2, -1, 1, 2))) % 256
    return seal(bytes(body))


def mutate_code(data, random):
    """Well-formed changes, as a forger would make them: most get as far as the verifier's last pass."""
    contents = read(data)
    codes = [code for unit in contents.units if isinstance(unit, ProgramArtifact) for code in unit.all_code()]
    code = random.choices(codes, [len(code.bytecode) ** 0.5 for code in codes])[0]
    for _ in range(random.choice((1, 1, 2, 3))):
        random.choice((_operand, _operand, _operand, _opcode, _opcode, _swap, _tables))(code, random)
    return write(contents, strip=True)


def _operand(code, random):
    instruction = random.choice([*code.instructions()])
    kinds = [*instruction.opcode.kinds]
    if instruction.opcode.has_list:
        kinds[-1:] = None, *[kinds[-1]] * len(instruction.operands[-1])
    places = [(at, kind) for at, kind in enumerate(kinds, instruction.pc + 1) if kind]
    if places:
        at, kind = random.choice(places)
        code.bytecode[at] = _any(kind, code, random)


def _any(kind, code, random):
    if kind == opcodes.LABEL:
        return random.choice([*code.instructions()]).pc
    if kind in (opcodes.SLOT, opcodes.SLOTS):
        return random.randrange(len(code.slots) or 1)
    if kind in (opcodes.NAME, opcodes.CONSTANT):
        return random.randrange(len(code.constants) or 1)
    if kind in (opcodes.FUNCTION, opcodes.NUMBER):
        return random.randrange(6)
    is_constant = kind in (opcodes.VALUE, opcodes.VALUES) and random.random() < 0.3
    return ~random.randrange(len(code.constants) or 1) if is_constant else random.randrange(code.register_count)


def _opcode(code, random):
    """Any other instruction in its place, with `nop`s to fill it up. It keeps the operands that fit."""
    old = random.choice([*code.instructions()])
    size = old.next_pc - old.pc
    new = random.choice([opcode for opcode in opcodes.OPCODES if len(opcode.kinds) < size])
    numbers = [new.number]
    for index, kind in enumerate(new.kinds):
        if kind in (opcodes.VALUES, opcodes.SLOTS):
            count = random.randrange(size - len(numbers))
            numbers += count, *(_any(kind, code, random) for _ in range(count))
        else:
            numbers.append(old.operands[index] if old.opcode.kinds[index:][:1] == (kind,) else _any(kind, code, random))
    code.bytecode[old.pc : old.next_pc] = numbers + [opcodes.BY_NAME["nop"].number] * (size - len(numbers))


def _swap(code, random):
    first = random.choice([*code.instructions()])
    if first.next_pc < len(code.bytecode):
        start, middle, end = first.pc, first.next_pc, code.instruction_at(first.next_pc).next_pc
        code.bytecode[start:end] = code.bytecode[middle:end] + code.bytecode[start:middle]


def _tables(code, random):
    info, handler = code.info, code.handlers and random.choice(code.handlers)
    match random.randrange(7):
        case 0 | 1 | 2 if handler:
            setattr(handler, random.choice(("start", "end", "target")), _any(opcodes.LABEL, code, random))
        case 3 if handler:
            handler.kind, handler.register = random.choice((CATCH, FINALLY)), _any(opcodes.OUT, code, random)
        case 4:
            info.kind = random.choice(("function", "arrow", "constructor", "get", "fields"))
        case 5:
            code.parameter_count = random.randrange(code.register_count)
        case _:
            flag = random.choice(("is_async", "is_generator", "is_derived", "strict"))
            setattr(info, flag, not getattr(info, flag))


def outcome(data, jit_threshold=None, list_it=False):
    """One of "refused", "ran", "threw" and "stopped". Anything else is an exception."""
    try:
        bundle = glassjs.load(data)
    except ValueError:
        return "refused"
    for unit in bundle.units.values() if list_it else ():
        if isinstance(unit, ProgramArtifact):
            _list(unit)
    context = glassjs.Context(
        instruction_limit=_BUDGET[jit_threshold is not None], timeout=60, console=lambda stream, text: None
    )
    context._sandbox.agent.jit_threshold = jit_threshold
    try:
        context.run(bundle)
    except glassjs.JSError as error:
        assert str(error) is not None
        return "threw"
    except glassjs.LimitError:
        return "stopped"
    return "ran"


def _list(artifact):
    indices = [*range(len(artifact.functions))]
    for stage in ("bytecode", "raw", "python"):
        assert [line.text for line in artifact_listing(artifact, stage, indices, ListingOptions(explain=True))]
    assert artifact_data(artifact, indices) and all(control_flow(artifact, index) for index in indices)
