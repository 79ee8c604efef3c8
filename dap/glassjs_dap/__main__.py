"""`python -m glassjs_dap`"""

from glassjs_dap.main import main

main()
