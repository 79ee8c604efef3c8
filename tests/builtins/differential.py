"""Apply one JavaScript function to many cases, here and in Node. Cases and results travel as JSON."""

import json
import subprocess

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.compiler.pipeline import Compilation
from glassjs.runtime.agent import Agent
from glassjs.runtime.conversions import to_string
from glassjs.runtime.host import Host
from glassjs.runtime.realm import Realm
from glassjs.syntax.source import Source
from glassjs.text import from_units
from glassjs.vm.interpreter.loop import run
from glassjs.vm.scripts import start_script


def program(function, cases):
    return f"JSON.stringify(JSON.parse({json.dumps(json.dumps(cases))}).map({function}))"


def in_glassjs(function, cases):
    with Agent(Host()) as agent:
        script = Compilation(Source(program(function, cases))).checked()
        return json.loads(from_units(to_string(run(agent, start_script(Realm(agent, STANDARD_LIBRARY), script)))))


def in_node(function, cases):
    return json.loads(subprocess.check_output(["node", "-p"], input=program(function, cases).encode()))


def differences(function, cases):
    """Each case on which the two disagree, with our result and Node's."""
    results = zip(cases, in_glassjs(function, cases), in_node(function, cases), strict=True)
    return [(case, ours, theirs) for case, ours, theirs in results if ours != theirs]
