import atexit
import os
import shutil
import signal
import tempfile

# A shell starts a background job with Ctrl+C ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The commands under test cache their code, but never in the user's folder.
os.environ["GLASSJS_CACHE"] = tempfile.mkdtemp(prefix="glassjs-test-cache-")
atexit.register(shutil.rmtree, os.environ["GLASSJS_CACHE"], ignore_errors=True)
