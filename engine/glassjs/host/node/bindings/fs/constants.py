"""`fs.constants` on this platform."""

from __future__ import annotations

import os
import stat
import sys

from glassjs.host.node.bindings.fs.calls import api

COPYFILE_EXCL = 1

_OPEN_FLAGS = (
    "RDONLY WRONLY RDWR CREAT EXCL NOCTTY TRUNC APPEND DIRECTORY NOATIME NOFOLLOW SYNC DSYNC SYMLINK DIRECT NONBLOCK"
)
_MODE_BITS = "FREG FDIR FCHR FBLK FIFO FLNK FSOCK RWXU RUSR WUSR XUSR RWXG RGRP WGRP XGRP RWXO ROTH WOTH XOTH"
_ENTRY_TYPES = "UNKNOWN FILE DIR LINK FIFO SOCKET CHAR BLOCK"
_COPY_MODES = {"EXCL": COPYFILE_EXCL, "FICLONE": 2, "FICLONE_FORCE": 4}

api.constant("isWindows", sys.platform == "win32")


def constants() -> dict[str, int]:
    return {
        "UV_FS_SYMLINK_DIR": 1,
        "UV_FS_SYMLINK_JUNCTION": 2,
        "UV_FS_O_FILEMAP": 0,
        **{f"O_{name}": getattr(os, f"O_{name}") for name in _OPEN_FLAGS.split() if hasattr(os, f"O_{name}")},
        **{f"UV_DIRENT_{name}": number for number, name in enumerate(_ENTRY_TYPES.split())},
        "S_IFMT": 0o170000,
        **{f"S_I{name}": getattr(stat, f"S_I{name}") for name in _MODE_BITS.split()},
        "F_OK": os.F_OK,
        "R_OK": os.R_OK,
        "W_OK": os.W_OK,
        "X_OK": os.X_OK,
        **{f"{prefix}COPYFILE_{name}": bit for name, bit in _COPY_MODES.items() for prefix in ("UV_FS_", "")},
    }


api.fact("constants", constants)
