"""Each of Node's modules loads with each of its functions. What is missing says so when it is called."""

from tests.host.running import run_code, run_node

LIST_FUNCTIONS = """
const names = [...require("module").builtinModules.filter((name) => name[0] !== "_"), "test", "test/reporters"];
const functionsOf = (exports) =>
  Object.keys(exports).filter((key) => key[0] !== "_" && typeof exports[key] === "function");
console.log(JSON.stringify(names.map((name) => [name, functionsOf(require(`node:${name}`))])));
"""


def test_each_function_of_node_is_there():
    listed = run_node("--no-warnings", "-e", LIST_FUNCTIONS).stdout
    result = run_code(f"""
        for (const [name, functions] of {listed}) {{
          const exports = require(`node:${{name}}`);
          for (const key of functions) if (typeof exports[key] !== "function") console.log(name, key);
        }}
        console.log("checked");""")
    assert (result.stdout, result.stderr) == ("zlib createBrotliCompress\nzlib createBrotliDecompress\nchecked\n", "")


def test_a_package_that_probes_for_brotli_finds_none_and_one_that_imports_it_loads():
    result = run_code("""
        import zlib, { createBrotliCompress } from "zlib";
        console.log("createBrotliCompress" in zlib);
        try { createBrotliCompress(); } catch (error) { console.log(error.message); }""")
    assert result.stdout == "false\nglassjs does not support createBrotliCompress of the module 'node:zlib'\n"


def test_tls_over_any_stream_is_refused_only_when_it_is_used():
    result = run_code("""
        const make = () => new (require("tls").TLSSocket)(new (require("stream").PassThrough)());
        console.log(typeof make()._handle._parentWrap.constructor);
        for (const use of [(tls) => tls.write("a"), (tls) => tls.resume(), (tls) => tls.on("secure", Object)])
          use(make().on("error", (error) => console.log(error.message)));""")
    assert result.stdout == "function\n" + "glassjs does not support TLS over a stream other than a net.Socket\n" * 3


def test_what_is_missing_can_be_imported_and_names_itself_when_called():
    result = run_code("""
        const { Socket, createSocket } = require("dgram");
        class Mine extends Socket {}
        for (const action of [() => createSocket("udp4"), () => new Mine()]) {
          try { action(); } catch (error) { console.log(error.message); }
        }""")
    assert result.stdout.splitlines() == [
        "glassjs does not support createSocket of the module 'node:dgram'",
        "glassjs does not support Socket of the module 'node:dgram'",
    ]


def test_a_program_cannot_reach_the_bindings_or_the_internal_modules():
    code = """for (const name of ["binding/loop", "node:binding/loop", "node:internal/abort", "node:../x"]) {
        try { require(name); } catch (error) { console.log(error.code); } }"""
    assert run_code(code).stdout == run_node("-e", code).stdout


def test_modules_use_the_original_globals():
    code = """const { log } = console; Promise = Object = Symbol = setTimeout = undefined;
        const events = require("events"), emitter = new events();
        events.once(emitter, "x").then(log); emitter.emit("x", 1);"""
    assert run_code(code).stdout == "[ 1 ]\n"
