"""The `leapers` command, as `python -m leapers` and the installed script run it."""

# `signal` would import `enum`, which takes longer than most commands.
import _signal as signal  # type: ignore[import-not-found]
import sys

from . import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python only notes Ctrl-C for later. The command expects the signal to end the process.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["leapers", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
