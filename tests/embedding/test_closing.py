import gc
import weakref

import pytest

import glassjs


def test_a_closed_context_and_its_views_refuse_every_use():
    with glassjs.Context() as ctx:
        function, data = ctx.eval("setTimeout(() => {}, 1e9); [() => 1, { a: 1 }]")
    for use in function, lambda: data["a"], lambda: ctx.eval("1"), ctx.run_loop, ctx.__enter__:
        with pytest.raises(RuntimeError, match="is closed"):
            use()
    ctx.close()


def test_closing_frees_what_the_program_held():
    with glassjs.Context(timeout=60) as ctx:
        source = "var a = {}; const b = Array.prototype.b = a; let f = () => b; for (let i = 0; i < 999; i++) f(); a"
        held = weakref.ref(ctx.eval(source)._target)
    gc.collect()
    assert held() is None


def test_a_callback_cannot_close_its_context():
    ctx = glassjs.Context()
    with pytest.raises(glassjs.JSError, match="cannot be closed"):
        ctx.eval("(f) => f()")(ctx.close)
    assert ctx.eval("1") == 1
