"""The code cache on disk, which lets a process skip the compiling that an earlier one has done."""
