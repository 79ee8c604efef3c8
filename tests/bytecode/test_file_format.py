"""What is written to a .gjb file is read back exactly; anything else is refused, and cheaply."""

import random
import struct
import tracemalloc

import pytest

from glassjs.bytecode.artifact import Instruction
from glassjs.bytecode.file.contents import MAGIC, Contents, FormatError, seal, unseal
from glassjs.bytecode.file.packing import pack
from glassjs.bytecode.file.reader import read
from glassjs.bytecode.file.streams import Reader, Writer
from glassjs.bytecode.file.writer import write
from glassjs.bytecode.opcodes import BY_NAME
from tests.bundle.freeze import PROGRAMS, gathered
from tests.bytecode.forging import compiled, forged
from tests.generated.programs import generate


def stored(artifact, strip=False):
    return write(Contents([artifact], {}), strip)


def assert_same(found, expected):
    assert (found.source.text, found.goal, repr(found.module)) == (
        expected.source.text,
        expected.goal,
        repr(expected.module),
    )
    assert [*map(repr, found.all_code())] == [*map(repr, expected.all_code())]


@pytest.mark.parametrize("seed", range(8))
def test_a_generated_program_comes_back_whole(seed):
    artifact = compiled(generate(seed))
    assert_same(read(stored(artifact)).units[0], artifact)


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_opcode_and_constant_comes_back_whole(program):
    contents = gathered(program)
    again = read(write(contents))
    assert again.links == contents.links
    for found, expected in zip(again.units, contents.units, strict=True):
        assert_same(found, expected) if hasattr(expected, "goal") else None
    assert write(again) == write(contents)


def test_constants_that_python_would_confuse_stay_apart():
    artifact = compiled(r"var 𝒳 = [0, -0, 1, 1.5, true, 1n, '1', NaN, 2**53, -129, 128n, '\ud83d', '\ude00', '😀', '']")
    assert_same(read(stored(artifact)).units[0], artifact)


def test_wide_operands_come_back():
    artifact = compiled("if (a) [" + ",".join(map(str, range(33_000))) + "]")
    assert read(stored(artifact, strip=True)).units[0].code(0).bytecode == artifact.code(0).bytecode


@pytest.mark.parametrize(
    ("operands", "prefix", "packed"),
    [
        ([1, 127], "", "017f"),
        ([1, -128], "", "0180"),
        ([1, 128], "fe", "01008000"),
        ([1, 32768], "ff", "0100000000800000"),
    ],
)
def test_operands_take_1_2_or_4_bytes(operands, prefix, packed):
    opcode = BY_NAME["not"]
    assert pack(Instruction(0, opcode, operands, 3)).hex() == f"{prefix}{opcode.number:02x}{packed}"


def test_lists_of_integers_come_back():
    chance = random.Random(1)
    lists = [[chance.randrange(-(2**bits), 2**bits) for _ in range(chance.randrange(70))] for bits in range(32)]
    out = Writer()
    for numbers in lists:
        out.numbers(numbers)
    reader = Reader(bytes(out.data), [])
    assert [[*reader.numbers()] for _ in lists] == lists


def test_stripping_leaves_no_source_and_no_names_of_locals():
    artifact = compiled("function f(parameter) { /* remark */ const local = parameter; local() }")
    whole, stripped = stored(artifact), stored(artifact, strip=True)
    for word in (b"remark", b"local", b"parameter"):
        assert word in whole and word not in stripped
    assert read(stripped).units[0].code(1).bytecode == artifact.code(1).bytecode


def test_every_truncation_and_every_changed_byte_is_refused():
    data = stored(compiled("f(1, 'two')"))
    for size in range(1, len(data)):
        with pytest.raises(FormatError, match="is truncated"):
            read(data[:size])
    for at in range(len(data)):
        with pytest.raises(FormatError):
            read(data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :])
    with pytest.raises(FormatError, match="is damaged"):
        read(data + b"\0")


@pytest.mark.parametrize(
    "data", [b"", b"console.log(1)", b"\x89PNG\r\n\x1a\n" + bytes(30), MAGIC.replace(b"\r", b"") + bytes(30)]
)
def test_a_foreign_file_is_refused(data):
    with pytest.raises(FormatError, match="is not a compiled glassjs program"):
        read(data)


@pytest.mark.parametrize("versions", [(900, 1), (1, 900)])
def test_a_newer_file_is_refused_as_that(versions):
    with pytest.raises(FormatError, match="is from a newer version of glassjs"):
        read(MAGIC + struct.pack("<HH", *versions) + stored(compiled("1"))[12:])


def test_an_opcode_of_a_later_release_is_named():
    body = unseal(stored(compiled("a.b"), strip=True))[0]
    with pytest.raises(FormatError, match="does not know, get_anything: is it newer"):
        read(seal(body.replace(b"get_property", b"get_anything")))


def test_a_function_that_would_never_run_is_verified_all_the_same():
    with pytest.raises(FormatError, match=r"fails verification: test\.js, function #1 f, pc 3"):
        read(stored(forged("get_keys r1 r0; return r1"), strip=True))


def test_forged_debug_info_counts_as_none():
    artifact = compiled("\n function f(x) { return x }")
    artifact.code(1).debug.scopes[0].variables[0].index = 99
    debug = read(stored(artifact)).units[0].code(1).debug
    assert (debug.scopes, debug.position(0).point) == ([], artifact.functions[1].start)


def test_a_huge_count_allocates_nothing():
    body = unseal(stored(compiled("function f(a) { return [a, `${a}`] }")))[0]
    tracemalloc.start()
    try:
        for at in range(len(body)):
            for huge in (b"\xfc\xff\xff\xff\x07", b"\xff\xff\xff\x7f"):
                try:
                    read(seal(body[:at] + huge + body[at + 1 :])).units[0].all_code()
                except FormatError:
                    pass
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()
