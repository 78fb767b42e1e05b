"""The command `eddyline`."""

import os
import signal
import sys

from _eddyline import core


def main() -> int:
    """Runs the command line, and returns its exit status."""
    for number in (signal.SIGINT, signal.SIGPIPE):
        # As in any program: Python's own handler would never get its turn.
        if number == signal.SIGPIPE or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    return core.main([os.fsencode(word) for word in sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
