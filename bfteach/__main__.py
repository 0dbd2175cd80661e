"""`python -m bfteach`, for when the `bfteach` command is not on the PATH."""

import sys

from bfteach.cli import main

if __name__ == "__main__":
    sys.exit(main())
