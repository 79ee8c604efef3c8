import sys

from glassjs.cli.main import main

sys.exit(main())
