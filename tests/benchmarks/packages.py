"""npm packages at real work, loading included, beside quickjs-ng and the interpreter alone."""

from tests.benchmarks.engines import in_quickjs, seconds_in_glassjs
from tests.benchmarks.measuring import duration, print_table, ratio
from tests.benchmarks.workloads import PACKAGES
from tests.packages.workloads import classic_script


def measure(name, script):
    peer = in_quickjs(script)
    seconds = seconds_in_glassjs(name, script, peer.result, repeats=2)
    interpreted = seconds_in_glassjs(name, script, peer.result, repeats=2, translate=False)
    return name, duration(peer.seconds), duration(seconds), ratio(seconds / peer.seconds), ratio(seconds / interpreted)


def main():
    header = "Package", "quickjs-ng", "glassjs", "Against quickjs-ng", "Against the interpreter alone"
    scripts = {name: classic_script(name) for name in PACKAGES}
    scripts["marked, five times the input"] = classic_script("marked", copies=5)
    print_table("npm packages: CPU time", header, [measure(*each) for each in scripts.items()])
