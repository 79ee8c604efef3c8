"""A file of test262 as a check of the write barrier: undoing must equal snapshots, and the file must pass again."""

from tests.conformance.case import Case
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
