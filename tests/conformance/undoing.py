"""Check the write barrier on test262: undoing a file must equal snapshots, and the file must then pass again.

python -m tests.conformance.undoing SUITE [--every N] [--translate] [PREFIX...]
"""

import argparse
import sys
from fnmatch import fnmatch
from pathlib import Path

from tests.conformance.case import Case
from tests.conformance.test262 import core_files, read_list
from tests.vm.snapshot import Auditor


class UndoneCase(Case):
    def modes(self):
        return super().modes()[:1]

    def _run_test(self, realm, artifact):
        auditor = Auditor(realm.agent, self.text, gap=4, growth=1.4)
        first = super()._run_test(realm, artifact)
        if differences := auditor.undo_all():
            return "undo", "differs", "; ".join(differences[:3])
        realm.agent.host.printed = ""
        return first if first else super()._run_test(realm, artifact)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", type=Path)
    parser.add_argument("prefixes", nargs="*", default=[""])
    parser.add_argument("--every", type=int, default=1, metavar="N", help="run only every Nth file")
    parser.add_argument("--translate", action="store_true", help="translate every function at its first call")
    options = parser.parse_intermixed_args()
    left_out = [*read_list("slow.txt"), *read_list("known_failures.txt")]
    names = core_files(options.suite, tuple(options.prefixes))[:: options.every]
    names = [name for name in names if not any(fnmatch(name, pattern) for pattern in left_out)]
    failures = 0
    for name in names:
        if failure := UndoneCase(options.suite, name, options.translate).failure():
            failures += 1
            print(f"FAIL {name}: {failure}".encode(errors="replace").decode()[:600], flush=True)
    print(f"{len(names) - failures} of {len(names)} were undone exactly")
    return 1 if failures or not names else 0


if __name__ == "__main__":
    sys.exit(main())
