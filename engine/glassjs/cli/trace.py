"""`glassjs run --trace`: each instruction as it runs, under its line of source, with the registers that it changed."""

from __future__ import annotations

from functools import partial

from glassjs.bytecode.disassembler import Row, disassemble, printable
from glassjs.bytecode.opcodes import OUT, SLOT, Op
from glassjs.cli.terminal import paint
from glassjs.host.inspect.inspector import inspect
from glassjs.program import Program
from glassjs.runtime.agent import Supervisor
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import ErrorObject, Throw
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, INFINITY, BigInt, Null, Rope, Symbol, Value, same_value
from glassjs.syntax.excerpt import visible
from glassjs.vm.closures import InstructionHandler, LoadedFunction
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame
from glassjs.vm.interpreter.handler_table import INSTRUMENTATION

_INSTRUCTION_WIDTH = 50
_LONGEST_VALUE = 60
_LONGEST_SOURCE = 100
_DEEPEST_MARGIN = 12


def trace(program: Program) -> None:
    program.agent.jit_threshold = None
    program.agent.supervisors.append(Tracer(program))


class Tracer(Supervisor):
    def __init__(self, program: Program) -> None:
        self.agent = program.agent
        self.colour = "stdout" in program.host.coloured
        self.write, program.host.output = program.host.output, self._program_output
        self.held = ""  # the line of the running instruction, until its changes are known
        self.margin = ""
        self.place: tuple[Frame | None, int] = None, -1  # the frame and the line of source shown last
        self.waiting: dict[Frame, tuple[Row, list[Value]]] = {}  # on a call: its row, and the registers before it
        self.suspended: set[Frame] = set()  # at some time, and not yet returned

    def decoded(self, loaded: LoadedFunction) -> None:
        if not loaded.artifact.is_builtin:
            for row in disassemble(loaded.artifact, loaded.info.index):
                loaded.handler_table.patch(row.pc, INSTRUMENTATION, partial(self._traced, row), self)

    def thrown(self, throw: Throw) -> None:
        self._finish(f"throws {_show(throw.value)}", "red")

    def _traced(self, row: Row, step: InstructionHandler) -> InstructionHandler:
        def traced(registers: list[Value]) -> int:
            frame = self.agent.running_frame
            self._arrive(frame, row)
            before = _snapshot(registers)
            line = self.held = f"{self.margin}{row.label + ':' if row.label else '':>7}{row.pc:>5}  {row.text}"
            following = step(registers)
            if row.instruction.opcode.suspends:
                self.suspended.add(frame)
            elif row.instruction.opcode is Op.RETURN:
                self.suspended.discard(frame)
            if following < 0 and OUT in row.instruction.opcode.kinds:
                self.waiting[frame] = row, before
            elif following >= 0:
                if self.held is not line:
                    self._resume(frame)
                self._finish(_changes(frame, row, before, True))
            self._flush()
            return following

        return traced

    def _arrive(self, frame: Frame, row: Row) -> None:
        """Print the source line if it has changed, and the result of the call that the frame was waiting for."""
        source = frame.loaded.artifact.source
        line = source.line_of(row.position.point)
        if self.place[0] is not frame:
            self._enter(frame, row)
        if frame in self.waiting:
            call, before = self.waiting.pop(frame)
            self._resume(frame)
            self._finish(_changes(frame, call, before, row.pc == call.instruction.next_pc))
        if source.text and self.place[1] != line:
            start, end = source.line_span(line)
            if end - start > _LONGEST_SOURCE:
                start, end, line = row.position.start, min(end, row.position.end), -1  # show the part, each time
            text = _shortened(source.text[start : min(end, start + 2 * _LONGEST_SOURCE)].strip(), _LONGEST_SOURCE)
            self._print(self.margin + paint(f"{source.line_of(start) + 1:>5} | {visible(text)}", "dim", self.colour))
        self.place = frame, line

    def _enter(self, frame: Frame, row: Row) -> None:
        loaded = frame.loaded
        self._resume(frame)
        is_back = frame in self.waiting and frame not in self.suspended
        self.place = frame, loaded.artifact.source.line_of(self.waiting[frame][0].position.point) if is_back else -1
        if is_back:
            return
        title = printable(loaded.info.title)
        if loaded.info.parent < 0:
            title += f" {visible(loaded.artifact.source.name)}"
        elif row.pc == 0:
            title += f"({', '.join(_show(argument) for argument in frame.arguments[1:])})"
        self._print(self.margin + paint(title if row.pc == 0 else f"{title}, continued", "bold", self.colour))

    def _resume(self, frame: Frame) -> None:
        self._flush()
        depth = frame.depth - 1
        self.margin = "│ " * depth if depth <= _DEEPEST_MARGIN else f"{depth}│ ".rjust(2 * _DEEPEST_MARGIN, "·")

    def _finish(self, effect: str, style: str = "green") -> None:
        """Append the instruction's changes to the pending line, or to a new line if that is printed already."""
        if effect:
            line = self.held or f"{self.margin}{'↳':>12}"
            self.held = f"{line:<{len(self.margin) + _INSTRUCTION_WIDTH + 8}}  {paint(effect, style, self.colour)}"
        self._flush()

    def _print(self, line: str) -> None:
        self._flush()
        self.write("stdout", f"{line}\n")

    def _flush(self) -> None:
        held, self.held = self.held, ""
        if held:
            self.write("stdout", f"{held}\n")

    def _program_output(self, stream: str, text: str) -> None:
        self._flush()
        self.write(stream, text)


def _snapshot(registers: list[Value]) -> list[Value]:
    return [value.value if type(value) is Cell else value for value in registers]


def _changes(frame: Frame, row: Row, before: list[Value], has_completed: bool) -> str:
    """The instruction's output register, even if unchanged, and every other register or slot that has changed."""
    loaded, after = frame.loaded, _snapshot(frame.registers)
    names: dict[int, str] = {}
    written: list[int] = []
    for kind, operand, name in zip(row.instruction.opcode.kinds, row.instruction.operands, row.operands, strict=True):
        if kind == SLOT:
            names[loaded.slot_position(operand)] = name
        elif kind == OUT:
            names[operand] = name
            written += [operand] if has_completed else []
    places = sorted({*range(loaded.code.register_count), *names})
    changed = [
        at for at in places if at in written or not (before[at] is after[at] or same_value(before[at], after[at]))
    ]
    return ", ".join(f"{names.get(at, f'r{at}')} = {_show(after[at])}" for at in changed)


def _show(value: Value) -> str:
    if value is EMPTY or not _is_program_value(value):
        return "<empty>" if value is EMPTY else f"<{type(value).__name__}>"
    if isinstance(value, ErrorObject):
        text = describe(value)
    elif isinstance(value, JSObject) and value.shape.realm is not None and value.call is None:
        text = inspect(value, passive=True, depth=-1)  # such as `Math`, whose members nobody wants listed
    else:
        limits = {"max_array_length": 8, "max_string_length": 2 * _LONGEST_VALUE, "break_length": INFINITY}
        text = inspect(value, passive=True, depth=0, compact=True, **limits)
    return printable(_shortened(text, _LONGEST_VALUE))


def _is_program_value(value: object) -> bool:
    """Registers also hold things of the engine's own, such as the state of a loop."""
    return value is None or isinstance(value, JSObject | int | float | str | Rope | Null | BigInt | Symbol)


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
