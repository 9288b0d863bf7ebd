"""``python -m quickquash``."""

import sys

from quickquash.cli import main

if __name__ == "__main__":
    sys.exit(main())
