"""The lab's command: python run_dtree.py dataset [depth]."""

import sys

from dtree.cli.main import run_command

if __name__ == "__main__":
    sys.exit(run_command("run", sys.argv[1:], "python run_dtree.py"))
