"""Processes, threads, Ctrl-C, and running short of memory."""

import contextlib
import itertools
import multiprocessing
import signal
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import leapers

needs_unix = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs fork and timers")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")


def run_alone(program):
    """The output of a program that has a Python of its own, which must end well."""
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(program)], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@contextlib.contextmanager
def ctrl_c_after(seconds):
    """Expects the block to be interrupted."""
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


@needs_unix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_child_processes_work_after_the_parent_has_used_threads(start_method):
    targets = np.arange(200_000).reshape(-1, 2)
    expected = leapers.distances((0, 0), targets)
    with multiprocessing.get_context(start_method).Pool(2) as pool:
        found = pool.starmap_async(leapers.distances, [((0, 0), targets)] * 2).get(timeout=120)
    assert all(np.array_equal(each, expected) for each in found)


@needs_unix
def test_a_child_forked_at_any_moment_of_a_first_call_answers():
    # The main thread runs only when the other lets go of the GIL, and forks each time.
    program = """
        import os, signal, sys, threading, time
        import numpy as np
        import leapers

        def first_calls():
            solver = leapers.Solver("gnu", np.eye(9, k=3, dtype=bool), base=0)
            return [
                leapers.distance((0, 0), (-(10**50), 7)),
                solver.distances((0, 0), np.array([(1, 2), (8, 8)], "f4")).tolist(),
                np.asarray(solver.route("a1", "h8")).tolist(),
                solver.answer("a1", "h8"),
                "e9" in solver.route("a1", "b3"),
                None in solver.route("a1", "b3"),
                solver.map("a1").array.tolist(),
            ]

        sys.setswitchinterval(100)
        other, children = threading.Thread(target=first_calls), []
        other.start()
        while other.is_alive() and len(children) < 40:
            if not (child := os.fork()):
                signal.alarm(60)
                first_calls()
                os._exit(0)
            children.append(child)
            time.sleep(0.0001)
        print(*{os.waitpid(child, 0)[1] for child in children})
    """
    assert run_alone(program) == ["0"]


@needs_unix
def test_a_child_forked_during_a_job_answers_with_the_same_solver():
    program = """
        import itertools, os, signal, threading, time
        import numpy as np
        import leapers

        random = np.random.default_rng(1)
        blocked = random.random((40, 40)) < 0.1
        ends = random.choice(np.argwhere(~blocked.T), (2, 200_000))
        expected = leapers.distances(*ends, "gnu", blocked, base=0)
        all_routes = list(leapers.Solver(board=8).routes("a1", "h8"))
        for delay in [0, 0.001, 0.003, 0.01]:
            solver = leapers.Solver("gnu", blocked, base=0)
            routes = leapers.Solver(board=8).routes("a1", "h8")
            first_routes = list(itertools.islice(routes, 5))
            other = threading.Thread(target=solver.distances, args=ends)
            other.start()
            time.sleep(delay)
            if not (child := os.fork()):
                signal.alarm(60)
                is_right = np.array_equal(solver.distances(*ends), expected)
                os._exit(0 if is_right and [*first_routes, *routes] == all_routes else 1)
            print(os.waitpid(child, 0)[1], flush=True)
            other.join()
    """
    assert run_alone(program) == ["0"] * 4


FAR_TARGETS = np.broadcast_to([10**9, 10**9], (10**7, 2))

ALONG_A_CYLINDER = np.random.default_rng(1).integers(1, [4, 10**18], (2, 10**6, 2))
LONG_CALLS = [
    lambda: leapers.distances((0, 0), FAR_TARGETS, (5, 10**9), method="gaussian"),
    lambda: leapers.survey("..20,20", 3000),
    lambda: leapers.distances(*ALONG_A_CYLINDER, "fiveleaper", (3, 10**18), wrap="x"),
    lambda: max(leapers.route((0, 0), (10**18, 0))),
    lambda: all(leapers.Solver().routes((0, 0), (1000, 1000))),
    lambda: leapers.Solver(block=itertools.repeat(np.ma.array([1, 1]))),
]


@needs_unix
@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_call_that_would_take_many_minutes(call):
    with ctrl_c_after(0.3):
        call()
    assert leapers.count_routes("a1", "h8") == 108


@needs_unix
def test_other_threads_run_during_distances():
    # The interrupt is sent by Python code, which can run only if the call lets go of the GIL.
    main = threading.get_ident()
    threading.Timer(0.5, signal.pthread_kill, (main, signal.SIGUSR1)).start()
    previous = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            LONG_CALLS[0]()
    finally:
        signal.signal(signal.SIGUSR1, previous)


@needs_unix
def test_ctrl_c_does_not_wait_for_the_job_of_another_thread():
    program = """
        import os, signal, threading
        import numpy as np
        import leapers

        def long_job():
            targets = np.broadcast_to([10**9, 10**9], (10**7, 2))
            leapers.distances((0, 0), targets, (5, 10**9), method="gaussian")

        other = threading.Thread(target=long_job, daemon=True)
        other.start()
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 1)
        try:
            long_job()
        except KeyboardInterrupt:
            print(other.is_alive(), flush=True)
            os._exit(0)
    """
    assert run_alone(program) == ["True"]


@needs_unix
def test_ctrl_c_stops_a_picture():
    route = leapers.route((1, 1), (11_000, 11_000), "wazir", 11_000)
    with ctrl_c_after(0.01):
        # A loop in C, so that only the calls themselves can notice the signal.
        all(map(leapers.Route.svg, itertools.repeat(route)))


def test_threads_share_a_solver():
    blocked = np.random.default_rng(1).random((90, 90)) < 0.2
    solver, squares = leapers.Solver("gnu", blocked, base=0), np.argwhere(~blocked.T)[::50]
    field = solver.map(squares[0])
    with ThreadPoolExecutor(4) as threads:
        found = threads.map(solver.distance, itertools.repeat(squares[0]), squares)
        assert list(found) == [field[square] for square in squares]


def test_an_array_that_another_thread_changes_gives_answers_or_an_error():
    targets, is_over = np.ones((50_000, 2), np.int64), threading.Event()

    def change():
        while not is_over.is_set():
            targets[:] = 2**62
            targets[:] = 1

    writer = threading.Thread(target=change)
    writer.start()
    try:
        for _ in range(30):
            with contextlib.suppress(ValueError):
                assert not leapers.distances((1, 1), targets, board=20, block=[(9, 9)]).any()
    finally:
        is_over.set()
        writer.join()


@needs_linux
def test_short_calls_start_no_thread_and_import_no_numpy():
    program = """
        import os, sys
        import leapers

        leapers.distance("a1", "h8", "antelope")
        leapers.distance((0, 0), (10**30, 7))
        leapers.route("S", "E", "rook", ["S#E", "..."])
        leapers.count_routes("a1", "h8")
        print(len(os.listdir("/proc/self/task")), "numpy" in sys.modules)
    """
    assert run_alone(program) == ["1", "False"]


def test_the_first_questions_import_nothing_slow():
    program = """
        import sys
        before = set(sys.modules)
        import leapers

        list(leapers.Solver("rook", 8).route("a1", "h8"))
        print(*(name for name in set(sys.modules) - before if not name.startswith("leapers")))
    """
    assert set(run_alone(program)) <= {"__future__"}


@needs_linux
def test_a_file_that_cannot_be_written_whole_keeps_its_old_contents(tmp_path):
    file = tmp_path / "field.svg"
    file.write_text("old")
    program = f"""
        import errno, resource
        import leapers

        field = leapers.Solver().map("a1")
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        try:
            field.save({str(file)!r})
        except OSError as error:
            print(errno.errorcode[error.errno], error.filename.endswith("field.svg"))
    """
    assert run_alone(program) == ["EFBIG", "True"]
    assert file.read_text() == "old" and list(tmp_path.iterdir()) == [file]


@needs_linux
@pytest.mark.parametrize(
    ("megabytes", "call", "error"),
    [
        (1000, "leapers.distance_map((0, 0), window=7000)", "MemoryError"),
        (100, "leapers.survey(board=5000, block=[(9, 9)])", "MemoryError"),
        (
            200,
            "leapers.distance((1, 1), (30_000, 30_000), board=30_000, method='search')",
            "MemoryError",
        ),
        (200, "np.asarray(leapers.route((0, 0), (10**9, 0)))", "MemoryError"),
        (200, "leapers.route((0, 0), (0, 10**12))[1:]", "MemoryError"),
        (200, "list(leapers.route((0, 0), (0, 10**12)).names())", "MemoryError"),
        (60, "list(leapers.route((0, 0), (0, 4 * 10**6)))", "MemoryError"),
        (30, "[*filter(None, leapers.route((0, 0), (0, 10**12)).names())]", "MemoryError"),
        (30, "[*filter(None, leapers.route((0, 10**30), (0, 10**900)))]", "MemoryError"),
        (30, "list(reversed(leapers.route((0, 0), (0, 4 * 10**6))))", "MemoryError"),
        (30, "leapers.Solver('rook', 200_000).moves((1, 1))", "MemoryError"),
        (200, "leapers.survey('..1000,1000', 2)", "MemoryError"),
        (300, "leapers.survey(board=['..1400x1400'] * 100)", "LimitError"),
        # Too little for the stack of one thread.
        (1, "leapers.distance_map((0, 0), window=1000)", "MemoryError"),
    ],
)
def test_running_short_is_an_exception(megabytes, call, error):
    program = f"""
        import os, resource
        os.environ["RAYON_NUM_THREADS"] = "2"
        import numpy as np
        import leapers

        leapers.distances((0, 0), (1, 2))
        with open("/proc/self/statm") as sizes:
            used = int(sizes.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + ({megabytes} << 20), resource.RLIM_INFINITY))
        try:
            {call}
        except (MemoryError, leapers.LimitError) as error:
            print("MemoryError" if isinstance(error, MemoryError) else "LimitError")
        print(leapers.distance("a1", "h8"))
    """
    assert run_alone(program) == [error, "6"]
