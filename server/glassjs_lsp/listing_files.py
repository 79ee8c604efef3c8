"""Listings as files, which any editor can show. They hold source text, so only the user may read them."""

from __future__ import annotations

import re
import shutil
import tempfile
from pathlib import Path

from glassjs_lsp.documents import Document


class ListingFiles:
    def __init__(self) -> None:
        self._folders: dict[Document, Path] = {}

    def write(self, document: Document, text: str) -> Path:
        if document not in self._folders or not self._folders[document].is_dir():
            self._folders[document] = Path(tempfile.mkdtemp(prefix="glassjs-"))
        name = re.sub(r"[^\w.-]", "_", Path(document.name).name)[-50:]
        path = self._folders[document] / f"{name}.bytecode"
        path.touch(0o600)
        path.write_text(text + "\n", "utf-8", "replace")
        return path

    def remove(self, document: Document) -> None:
        if document in self._folders:
            shutil.rmtree(self._folders.pop(document), ignore_errors=True)

    def remove_all(self) -> None:
        for document in [*self._folders]:
            self.remove(document)
