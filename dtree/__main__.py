"""`python -m dtree`, the same as the `dtree` command."""

import sys

from dtree.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
