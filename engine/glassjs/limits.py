"""The engine's fixed limits of size and depth. docs/conformance.md explains them to users."""

import sys

MAX_SOURCE_LENGTH = 64 * 1024 * 1024
MAX_SOURCE_MAP_BYTES = 256 * 1024 * 1024
MAX_NESTING = 1_000  # brackets, blocks, functions and prefix operators inside one another
MAX_CHAIN = 5_000  # links in `a.b().c…` or in `else if`; chains of binary operators have no limit

MAX_CALL_DEPTH = 2_000 if sys.platform == "emscripten" else 12_000  # see trashcan.py
MAX_NATIVE_DEPTH = 1_500  # calls from Python back into JavaScript, which may use the C stack
MAX_ARGUMENTS = 500_000
MAX_REGISTERS = 2**18  # of a function in a compiled file

MAX_STRING_LENGTH = 2**29 - 24  # as in V8
MAX_DENSE_LENGTH = 2**25  # a longer array is stored sparsely, and a longer list of values is refused
MAX_BIGINT_BITS = 2**24
MAX_BUFFER_BYTES = 2**31

BYTES_PER_SOURCE_CHARACTER = 30  # what compiled code counts for against a memory limit

# The garbage collector's threshold in a process that glassjs owns. At Python's 700, a program with a large heap or a
# recording spends most of its time in collections.
YOUNG_OBJECTS = 20_000
