"""npm packages at real work, loading included, beside quickjs-ng and the interpreter alone."""

from tests.benchmarks.engines import in_quickjs, seconds_in_glassjs
from tests.benchmarks.measuring import duration, print_table, ratio
from tests.benchmarks.workloads import PACKAGES
from tests.packages.workloads import classic_script


def measure(name):
    script = classic_script(name)
    peer = in_quickjs(script)
    seconds = seconds_in_glassjs(name, script, peer.result, repeats=2)
    interpreted = seconds_in_glassjs(name, script, peer.result, repeats=2, translate=False)
    return name, duration(peer.seconds), duration(seconds), ratio(seconds / peer.seconds), ratio(seconds / interpreted)


def main():
    header = "Package", "quickjs-ng", "glassjs", "Against quickjs-ng", "Against the interpreter alone"
    print_table("npm packages: CPU time", header, [measure(name) for name in PACKAGES])
