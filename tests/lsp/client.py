"""A small LSP client that talks to a real server over stdio. It shares no code with the server."""

import json
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager

PATIENCE = 120
MARKDOWN = {"textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]}}}
INTERNAL_ERROR = -32603


def is_fault(message):
    is_logged = message.get("method") in ("window/logMessage", "window/showMessage")
    text = message["params"]["message"].lower() if is_logged else ""
    return message.get("error", {}).get("code") == INTERNAL_ERROR or "a fault in glassjs" in text or "traceback" in text


class Client:
    def __init__(self, command=(sys.executable, "-m", "glassjs_lsp")):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(command, bufsize=32768, **pipes)
        self.inbox = queue.Queue()
        self.unclaimed = []
        self.versions = {}
        self.last_id = 0
        self.is_holding_back = False
        self.faults = []  # the messages that tell of an internal error, whether or not a test waits for them
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.stdin.close()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        self.reader.join(PATIENCE)
        assert (self.process.stderr.read(), self.faults) == (b"", [])

    def _read(self):
        length = 0
        for line in self.process.stdout:
            if line.startswith(b"Content-Length:"):
                length = int(line.split()[1])
            elif line == b"\r\n":
                message = json.loads(self.process.stdout.read(length))
                if is_fault(message):
                    self.faults.append(message)
                self.inbox.put(message)
        self.inbox.put(None)

    def send_bytes(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        if not self.is_holding_back:
            self.process.stdin.flush()

    @contextmanager
    def all_at_once(self):
        """A few small messages reach the server together, however this process is scheduled."""
        self.is_holding_back = True
        yield
        self.is_holding_back = False
        self.process.stdin.flush()

    def send(self, **message):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def notify(self, method, params=None):
        self.send(method=method, params=params)

    def start(self, method, params=None):
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        return self.last_id

    def wait_for(self, matches):
        for message in self.unclaimed:
            if matches(message):
                self.unclaimed.remove(message)
                return message
        while True:
            message = self.inbox.get(timeout=PATIENCE)
            assert message is not None, self.process.stderr.read().decode()
            assert not self.faults, self.faults
            if matches(message):
                return message
            self.unclaimed.append(message)

    def response(self, identifier):
        return self.wait_for(lambda message: "method" not in message and message["id"] == identifier)

    def request(self, method, params=None):
        response = self.response(self.start(method, params))
        assert "error" not in response, response
        return response["result"]

    def error(self, method, params=None):
        return self.response(self.start(method, params))["error"]

    def initialize(self, capabilities=MARKDOWN, options=None):
        params = {"processId": None, "rootUri": None, "capabilities": capabilities, "initializationOptions": options}
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})
        return self

    def open(self, text, uri=None, language="javascript"):
        uri = uri or f"untitled:Untitled-{len(self.versions)}"
        self.versions[uri] = self.versions.get(uri, 0) + 1
        item = {"uri": uri, "languageId": language, "version": self.versions[uri], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return uri

    def change(self, uri, text, **extra):
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text, **extra}]})

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def diagnostics(self, uri, version="latest"):
        version = self.versions[uri] if version == "latest" else version

        def matches(message):
            is_published = message.get("method") == "textDocument/publishDiagnostics"
            return is_published and (message["params"]["uri"], message["params"].get("version")) == (uri, version)

        return self.wait_for(matches)["params"]["diagnostics"]

    def ask(self, method, uri, **params):
        return self.request(method, {"textDocument": {"uri": uri}, **params})

    def hover(self, uri, line, character):
        return self.ask("textDocument/hover", uri, position=at(line, character))

    def analyses(self, uri):
        """How many the server's log has reported so far."""
        logged = [each["params"]["message"] for each in self.unclaimed if each.get("method") == "window/logMessage"]
        return sum(message.startswith(f"Analysed {uri},") for message in logged)


def at(line, character):
    return {"line": line, "character": character}


def between(line, character, end_line, end_character):
    return {"start": at(line, character), "end": at(end_line, end_character)}
