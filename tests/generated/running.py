"""Running a script on a bare realm that has only `console.log`."""

import json
import subprocess

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.cache.programs import load_source
from glassjs.compiler.pipeline import Compilation
from glassjs.runtime.agent import Agent
from glassjs.runtime.conversions import to_string
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.host import Host
from glassjs.runtime.jobs import DrainJobs
from glassjs.runtime.realm import Realm
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.vm.interpreter.loop import run
from glassjs.vm.scripts import start_script

_NODE_DRIVER = """
const vm = require("vm"), scripts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(scripts.map((script) => {
  const lines = [];
  vm.runInNewContext(script, {console: {log: (line) => lines.push(String(line))}}, {microtaskMode: "afterEvaluate"});
  return lines;
})));
"""


def run_in_glassjs(script, *, optimised=True, jit_threshold=None, cache=None):
    lines = []
    with Agent(Host()) as agent:
        agent.jit_threshold, agent.host.cache = jit_threshold, cache
        realm = Realm(agent, STANDARD_LIBRARY)
        log = NativeFunction(realm, lambda fn, this, line=None, *_: lines.append(to_string(line)))
        realm.global_object.set("console", realm.new_object({"log": log}))
        source = Source(script)
        artifact = (
            load_source(cache, source, Goal.SCRIPT) if cache else Compilation(source, optimised=optimised).checked()
        )
        run(agent, start_script(realm, artifact))
        run(agent, DrainJobs(agent))
    return lines


def run_in_node(scripts):
    done = subprocess.run(["node", "-e", _NODE_DRIVER], input=json.dumps(scripts), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
