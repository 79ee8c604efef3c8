import pickle

import pytest

import glassjs


def error_of(action, *arguments, **named):
    with pytest.raises(glassjs.JSError) as caught:
        action(*arguments, **named)
    return caught.value


def fail(*_):
    raise KeyError("sku")


def test_a_throw_has_its_place_and_stack():
    source = "function check(user) {\n  return user.name.length;\n}\ncheck({});"
    error = error_of(glassjs.Context().eval, source, filename="rules.js")
    assert (error.name, error.message) == ("TypeError", "Cannot read properties of undefined (reading 'length')")
    assert (error.filename, error.line, error.column) == ("rules.js", 2, 20)
    assert error.excerpt == "  return user.name.length;\n                   ^"
    assert error.stack.splitlines()[1:] == ["    at check (rules.js:2:20)", "    at rules.js:4:1"]
    assert error.value["message"] == error.message
    assert all(part in str(error) for part in (error.message, error.excerpt, "rules.js:4:1"))
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize("compile_or_run", [glassjs.compile, glassjs.Context().eval])
def test_a_syntax_error_has_its_place(compile_or_run):
    error = error_of(compile_or_run, "\ufefflet a;\r\nlet b = ;", filename="bad.js")
    assert (error.name, error.filename, error.line, error.column) == ("SyntaxError", "bad.js", 2, 9)
    assert error.excerpt == "let b = ;\n        ^"


@pytest.mark.parametrize(
    ("source", "name", "message", "value"),
    [
        ("throw 'plain'", "", "plain", "plain"),
        ("throw { code: 7 }", "", "{ code: 7 }", {"code": 7}),
        ("throw null", "", "null", None),
        ("throw new (class extends Error { get name() { return 'Mine' } })('😀')", "Mine", "😀", None),
        ("function f() { f() } f()", "RangeError", "Maximum call stack size exceeded", None),
    ],
)
def test_anything_can_be_thrown(source, name, message, value):
    error = error_of(glassjs.Context().eval, source)
    value = {"name": name, "message": message} if name else value
    assert (error.name, error.message, error.value, error.line) == (name, message, value, 1)


def test_an_error_that_resists_being_read_still_arrives():
    source = "throw new Proxy({}, { get() { throw 1 }, ownKeys() { throw 2 } })"
    assert error_of(glassjs.Context().eval, source).line == 1


def test_printing_an_error_sends_no_control_characters():
    error = error_of(glassjs.Context().eval, r"throw new Error('\x1b[2J\ud800' + 'x'.repeat(1e6))")
    assert "\x1b" not in str(error) and len(str(error).encode()) < 20_000


def test_a_python_exception_is_an_error_in_javascript():
    catch = glassjs.Context().eval(
        "(f) => { try { f() } catch (e) { return [e instanceof Error, e.name, e.message] } }"
    )
    assert catch(fail) == [True, "KeyError", "'sku'"]
    assert catch(object)[:2] == [True, "TypeError"]


@pytest.mark.parametrize("body", ["f()", "try { f() } catch (cause) { throw new Error('wrapped', { cause }) }"])
def test_a_python_exception_comes_back_as_the_cause(body):
    error = error_of(glassjs.Context().eval(f"(f) => {{ {body} }}", filename="call.js"), fail)
    assert isinstance(error.__cause__, KeyError) and error.filename == "call.js"


def test_a_throw_that_passes_through_python_is_the_same_value():
    source = "(call) => { const mine = {}; try { call(() => { throw mine }) } catch (e) { return e === mine } }"
    assert glassjs.Context().eval(source)(lambda function: function()) is True


def test_a_throw_from_another_context_is_a_new_error():
    thrower = glassjs.Context().eval("() => { throw Object.assign(new RangeError('far'), { secret: 1 }) }")
    catch = glassjs.Context().eval("(f) => { try { f() } catch (e) { return [e instanceof RangeError, e.secret] } }")
    assert catch(thrower) == [True, None]


@pytest.mark.parametrize("ending", [KeyboardInterrupt, SystemExit])
def test_python_s_own_endings_cannot_be_caught(ending):
    def end():
        raise ending

    ctx = glassjs.Context()
    ctx.globals["end"] = end
    with pytest.raises(ending):
        ctx.eval("var ran; queueMicrotask(() => ran = 'job'); try { end() } finally { ran = 'finally' }")
    assert ctx.eval("ran") is None


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({"timeout": 0}, ValueError),
        ({"timeout": float("nan")}, ValueError),
        ({"memory_limit": "64M"}, TypeError),
        ({"instruction_limit": -1}, ValueError),
        ({"console": 1}, TypeError),
        ({"modules": 1}, TypeError),
        ({"modules": "no such folder"}, NotADirectoryError),
    ],
)
def test_a_bad_option_is_named(options, kind):
    with pytest.raises(kind, match=next(iter(options))):
        glassjs.Context(**options)


@pytest.mark.parametrize(
    ("thrower", "calls"),
    [
        ("throw 1", ["a", "b", "c"]),
        ("null.x", ["a", "b", "c"]),
        ("const e = new Error(); delete e.stack; throw e", ["a", "b", "c"]),
        ("const e = new Error(); e.stack = 0; [1].map(() => { throw e })", ["a", "b", "c"]),
        ("return new Promise(function run() { throw 1 })", ["run", "a", "b", "c"]),
    ],
)
def test_the_stack_is_the_same_with_limits_and_in_both_tiers(thrower, calls):
    source = f"""
        function a() {{ {thrower} }}
        function b() {{ return a() }}
        function c() {{ for (let i = 0; i < 600; i++) try {{ b().catch(() => {{}}) }} catch {{}} return b() }}
        c()"""
    stacks = set()
    for options in {}, {"timeout": 60}, {"translate": False}, {"translate": False, "timeout": 60}:
        with pytest.raises(glassjs.JSError) as caught:
            glassjs.Context(console=lambda *_: None, **options).eval(source).wait()
        stacks.add(caught.value.stack)
    (stack,) = stacks
    assert [line.split()[1] for line in stack.splitlines()[1:-1]] == calls


@pytest.mark.parametrize("limits", [{}, {"timeout": 100}])
def test_a_hot_function_throws_and_leaves_jobs_as_a_cold_one_does(limits):
    ctx = glassjs.Context(**limits)
    source = "var jobs = 0;\n(function check(n) {\n  Promise.resolve().then(() => jobs++);\n  if (n % 2) throw n;\n})"
    check = ctx.eval(source, "check.js")
    for number in range(0, 800, 2):
        check(number)
        with pytest.raises(glassjs.JSError) as caught:
            check(number + 1)
        assert (caught.value.value, caught.value.filename, caught.value.line) == (number + 1, "check.js", 4)
        assert ctx.globals["jobs"] == number + 2
