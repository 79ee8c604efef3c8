"""Inlining of an array method together with its callback, as one Python loop.

The callback must have no side effect at all. Then neither has the loop, and a failure at any element, a hole included,
is a bailout to before the call of the method.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from glassjs.vm.closures import LoadedFunction
from glassjs.vm.jit.rules.conditions import truth
from glassjs.vm.jit.rules.properties import array_of, holder
from glassjs.vm.jit.rules.species import guard_plain_species, original_species
from glassjs.vm.jit.type_feedback import TypeFeedback
from glassjs.vm.jit.type_inference import A_BOOL, A_LENGTH, ANYTHING, ARRAY, OTHER, Expr, StaticType
from glassjs.vm.jit.writer import Writer

if TYPE_CHECKING:
    from glassjs.vm.jit.inlining import InlineWriter


class ArrayMethod(NamedTuple):
    start: str | None  # the first value of `total`; None if that is the second argument
    step: str  # what is done with the callback's `result`, whose truth is `holds`
    type: StaticType | None  # of `total` at the end; None for the list of a new array


_METHODS = {
    "map": ArrayMethod("[]", "{total}.append({result})", None),
    "filter": ArrayMethod("[]", "if {holds}: {total}.append({item})", None),
    "some": ArrayMethod("False", "if {holds}: {total} = True; break", A_BOOL),
    "every": ArrayMethod("True", "if not {holds}: {total} = False; break", A_BOOL),
    "find": ArrayMethod("None", "if {holds}: {total} = {item}; break", ANYTHING),
    "findIndex": ArrayMethod("-1", "if {holds}: {total} = {index}; break", A_LENGTH._replace(low=-1)),
    "reduce": ArrayMethod(None, "{total} = {result}", ANYTHING),
}


def array_method(w: Writer, feedback: TypeFeedback, argument_count: int) -> ArrayMethod | None:
    """The method that a site has called, if it had only one callback and can be inlined."""
    if type(feedback.callback) is not LoadedFunction or len(feedback.callees) > 1:
        return None
    (loaded,) = feedback.callees
    method = _METHODS.get(loaded.info.name)
    if method is None or w.realm.builtin("Array.prototype", loaded.info.name).loaded is not loaded:
        return None
    if method.type is None and original_species(w) is None:
        return None
    return method if argument_count == (2 if method.start is None else 1) else None


def write_loop(
    w: InlineWriter, method: ArrayMethod, loaded: LoadedFunction, callee: Expr, this: Expr, arguments: list[Expr]
) -> Expr:
    """`w` is the writer of the callback, and `loaded` the method's function."""
    w.emit(f"assert {holder(w, callee)}.loaded is {w.name(loaded, 'loaded')}")
    array = w.expect(this, ARRAY)
    w.guard_callee(arguments[0])
    if method.type is None:
        guard_plain_species(w, array)
    total = w.store(method.start or arguments[1].text)
    item, index = w.local(w.temporary()), w.learn(w.local(w.temporary()), A_LENGTH)
    incoming = [item, index, array] if method.start else [total, item, index, array]
    is_indexed = "{index}" in method.step or w.flow.blocks[0].live >> incoming.index(index) + 1 & 1
    with w.block(
        f"for {index}, {item} in enumerate({array}.items):" if is_indexed else f"for {item} in {array}.items:"
    ):
        w.emit(f"assert {item} is not EMPTY")
        hole_check = len(w.texts) - 1
        result = w.write_call(w.constant(None), incoming)
        if item.text in w.types and not w.types[item.text].kinds & OTHER:  # the callback's own guards refuse a hole
            del w.texts[hole_check]
        w.emit(method.step.format(total=total, item=item, index=index, result=result, holds=truth(w, result)))
    return array_of(w, total.text) if method.type is None else w.learn(total, method.type)
