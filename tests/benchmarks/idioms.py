"""One everyday idiom at a time, beside quickjs-ng, to find performance cliffs.

`python -m tests.benchmarks.idioms [WORD...]` runs the idioms whose names contain one of the words.
"""

import gc
import sys

from tests.benchmarks.engines import in_quickjs, seconds_in_glassjs
from tests.benchmarks.idiom_programs import IDIOMS
from tests.benchmarks.measuring import duration, geometric_mean, print_table, ratio

PEER_SECONDS = 0.004  # an idiom is repeated until it takes quickjs-ng this long
CLIFF = 12


def program(name, count):
    setup, step = IDIOMS[name]
    prefix = "async " if "await" in step else ""
    function = f"""({prefix}function (n) {{ let sum = 0; {setup};
        for (let i = 0; i < n; i++) {{ {step}; }}
        outcome = String(sum); }})"""
    return f"var outcome; {function}({count});"


def measure(name):
    gc.freeze()  # or each of the many collections between timings would trace the engine's modules
    count = 500
    while in_quickjs(program(name, count), repeats=1, then="outcome").seconds < PEER_SECONDS:
        count *= 2
    script = program(name, count)
    peer = in_quickjs(script, then="outcome")
    seconds_in_glassjs(name, program(name, 0), "0", repeats=1, then="outcome")  # imports what it needs
    return count, peer.seconds, seconds_in_glassjs(name, script, peer.result, repeats=2, then="outcome")


def main(words=()):
    names = [name for name in IDIOMS if not words or any(word.lower() in name.lower() for word in words)]
    if not names:
        raise SystemExit(f"no idiom's name contains {' or '.join(words)}")
    results = sorted(((name, *measure(name)) for name in names), key=lambda row: row[2] / row[3])
    gc.unfreeze()
    ratios = [ours / peer for _, _, peer, ours in results]
    rows = [(name, duration(peer / n), duration(ours / n), ratio(ours / peer)) for name, n, peer, ours in results]
    rows.append(("Geometric mean", "", "", ratio(geometric_mean(ratios))))
    rows.append((f"Above {CLIFF}×", "", "", f"{sum(each > CLIFF for each in ratios)} of {len(ratios)}"))
    print_table("Idioms: CPU time of one step", ("Idiom", "quickjs-ng", "glassjs", "Ratio"), rows)


if __name__ == "__main__":
    main(sys.argv[1:])
