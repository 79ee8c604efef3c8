"""What the heap walk, the console and attaching go by is declared, and not guessed from names."""

import gc
import subprocess
import sys
from importlib import import_module
from pkgutil import walk_packages

from glassjs import Context, builtins, vm
from glassjs.debug.attaching import Attachment
from glassjs.host.inspect.outlines import SHAPES
from glassjs.program import Program
from glassjs.runtime.effects import perform
from glassjs.runtime.heap import reachable
from glassjs.runtime.objects import JSObject
from glassjs.vm.environment import Cell

FRONT_END = "glassjs.syntax", "glassjs.compiler", "glassjs.bytecode", "glassjs.regexp"
RICH = r"""
    import * as self from "./main.mjs";
    import path from "node:path";
    export const kept = [self, path, import.meta, /(?<=a)\1(b)/d.exec("ab"), "ab".matchAll(/(a)|\1/g), new Error()];
    kept.push((function* () { yield arguments; })(), eval("() => kept"), String.raw`a`, class { #a = 1n; }, new Date());
    setTimeout(() => console.log(kept.length));
"""


def test_the_walk_enters_nothing_of_the_front_end(tmp_path):
    (tmp_path / "main.mjs").write_text(RICH)
    program, walked = Program(str(tmp_path / "main.mjs"), write=lambda *_: None), set()

    def walk_and_perform(effect, arguments):
        walked.update(map(type, reachable([program.agent])))
        return perform(effect, arguments)

    program.host.effect_handler = walk_and_perform
    assert program.run() == 0 and Cell in walked
    assert [cls for cls in walked if cls.__module__.startswith(FRONT_END) and not issubclass(cls, tuple)] == []


def test_a_class_says_that_it_is_no_state_and_a_host_s_own_class_is_none():
    class Shared(Cell):
        __slots__ = ()
        is_program_state = False

    class Foreign:
        __slots__ = ("value",)

    state = Cell(None)
    assert reachable([state, Shared(Cell(None)), Foreign()]) == [state]


def test_each_shape_of_the_console_is_declared_by_a_class():
    def descendants(cls):
        return [cls, *(each for child in cls.__subclasses__() for each in descendants(child))]

    for package in (builtins, vm):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    assert {cls.inspected_as for cls in descendants(JSObject)} - {None} == SHAPES.keys()


def test_attaching_finds_the_programs_that_only_python_holds_and_keeps_none_alive(monkeypatch):
    monkeypatch.delattr(gc, "get_objects")
    context, other, attachment = Context(), Context(), Attachment()
    held = [context.eval("() => 1"), other.eval("() => 2")]
    context.eval("3")
    gc.collect()
    attachment.open(context)
    [seat] = attachment.all_hooks()
    assert [program.artifact.source.text for program in seat.all_programs()] == ["() => 1"]
    assert held[0]() == 1


def test_analysis_cannot_run_code_for_it_loads_no_interpreter():
    check = "import sys, glassjs.analysis; sys.exit('glassjs.vm.interpreter.loop' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
