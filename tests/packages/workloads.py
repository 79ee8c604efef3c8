"""Real work for real npm packages, for tests and benchmarks. Each program in `programs` prints what it has made."""

import json
from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs"
NODE_MODULES = Path(__file__).parents[1] / "node_modules"
OCTANE = NODE_MODULES / "benchmark-octane/lib/octane"

# The build of each package that is one file and needs no module loader
LIBRARIES = {
    "acorn": "acorn/dist/acorn.js",
    "js-yaml": "js-yaml/dist/js-yaml.cjs.js",
    "lodash": "lodash/lodash.js",
    "marked": "marked/lib/marked.umd.js",
    "moment": "moment/moment.js",
    "mustache": "mustache/mustache.js",
}
# What a program reads, if it does not make up its own input
INPUTS = {
    "acorn": ["acorn/dist/acorn.js"],
    "marked": ["mustache/README.md", "acorn/README.md", "moment/CHANGELOG.md", "zod/README.md"],
}


def command_line(name):
    """The words after `node` or `glassjs run`."""
    return [str(PROGRAMS / f"{name}.js"), *(str(NODE_MODULES / path) for path in INPUTS.get(name, ()))]


def classic_script(name):
    """The package, the program and its input as one script for a bare engine. Its value is the output."""
    files = {path: (NODE_MODULES / path).read_text("utf-8") for path in INPUTS.get(name, ())}
    return f"""(function () {{
      const module = {{ exports: {{}} }}, files = {json.dumps(files)}, lines = [];
      (function (module, exports) {{ {(NODE_MODULES / LIBRARIES[name]).read_text("utf-8")}
      }}).call(module.exports, module, module.exports);
      (function (require, process, console) {{ {(PROGRAMS / f"{name}.js").read_text("utf-8")}
      }})(
        (name) => name === "node:fs" ? {{ readFileSync: (path) => files[path] }} : module.exports,
        {{ argv: ["", "", ...{json.dumps([*files])}] }},
        {{ log: (line) => lines.push(line + "\\n") }},
      );
      return lines.join("");
    }})()"""
