"""A real Python program that embeds JavaScript, and a client that talks to it over a socket."""

import queue
import socket
import subprocess
import sys
import textwrap
import threading
from types import SimpleNamespace

from tests.dap.client import TIMEOUT, Client

PRELUDE = """
import signal, sys, glassjs, glassjs_dap

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job is born ignoring it

def listen(context):
    listener = glassjs_dap.listen(context)
    print(listener.port, listener.token)
    return listener
"""


class SocketClient(Client):
    def __init__(self, folder, port, validates=True):
        self.folder, self.program, self.log, self.validates = folder, None, [], validates
        self._incoming, self._unclaimed, self._seq, self.faults = queue.Queue(), [], 0, []
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.process = SimpleNamespace(stdin=self.socket.makefile("wb"), stdout=self.socket.makefile("rb"))
        threading.Thread(target=self._read, daemon=True).start()

    def close(self):
        """As a client that dies: with no `disconnect`."""
        self.socket.shutdown(socket.SHUT_RDWR)
        assert not self.faults

    def wait_until_dropped(self):
        while self._incoming.get(timeout=TIMEOUT) is not None:
            pass


class Host:
    """Its program calls `listen(context)`, and may wait for the test with `input()`."""

    def __init__(self, folder, program):
        self.folder = folder
        command = [sys.executable, "-u", "-c", PRELUDE + textwrap.dedent(program)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(command, cwd=folder, text=True, **pipes)
        port, self.token = self.line().split()
        self.port = int(port)

    def line(self):
        return self.process.stdout.readline().strip() or self.process.stderr.read()

    def go_on(self):
        self.process.stdin.write("\n")
        self.process.stdin.flush()

    def finish(self):
        """The rest of its output."""
        self.process.stdin.close()
        output = self.process.stdout.read()
        assert (self.process.wait(TIMEOUT), self.process.stderr.read()) == (0, "")
        return output.split("\n")[:-1]

    def connect(self):
        client = SocketClient(self.folder, self.port)
        client.capabilities = client.ask("initialize", adapterID="glassjs")
        return client

    def attach(self, **options):
        client = self.connect()
        client.ask("attach", port=self.port, token=self.token, **options)
        client.event("initialized")
        return client
