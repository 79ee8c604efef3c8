"""The translation of a function that has not run, as `glassjs dis --stage python` shows it."""

from __future__ import annotations

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.runtime.agent import Agent
from glassjs.runtime.host import Host
from glassjs.runtime.realm import Realm
from glassjs.vm.closures import LoadedProgram
from glassjs.vm.decoder import decode
from glassjs.vm.translator.flow import Flow
from glassjs.vm.translator.functions import translate
from glassjs.vm.translator.namespace import Namespace
from glassjs.vm.translator.profile import Profile
from glassjs.vm.translator.structure import Untranslatable
from glassjs.vm.translator.writer import CALL, CONSTRUCT, RESUME


def listing(artifact: ProgramArtifact, index: int) -> str:
    with Agent(Host()) as agent:
        agent.translate_after = 0
        template = LoadedProgram(artifact, Realm(agent)).template(index)
        decode(template)
        profile = Profile(template, Flow(template.code))
        entries = [(CONSTRUCT if template.info.kind == "constructor" else CALL, 0)]
        entries += [(RESUME, pc) for pc in template.pauses]
        try:
            return "\n".join(translate(profile, Namespace(template.realm), *entry, False).source for entry in entries)
        except RecursionError:
            return "# This function stays in the interpreter: it is nested too deeply\n"
        except Untranslatable as reason:
            return f"# This function stays in the interpreter: {reason}\n"
