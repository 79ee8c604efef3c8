"""Work that naive engines do in quadratic time, at one size and at ten times that."""

import gc

from glassjs import Context, compile
from tests.benchmarks.measuring import check_equal, cpu_time, duration, print_table, ratio

# Each is the body of a function of `n`, and returns `n`.
PROGRAMS = {
    "`s += x`": (100_000, 'let s = ""; for (let i = 0; i < n; i++) s += "xy"; return s.lastIndexOf("y") + 1 >> 1;'),
    "`push`": (100_000, "const a = []; for (let i = 0; i < n; i++) a.push(i); return a.length;"),
    "`shift`": (50_000, "const a = Array(n).fill(1); let sum = 0; while (a.length) sum += a.shift(); return sum;"),
    "Map insertion and deletion": (
        30_000,
        """const map = new Map(); let gone = 0;
        for (let i = 0; i < n; i++) map.set(i, i);
        while (map.size) gone += map.delete(map.keys().next().value);
        return gone;""",
    ),
    "Sticky-regex tokenizer": (
        20_000,
        r"""const text = "let x=1; ".repeat(n / 5), token = /\s*(?:\w+|[=;])/y; let count = 0;
        while (token.exec(text)) count++;
        return count;""",
    ),
}
FUNCTIONS = 300


def running(name, body, size):
    timing = cpu_time(lambda: Context().eval(f"(function (n) {{ {body} }})({size})"))
    check_equal(name, timing.result, size)
    return timing.seconds


def compiling(size):
    source = "".join(f"function f{i}(a) {{ for (const b of a) if (b > {i}) return {{b, a}}; }}\n" for i in range(size))
    timing = cpu_time(lambda: len(compile(source).all_code()))
    check_equal("compiling", timing.result, size + 1)
    return timing.seconds


def row(name, size, small, large):
    return name, f"{size:,}", duration(small), duration(large), ratio(large / small)


def main():
    rows = [
        row(name, size, running(name, body, size), running(name, body, 10 * size))
        for name, (size, body) in PROGRAMS.items()
    ]
    rows.append(row("Compiling functions", FUNCTIONS, compiling(FUNCTIONS), compiling(10 * FUNCTIONS)))
    gc.disable()  # the smaller run ends before its first full pass
    rows.append(row("Compiling, Python's collector off", FUNCTIONS, compiling(FUNCTIONS), compiling(10 * FUNCTIONS)))
    print_table("Ten times the work", ("Work", "n", "Time for n", "Time for 10 n", "Ratio"), rows)
