"""A client that talks to the real `glassjs-dap` over stdio, and holds every message to the protocol's schema."""

import json
import queue
import re
import subprocess
import sys
import threading
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from jsonschema import Draft4Validator

TIMEOUT = 120
_PLUMBING = {"exports", "require", "module", "__filename", "__dirname", "this"}


@cache
def _definitions():
    [schema] = Path(find_spec("debugpy").origin).parent.rglob("debugProtocol.json")
    return json.loads(schema.read_text(encoding="utf-8"))["definitions"]


@cache
def _validator(name):
    return Draft4Validator({"$ref": f"#/definitions/{name}", "definitions": _definitions()})


def validate(message):
    if message["type"] == "event":
        name = "Event" if "/" in message["event"] else message["event"][0].upper() + message["event"][1:] + "Event"
    elif message["type"] == "request":
        name = message["command"][0].upper() + message["command"][1:] + "Request"
    elif not message["success"]:
        name, error = "ErrorResponse", message["body"]["error"]
        assert error["format"].format(**error.get("variables", {})) == message["message"]
    else:
        name = (
            "Response"
            if "/" in message["command"]
            else message["command"][0].upper() + message["command"][1:] + "Response"
        )
    _validator(name).validate(message)


def line_of(path, marker):
    """The number of the line that ends in the comment `// @marker`."""
    lines = Path(path).read_text(encoding="utf-8").split("\n")
    [number] = [number for number, line in enumerate(lines, 1) if re.search(rf"//.*@{marker}\b", line)]
    return number


class Client:
    def __init__(self, folder, validates=True):
        self.folder = Path(folder)
        self.program = None
        self.log = []  # every message, in order
        self.faults = []  # the messages that tell of an internal error, whether or not a test waits for them
        self.validates = validates
        self._errors = self.folder / "adapter.stderr"
        command = [sys.executable, "-m", "glassjs_dap"]
        with self._errors.open("wb") as errors:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors)
        self._incoming = queue.Queue()
        self._unclaimed = []
        self._seq = 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            body = self.process.stdout.read(int(header.split(b":")[1]))
            if re.search(rb"(?i)internal error", body):
                self.faults.append(body)
            self._incoming.put(json.loads(body))
        self._incoming.put(None)

    def close(self):
        """The adapter must go when its client does, and must have had nothing to say on stderr."""
        self.process.stdin.close()
        try:
            assert self.process.wait(TIMEOUT) == 0
        finally:
            self.process.kill()
        self._reader.join(TIMEOUT)
        assert (self._errors.read_text(), self.faults) == ("", [])

    # Messages

    def send_bytes(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def send(self, command, **arguments):
        self._seq += 1
        message = {"seq": self._seq, "type": "request", "command": command, "arguments": arguments}
        self.send_bytes(json.dumps(message).encode())
        return self._seq

    def wait(self, matches):
        """The first message that matches and has not been claimed."""
        found = next(filter(matches, self._unclaimed), None)
        while found is None:
            message = self._incoming.get(timeout=TIMEOUT)
            assert message is not None, "the adapter has exited"
            if self.validates:
                validate(message)
            assert not self.faults, self.faults
            self.log.append(message)
            self._unclaimed.append(message)
            found = message if matches(message) else None
        self._unclaimed.remove(found)
        return found

    def response(self, seq):
        return self.wait(lambda message: message.get("request_seq") == seq)

    def event(self, *names):
        return self.wait(lambda message: message.get("event") in names)

    def ask(self, command, **arguments):
        response = self.response(self.send(command, **arguments))
        assert response["success"], response["message"]
        return response.get("body")

    def refusal(self, command, **arguments):
        response = self.response(self.send(command, **arguments))
        assert not response["success"], response
        return response["message"]

    def output(self, category="stdout"):
        bodies = [message["body"] for message in self.log if message.get("event") == "output"]
        return "".join(body["output"] for body in bodies if body["category"] == category)

    # Starting

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def launch(self, text, name="main.js", **options):
        """Up to, and without, `configurationDone`."""
        self.program = self.write(name, text)
        self.ask("initialize", adapterID="glassjs", supportsProgressReporting=True)
        self.event("initialized")
        self.ask("launch", **{"program": str(self.program), "cwd": str(self.folder), **options})

    def break_at(self, *markers, path=None, **options):
        path = path or self.program
        breakpoints = [{"line": line_of(path, marker), **options} for marker in markers]
        return self.ask("setBreakpoints", source={"path": str(path)}, breakpoints=breakpoints)["breakpoints"]

    def start(self):
        self.ask("configurationDone")
        return self.stopped()

    def run_to(self, text, *markers, filters=(), **options):
        self.launch(text, **options)
        self.break_at(*markers)
        self.ask("setExceptionBreakpoints", filters=list(filters))
        return self.start()

    # Moving

    def stopped(self):
        message = self.event("stopped", "exited")
        assert message["event"] == "stopped", f"the program has ended: {self.output()}{self.output('stderr')}"
        return message["body"]

    def move(self, command, **arguments):
        self.ask(command, threadId=1, **arguments)
        return self.stopped()

    def walk(self, *commands):
        """The marker of the line after each command."""
        return [self.move(command) and self.marker() for command in commands]

    def exit_code(self):
        message = self.event("stopped", "exited")
        assert message["event"] == "exited", f"stopped at line {self.top()['line']}: {message['body']}"
        self.event("terminated")
        return message["body"]["exitCode"]

    def finish(self):
        self.ask("continue", threadId=1)
        return self.exit_code()

    # Looking

    def stack(self):
        return self.ask("stackTrace", threadId=1)["stackFrames"]

    def top(self):
        return self.ask("stackTrace", threadId=1, levels=1)["stackFrames"][0]

    def marker(self, frame=None):
        """That of the frame's line; or the line itself, if it has none."""
        frame = frame or self.top()
        line = Path(frame["source"]["path"]).read_text(encoding="utf-8").split("\n")[frame["line"] - 1]
        found = re.search(r"// @(\w+)", line)
        return found[1] if found else line.strip()

    def scopes(self, depth=0):
        return self.ask("scopes", frameId=self.stack()[depth]["id"])["scopes"]

    def handle(self, scope, depth=0):
        return next(each for each in self.scopes(depth) if each["name"] == scope)["variablesReference"]

    def members(self, handle, **options):
        return {each["name"]: each for each in self.ask("variables", variablesReference=handle, **options)["variables"]}

    def values(self, handle, **options):
        return {name: each["value"] for name, each in self.members(handle, **options).items()}

    def scope(self, name, depth=0):
        return self.values(self.handle(name, depth))

    def locals(self, depth=0):
        """Of the blocks and the function, without what every CommonJS file has."""
        scopes = [each for each in self.scopes(depth) if each.get("presentationHint") == "locals"]
        merged = {name: text for each in scopes[::-1] for name, text in self.values(each["variablesReference"]).items()}
        return {name: text for name, text in merged.items() if name not in _PLUMBING}

    def result(self, expression, context="repl", depth=0, **options):
        frame_id = self.stack()[depth]["id"]
        return self.ask("evaluate", expression=expression, frameId=frame_id, context=context, **options)

    def evaluate(self, expression, context="repl", depth=0):
        return self.result(expression, context, depth)["result"]

    def failure_of(self, expression, context="repl"):
        return self.refusal("evaluate", expression=expression, frameId=self.top()["id"], context=context)

    def watch(self, handle, name, **options):
        data_id = self.ask("dataBreakpointInfo", variablesReference=handle, name=name)["dataId"]
        [set_one] = self.ask("setDataBreakpoints", breakpoints=[{"dataId": data_id, **options}])["breakpoints"]
        assert set_one["verified"]
        return set_one
