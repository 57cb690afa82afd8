"""`python -m hadoopy`: the same as the `hadoopy` command."""

import sys

from hadoopy.cli import main

if __name__ == "__main__":
    sys.exit(main())
