"""Loading compiled lodash, with all of its code verified, beside compiling all of it."""

import glassjs
from glassjs.bytecode.file.contents import Contents
from glassjs.bytecode.file.writer import write
from glassjs.compiler.goals import compile_file
from glassjs.syntax.source import Source
from tests.benchmarks.measuring import NODE_MODULES, check_equal, cpu_time, duration, print_table, ratio

LODASH = NODE_MODULES / "lodash/lodash.js"


def compile_all():
    artifact = compile_file(Source.read(str(LODASH))).checked()
    artifact.all_code()
    return artifact


def with_debug_info(bundle):
    bundle.entry.all_code()
    return bundle


def main():
    whole, stripped = (write(Contents([compile_all()], {}), strip) for strip in (False, True))
    compiling = cpu_time(compile_all, 5).seconds
    rows = [["Compile every function", f"{LODASH.stat().st_size:,}", duration(compiling), ratio(1)]]
    for title, data, finish in (
        ("Load and verify", whole, lambda bundle: bundle),
        ("Load and verify, stripped", stripped, lambda bundle: bundle),
        ("Load and verify, and read all debugInfo", whole, with_debug_info),
    ):
        seconds, bundle = cpu_time(lambda data=data, finish=finish: finish(glassjs.load(data)), 10)
        check_equal(title, glassjs.Context().run(bundle)["chunk"]([1, 2, 3], 2), [[1, 2], [3]])
        rows.append([title, f"{len(data):,}", duration(seconds), ratio(compiling / seconds)])
        del bundle
    print_table("Compiled lodash", ["Work", "Bytes", "Time", "Faster than compiling"], rows)


if __name__ == "__main__":
    main()
