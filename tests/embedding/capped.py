"""Running a function in a child process that has caps on memory and time, so that a broken limit harms nothing."""

import json
import os
import resource
import signal
import threading
import time
import traceback
import warnings

ADDRESS_SPACE = 1_500_000_000  # more than the parent has
CPU_SECONDS = 30
WALL_SECONDS = 120


def _status(field):
    with open("/proc/self/status") as status:
        return next(1024 * int(line.split()[1]) for line in status if line.startswith(field))


def resident_bytes():
    return _status("VmRSS")


def capped(function, *arguments):
    """Its JSON result, with the CPU seconds that it took and the bytes by which the process grew at its peak."""
    reader, writer = os.pipe()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if not child:
        try:
            with open(writer, "w", closefd=False) as pipe:
                pipe.write(json.dumps(_run(function, arguments)))
        except BaseException:
            os.write(writer, json.dumps({"failure": traceback.format_exc(limit=-12)[-4000:]}).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader) as pipe:
        report = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status == 0, f"the child ended with {signal.Signals(-status).name}"
    outcome = json.loads(report)
    assert "failure" not in outcome, outcome["failure"]
    return outcome["result"], outcome["seconds"], outcome["growth"]


def _run(function, arguments):
    resource.setrlimit(resource.RLIMIT_AS, (_status("VmSize") + ADDRESS_SPACE,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(WALL_SECONDS)
    before = resident_bytes()
    result = function(*arguments)
    return {"result": result, "seconds": time.process_time(), "growth": _status("VmHWM") - before}


def on_thread(function, *arguments, stack_size=0):
    outcome = []

    def run():
        try:
            outcome.append(function(*arguments))
        except BaseException as error:
            outcome.append(error)

    usual = threading.stack_size(stack_size)
    thread = threading.Thread(target=run)
    thread.start()
    threading.stack_size(usual)
    thread.join()
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]
