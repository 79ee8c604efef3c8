"""`python -m glassjs_lsp`."""

from glassjs_lsp.main import main

main()
