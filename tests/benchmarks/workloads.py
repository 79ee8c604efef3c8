"""The programs that the speed benchmarks time, each as one classic script whose value is its output."""

from pathlib import Path

from tests.packages.workloads import OCTANE, classic_script

PROGRAMS = Path(__file__).parent / "programs"
SMALL = sorted(path.stem for path in PROGRAMS.glob("*.js"))
PACKAGES = "acorn", "marked", "js-yaml", "lodash"

# How often each benchmark of a suite runs: mostly an eightieth of Octane's own deterministic counts
OCTANE_RUNS = {
    "richards": [100],
    "deltablue": [60],
    "raytrace": [8],
    "navier-stokes": [15],  # it checks its result in the fifteenth frame
    "crypto": [50, 3],
    "splay": [35],
    "earley-boyer": [32, 3],
}
LARGE_OCTANE_RUNS = {"regexp": [1], "box2d": [1], "pdfjs": [1], "gbemu": [1]}
OCTANE_FILES = {"gbemu": ["gbemu-part1", "gbemu-part2"]}


def small_program(name, folder=""):
    text = (PROGRAMS / folder / f"{name}.js").read_text("utf-8")
    reporting = text.replace("console.log(", "report(")  # not every engine lets a script replace its console
    return f'var output = ""; function report(line) {{ output += line; }}\n{reporting}\noutput;'


def octane_program(name):
    """Each benchmark throws unless its result is right."""
    files = "\n".join((OCTANE / f"{file}.js").read_text("utf-8") for file in ("base", *OCTANE_FILES.get(name, [name])))
    return f"""var performance = {{ now: Date.now }};\n{files}
      BenchmarkSuite.ResetRNG();
      BenchmarkSuite.suites[0].benchmarks.forEach(function (benchmark, index) {{
        benchmark.Setup();
        for (var run = 0; run < {(OCTANE_RUNS | LARGE_OCTANE_RUNS)[name]}[index]; run++) benchmark.run();
        benchmark.TearDown();
      }});
      "passed";"""


def source(name):
    if name in OCTANE_RUNS | LARGE_OCTANE_RUNS:
        return octane_program(name)
    if name in PACKAGES:
        return classic_script(name)
    return small_program(name.removeprefix("modern-"), "modern" if name.startswith("modern-") else "")
