"""The command that comes with the package. The Rust tests cover what it prints."""

import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "leapers"]
ENDLESS = [*COMMAND, "route", "0,0", "1e18,0"]

needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and pipes")


@pytest.mark.parametrize(
    ("arguments", "given", "status", "start"),
    [
        ("distance a1 h8", "", 0, "6\n"),
        ("batch", "x,y\n1,2\n2,2\n", 0, "1\n4\n"),
        ("--version", "", 0, "leapers "),
        ("batch missing.csv", "", 1, "error: "),
        ("distance a1 a9", "", 2, "error: "),
        ("check a1 b3", "a1 b2 b3", 3, "illegal"),
    ],
)
def test_output_and_status(arguments, given, status, start):
    done = subprocess.run(
        [*COMMAND, *arguments.split()], input=given, capture_output=True, text=True
    )
    assert done.returncode == status and (done.stdout or done.stderr).startswith(start)


def test_numpy_is_not_imported():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "distance", "a1", "h8"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "leapers._native" in imports and "numpy" not in imports


@needs_unix
def test_a_closed_pipe_ends_it_quietly():
    with subprocess.Popen(ENDLESS, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"0,0\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@needs_unix
def test_ctrl_c_ends_it_with_no_traceback():
    def as_at_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(ENDLESS, preexec_fn=as_at_a_terminal, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGINT)
