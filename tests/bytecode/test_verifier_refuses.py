"""Each way for bytecode to be unsafe is refused, with its cause and its place."""

import pytest

from glassjs.bytecode.artifact import CATCH, FINALLY, ImportedName
from glassjs.bytecode.constants import EvalSite, GlobalNames, SiteScope, Tagged
from glassjs.bytecode.verifier import VerifyError, verify
from glassjs.syntax.goal import Goal
from tests.bytecode.forging import compiled, forged

ASYNC = {"source": "async function f() {}"}
GENERATOR = {"source": "function* f() {}"}
DERIVED = {"source": "(class extends Object { constructor() {} })"}
MODULE = {"source": "export let x", "goal": Goal.MODULE, "function": 0}
NESTED = "function f() { let x = 1; return () => x }"
GLOBALS = Tagged("globals", GlobalNames((), (), (), ("x",), (), False))


def site(*variables, kind="function", strict=True):
    return Tagged("site", EvalSite(strict, False, (SiteScope(kind, True, variables),)))


def refusal(artifact, **options):
    with pytest.raises(VerifyError) as caught:
        verify(artifact, **options)
    return str(caught.value)


EVAL = "new_array r1 (); call_eval r1 r0 r0 r1 site (c0); return r1"
UNSAFE = [
    ("nop", {}, "run off its end"),
    ("return r8", {}, "is no register or constant"),
    ("move r1 1; return r1", {}, "is no register"),
    ("jump 1", {}, "is no instruction"),
    ("get_cell r1 c0; return r1", {}, "is no slot"),
    ("make_closure r1 1 (); return r1", {}, "no function directly inside"),
    ("return keys", {"keys": Tagged("keys", ())}, "is no register or constant"),
    ("return 99999999999999999999", {}, "is no register or constant"),
    ("new_regexp r1 'a'; return r1", {}, "no constant of the sort"),
    ("get_property r1 r0 '0'; return r1", {}, "no constant of the sort"),
    ("throw_error 'Object' 'x'", {}, "no constant of the sort"),
    ("new_object r1 keys (); return r1", {"keys": Tagged("keys", ("a",))}, "each key needs one value"),
    ("load_helper r1 'toObject'; return r1", {}, "only the standard library"),
    ("import_meta r1; return r1", {}, "no module"),
    # The engine's own values stay inside
    ("get_keys r1 r0; return r1", {}, "r1 may hold an iteration"),
    ("new_resources r1; call r2 r0 (r1); return r2", {}, "r1 may hold a stack of resources"),
    ("new_private_name r1 '#x'; move r2 r1; typeof r3 r2; return r3", {}, "r2 may hold a private name"),
    ("new_variables r1; set_global 'x' r1; return r0", {}, "r1 may hold eval's variables"),
    ("return empty", {}, "the empty marker"),
    ("load_const r1 empty; new_array r2 (r1); return r2", {}, "only a constant can be a hole"),
    ("a: throw r0; b: return r1", {"handlers": [("a", "b", "b", 1, FINALLY)]}, "r1 may hold a held throw"),
    ("top: typeof r2 r1; get_keys r1 r0; jump top", {}, "r1 may hold an iteration"),
    ("require_new; typeof r1 r0; throw r1", DERIVED, "r0 may hold the empty marker"),
    ("require_new; return undefined", DERIVED, "needs an object"),
    # and nothing else passes for them
    ("iterator_next r1 r0; return r1", {}, "needs an iteration"),
    ("jump_if_true r0 on; get_keys r1 r0; on: iterator_close r1; return r0", {}, "needs an iteration"),
    (
        "a: get_keys r1 r0; b: return r0; c: iterator_abandon r1; return r0",
        {"handlers": [("a", "b", "c", 2, CATCH)]},
        "needs an iteration",
    ),
    ("a: throw r0; b: rethrow r1", {"handlers": [("a", "b", "b", 1, CATCH)]}, "needs a held throw"),
    ("load_const r2 1; jump_unless_strict_eq r2 1 on; rethrow r1; on: return r0", {}, "needs a held throw"),
    ("get_private r1 r0 r0; return r1", {}, "needs a private name"),
    ("find_binding r1 'x' (); get_binding r2 r1 'x'; return r2", {}, "may hold no scope"),
    ("new_array r1 (); call r2 r0 (r1); append r1 (1); return r1", {}, "needs a new array"),
    ("new_array r1 (); move r2 r1; append r2 (1); return r1", {}, "needs a new array"),
    ("new_array r1 (); append_spread r1 r1; return r1", {}, "needs a new array"),
    ("new_array r1 (empty); call_spread r2 r0 r0 r1; return r2", {}, "a new array with holes"),
    ("init_class r1 r0 empty; return r1", {}, "needs a new closure"),
    ("load_new_target r1; construct r2 r0 r1 (); return r2", {}, "needs a constructor's new.target"),
    (
        "a: require_new; b: load_new_target r1; construct r2 r0 r1 (); return r2",
        {"handlers": [("a", "b", "b", 3, CATCH)]},
        "needs a constructor's",
    ),
    # Cells and globals
    ("get_cell r1 c0; return r1", {"slots": ["x"]}, "may have no cell"),
    ("new_cell c0 empty; get_cell r1 c0; return r1", {"slots": ["x"]}, "the empty marker"),
    ("new_cell c0 1; new_private_name r1 '#x'; set_cell c0 r1; return r0", {"slots": ["x"]}, "a private name"),
    ("to_object r1 r0; new_cell c0 r1; set_cell c0 1; return r0", {"slots": ["%with"]}, "cannot be changed"),
    ("make_closure r1 2 (); return r1", {"source": NESTED}, "0 cells instead of 1"),
    ("new_cell c0 empty; make_closure r1 2 (c0); return r1", {"source": NESTED, "slots": ["x"]}, "function #2"),
    ("new_cell c0 1; make_closure r1 2 (c0); return r1", {"source": NESTED, "slots": ["#x"]}, "another sort of cell"),
    ("new_cell c0 1; return r0", {"source": NESTED, "function": 2}, "belongs to another function"),
    ("new_cell c0 empty; load_mapped_arguments r1 (c0); return r1", {"slots": ["x"]}, "the empty marker"),
    ("init_global 'x' 1; return r0", {}, "may not be declared"),
    ("declare_globals names; init_global 'y' 1; return r0", {"names": GLOBALS}, "may not be declared"),
    (f"new_cell c0 1; {EVAL}", {"slots": ["x"], "site": site()}, "1 cells instead of 0"),
    (f"new_cell c0 empty; {EVAL}", {"slots": ["x"], "site": site(("x", "var"))}, "the empty marker"),
    (f"new_cell c0 1; {EVAL}", {"slots": ["#x"], "site": site(("#x", "hidden"))}, "needs a private name"),
    (f"new_cell c0 1; {EVAL}", {"slots": ["%with"], "site": site(("%with", "hidden"), kind="with")}, "needs an object"),
    (f"new_cell c0 1; {EVAL}", {"slots": ["%callee"], "site": site(("%callee", "hidden"))}, "no `new.target`"),
    (f"new_cell c0 1; {EVAL}", {"slots": ["x"], "site": site(("x", "let"), kind="global")}, "a global has no cell"),
    (f"new_cell c0 1; {EVAL}", {"slots": ["x"], "site": site(("x", "var"), strict=False)}, "no home"),
    # Parking
    ("await r1 r0; return r1", {}, "nothing would resume it"),
    ("create_generator; return r0", {}, "out of place"),
    ("end_linking; return r0", {}, "out of place"),
    ("yield r1 r0 end; end: return r1", GENERATOR, "nothing would resume it"),
    ("top: create_generator; jump top", GENERATOR, "out of place"),
    ("create_generator; await r1 r0; return r1", GENERATOR, "nothing would resume it"),
    ("start_async r1; return r1", ASYNC, "too early"),
    ("start_async r1; resolve_promise r1 1; return r0", ASYNC, "needs this call's promise"),
    ("start_async r1; resolve_promise r1 1; resolve_promise r1 2; return r1", ASYNC, "settled already"),
    ("return r0", MODULE, "cannot come before end_linking"),
    ("end_linking; load_callee r1; return r1", MODULE, "only the linker"),
    ("end_linking; get_cell r1 c0; return r1", MODULE, "the empty marker"),
    ("a: nop; b: return r0", {"handlers": [("a", "b", "a", 1, CATCH)]}, "does not come after"),
]


@pytest.mark.parametrize(("text", "options", "cause"), UNSAFE, ids=[text for text, _, _ in UNSAFE])
def test_unsafe_code_is_refused(text, options, cause):
    assert cause in refusal(forged(text, **options), debug_info=False)


def test_a_refusal_names_the_function_and_the_pc():
    message = refusal(forged("nop; get_keys r1 r0; return r1"), debug_info=False)
    assert message == "function #1 f, pc 4: return: r1 may hold an iteration, but needs any value"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda a: a.code(1).bytecode.append(999), "there is no opcode 999"),
        (lambda a: a.code(1).bytecode.pop(), "cut short"),
        (lambda a: setattr(a.code(1), "register_count", 2**30), "more than 262,144 registers"),
        (lambda a: setattr(a.code(1), "parameter_count", 50), "no registers for its parameters"),
        (lambda a: setattr(a.functions[1], "parent", 1), "parent does not come before"),
        (lambda a: setattr(a.functions[1], "kind", "module"), "no known kind"),
        (lambda a: setattr(a.functions[1], "is_derived", True), "only a constructor"),
        (lambda a: setattr(a.functions[1], "end", 1000), "outside the source"),
        (lambda a: setattr(a.code(1).debug.position(0), "start", 0), "span lies outside the function"),
        (lambda a: a.code(1).debug.positions.clear(), "for other instructions"),
        (lambda a: setattr(a.code(1).debug.scopes[0].variables[0], "index", 99), "a variable in its debugInfo"),
        (lambda a: a.module.local_exports.update(g=7), "has no slot"),
        (lambda a: a.module.indirect_exports.update(g=ImportedName(0, "g", 0)), "from no module"),
        (lambda a: setattr(a, "module", None), "has an interface"),
    ],
)
def test_spoilt_tables_are_refused(spoil, cause):
    artifact = compiled("export function f(x) { return x }", Goal.MODULE)
    verify(artifact)
    spoil(artifact)
    assert cause in refusal(artifact)


def test_code_that_would_take_quadratic_time_is_refused():
    size = 3000
    shifts = "".join(f"move r{index + 1} r{index}; " for index in reversed(range(1, size)))
    artifact = forged(f"top: {shifts} load_const r1 empty; jump top")
    artifact.code(1).register_count = size + 1
    assert "too intricate" in refusal(artifact, debug_info=False)
