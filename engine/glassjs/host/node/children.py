"""Child processes, on the world's side: how one is started with its standard streams, waited for and ended."""

from __future__ import annotations

import codecs
import errno
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, Any

from glassjs.host.node.environment import inherited_with
from glassjs.host.node.executable import executable_path, own_command
from glassjs.host.node.pipes import End, FileEnd, receive

if sys.platform == "win32":
    import _winapi
    import ctypes
    import msvcrt

if TYPE_CHECKING:
    from glassjs.host.node.host import NodeHost

DRAIN_SECONDS = 1.0  # for output after a child's end: a grandchild may hold the pipe open for ever


def hand_over_forwarding(host: NodeHost) -> None:
    """The process is about to end. A child that outlives it keeps its output, which `cat` passes on from now."""
    for source, number in [*host.forwarded.items()] if os.name == "posix" else ():
        with suppress(OSError):
            actions = [(os.POSIX_SPAWN_DUP2, source, 0), (os.POSIX_SPAWN_DUP2, number, 1)]
            os.posix_spawn("/bin/cat", ["cat"], {}, file_actions=actions)


def _is_output_merged() -> bool:
    """Windows cannot tell two pipes apart."""
    return os.name == "posix" and os.path.sameopenfile(1, 2)


def start_thread(work: Callable[[], object]) -> Thread:
    thread = Thread(target=work, name="glassjs child", daemon=True)
    thread.start()
    return thread


class Child:
    """The options are those that `lib/internal/child_process/options.js` has checked.

    An item of `stdio` is "pipe", "ipc", "ignore" or a descriptor of the program's. `ends` has our end of each pipe.
    """

    def __init__(self, host: NodeHost, options: dict[str, Any], stdio: Sequence[str | int]) -> None:
        self._host = host
        self._forwarders: list[Thread] = []
        self._forwarding: int | None = None  # the child's end of the last such pipe
        self._is_detached = options["detached"]
        self._signal_sent: int | None = None
        self.ends: dict[int, End] = {}
        self.channel: tuple[FileEnd, FileEnd] | None = None  # on Windows, in place of an end: to read and to write
        self._channel_descriptors: list[int] = []  # for the child
        self._job: int | None = None
        with ExitStack() as ours, ExitStack() as theirs:
            descriptors = [self._connect(index, kind, ours, theirs) for index, kind in enumerate(stdio)]
            channel = self._channel_descriptors or ([stdio.index("ipc")] if "ipc" in stdio else [])
            self._process = _start(options, descriptors, channel, has_own_group=not host.owns_process)
            ours.pop_all()
        self.pid = self._process.pid
        if not host.owns_process:
            if sys.platform == "win32":
                self._job = _job_with(self.pid)
            host.child_killers.append(self._kill_with_descendants)
        self._has_descendants = True

    def _connect(self, index: int, kind: str | int, ours: ExitStack, theirs: ExitStack) -> int:
        """Gives the descriptor for the child. `theirs` closes what only the child needs."""
        if isinstance(kind, int):
            if not self._is_forwarded(kind):
                return self._host.standard_io.descriptor(kind)
            if self._forwarding is not None and self._host.owns_process and _is_output_merged():
                return self._forwarding  # one pipe for both, which keeps the order of their lines
            source, descriptor = os.pipe()
            self._forwarding = descriptor
            self._forwarders.append(start_thread(partial(self._forward, FileEnd(source, "rb"), kind)))
        elif kind == "ignore":
            descriptor = os.open(os.devnull, os.O_RDWR)
        elif kind == "ipc" and sys.platform == "win32":
            (own_input, their_output), (descriptor, own_output) = os.pipe(), os.pipe()
            self.channel = FileEnd(own_input, "rb"), FileEnd(own_output, "wb")
            for end in self.channel:
                ours.callback(end.close)
            self._channel_descriptors = [descriptor, their_output]
            theirs.callback(os.close, their_output)
        else:
            own, other = _pipe_for(index)
            self.ends[index] = own
            ours.callback(own.close)
            theirs.callback(other.close)
            return other.fileno()
        theirs.callback(os.close, descriptor)
        return descriptor

    def _is_forwarded(self, number: int) -> bool:
        """A guest's own descriptors are not the program's: under the debugger, output is sent to the editor.

        A recorder wants to see the output too, but not by taking a terminal from a child, or a stream from a daemon.
        """
        host = self._host
        is_recorded = host.on_child_output is not None and not self._is_detached
        return number in (1, 2) and (not host.owns_process or (is_recorded and not os.isatty(number)))

    def _forward(self, end: FileEnd, number: int) -> None:
        host, stream = self._host, "stdout" if number == 1 else "stderr"
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        host.forwarded[end.fileno()] = number
        with suppress(OSError):  # if our own stream is closed, so is the child's
            while data := receive(end):
                if host.on_child_output is not None:
                    host.on_child_output(stream, data)
                if host.owns_process:
                    host.write_data.perform(stream, data)
                elif text := decoder.decode(data):
                    host.output(stream, text)
            if text := decoder.decode(b"", True):
                host.output(stream, text)
        del host.forwarded[end.fileno()]
        end.close()

    def wait(self) -> tuple[int | None, int | None]:
        """The exit code, or else the signal that has ended it."""
        code = self._process.wait()
        if not self._host.owns_process:
            self._has_descendants = self._signal_group(0)
        for thread in self._forwarders:
            thread.join(DRAIN_SECONDS)
        if sys.platform == "win32":
            return (code, None) if self._signal_sent is None else (None, self._signal_sent)
        return (code, None) if code >= 0 else (None, -code)

    def kill(self, number: int) -> bool:
        """Whether it was still there."""
        if self._process.poll() is not None:
            return False
        if sys.platform != "win32":
            self._process.send_signal(number)
        elif number:
            self._signal_sent = number
            self._process.terminate()
        return True

    def close(self) -> None:
        """As in Node, a child may outlive a program that has a process of its own."""

    def _signal_group(self, number: int) -> bool:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.pid, number)
                return True
        return False

    def _kill_with_descendants(self) -> None:
        if sys.platform == "win32":
            if self._job is not None:
                ctypes.windll.kernel32.TerminateJobObject(ctypes.c_void_p(self._job), 1)
                _winapi.CloseHandle(self._job)
            with suppress(OSError):
                self._process.kill()
        elif self._has_descendants:  # or else the number may be another group's by now
            self._signal_group(signal.SIGKILL)


def _pipe_for(index: int) -> tuple[End, End]:
    """Our end and the child's. A pair of sockets goes both ways, but on Windows it cannot be a standard stream."""
    if sys.platform != "win32":
        return socket.socketpair()
    reading, writing = os.pipe()
    ends = FileEnd(reading, "rb"), FileEnd(writing, "wb")
    return ends[::-1] if index == 0 else ends


def _start(
    options: dict[str, Any], descriptors: list[int], channel: list[int], has_own_group: bool
) -> subprocess.Popen[bytes]:
    file, words = options["file"], list(options["args"])
    environment = inherited_with(options["env"]) if options.get("inheritsEnv") else dict(options["env"])
    if file == executable_path():
        words[:1] = own_command()
        file = words[0]
    common: dict[str, Any] = {"cwd": options["cwd"] or None, "env": environment}
    common |= zip(("stdin", "stdout", "stderr"), descriptors, strict=False)
    if sys.platform == "win32":
        startup = subprocess.STARTUPINFO()
        if handles := [msvcrt.get_osfhandle(descriptor) for descriptor in channel]:
            for handle in handles:
                os.set_handle_inheritable(handle, True)
            environment["NODE_CHANNEL_FD"] = ",".join(map(str, handles))
            startup.lpAttributeList = {"handle_list": handles}
        flags = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP if options["detached"] else 0
        flags |= subprocess.CREATE_NO_WINDOW if options["windowsHide"] else 0
        line = " ".join(words) if options["windowsVerbatimArguments"] else subprocess.list2cmdline(words)
        program = _find_windows_program(file, common["cwd"] or "", environment)
        return subprocess.Popen(line, executable=program, startupinfo=startup, creationflags=flags, **common)
    if channel:
        environment["NODE_CHANNEL_FD"] = str(channel[0])
    with ExitStack() as copies:
        if len(descriptors) > 3:
            common |= {"preexec_fn": _placing_further(descriptors, copies), "close_fds": False}
        common |= {"user": options["uid"], "group": options["gid"]}
        return subprocess.Popen(
            words, executable=file, start_new_session=has_own_group or options["detached"], **common
        )


if sys.platform == "win32":

    def _job_with(pid: int) -> int | None:
        """A job object holds a process and its descendants, as a process group does. None if it has ended already."""
        try:
            process = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, pid)
        except OSError:
            return None
        job: int = ctypes.windll.kernel32.CreateJobObjectW(None, None)
        ctypes.windll.kernel32.AssignProcessToJobObject(ctypes.c_void_p(job), ctypes.c_void_p(process))
        _winapi.CloseHandle(process)
        return job or None

else:

    def _placing_further(descriptors: list[int], copies: ExitStack) -> Callable[[], None]:
        """A function for the child, which gives it its descriptors from 3 on. `subprocess` knows only the first three.

        The sources are copied above the targets. Free targets are filled, or `subprocess` might take one for itself.
        """
        import fcntl

        def copy(descriptor: int, least: int) -> int:
            made: int = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, least)
            copies.callback(os.close, made)
            return made

        sources = [copy(descriptor, len(descriptors)) for descriptor in descriptors[3:]]
        while copy(sources[0], 3) < len(descriptors):
            pass

        def place() -> None:
            for target, source in enumerate(sources, 3):
                os.dup2(source, target)

        return place


def _find_windows_program(file: str, folder: str, environment: dict[str, str]) -> str:
    """Windows hands a batch file to the shell, which would interpret its arguments. So, as in Node, one is refused."""
    if file.rstrip(". ").lower().endswith((".bat", ".cmd")):
        raise OSError(errno.EINVAL, "")
    path = next((value for name, value in environment.items() if name.upper() == "PATH"), os.environ.get("PATH", ""))
    places = [""] if os.path.dirname(file) else ["", *path.replace('"', "").split(";")]
    endings = ("", ".com", ".exe") if file.lower().endswith((".com", ".exe")) else (".com", ".exe")
    for candidate in (os.path.join(folder, place, file + ending) for place in places for ending in endings):
        if os.path.isfile(candidate):
            return os.path.abspath(candidate)
    raise OSError(errno.ENOENT, "")
