"""Real processes: Ctrl-C and forks at awkward moments, broken streams and full disks."""

import errno
import json
import os
import subprocess
import sys
import textwrap
import threading
from xml.etree import ElementTree

import pytest

from davinci_math.cli import main as davinci
from exact_odds.cli import streams
from exact_odds.lazy import cached_property
from tests.support import invoke, run_python

TABLE = "--game spot --picks 4 --pays 1,5,55"
posix = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a POSIX shell and /dev/full")


def shell(line, status, **options):
    """Run a line in which `davinci` and `yatzy` are the commands. It must end without a traceback."""
    commands = "".join(f'{name}() {{ "$0" -m {name}_math "$@"; }}; ' for name in ("davinci", "yatzy"))
    done = subprocess.run(["sh", "-c", commands + line, sys.executable], capture_output=True, timeout=120, **options)
    message = done.stderr.decode()
    assert (done.returncode, "Traceback" in message, "Exception ignored" in message) == (status, False, False), message
    return done.stdout, message


@posix
@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"davinci analyze {TABLE} > /dev/full", "standard output: no space left"),
        (f"davinci validate {TABLE} --format json >&-", "standard output: bad file descriptor"),
        ("yatzy solve --help > /dev/full", "no space left"),
        ("davinci validate - <&-", "standard input: cannot be read"),
        ("yatzy review - <&-", "cannot be read"),
        ("davinci analyze --picks many 2> /dev/full", ""),
    ],
)
def test_a_full_or_closed_stream_is_an_error_and_not_a_failed_check(line, message):
    assert message in shell(line, 2)[1]


@posix
def test_messages_for_a_closed_stderr_stay_out_of_the_result():
    assert shell("davinci analyze --picks 4 --pays 1,x 2>&-", 2)[0] == b""


@posix
@pytest.mark.parametrize("command", ["validate --report", "design --target-return 60% --tolerance 1% --output"])
def test_a_workbook_on_a_full_disk(command, tmp_path):
    (tmp_path / "old.xlsx").write_bytes(b"old")
    assert "file too large" in shell(f"ulimit -f 2; davinci {command} old.xlsx --overwrite {TABLE}", 2, cwd=tmp_path)[1]
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("old.xlsx", b"old")]


def test_a_closed_pipe_as_windows_reports_it(monkeypatch):
    class Pipe:
        def flush(self):
            pass

        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(streams, "sys", type("sys", (), {"stdin": Pipe(), "stdout": Pipe(), "stderr": Pipe()}))
    assert invoke(davinci, "analyze", *TABLE.split(), status=141).stderr == ""


@pytest.mark.parametrize("form", ["csv", "json"])
def test_output_for_programs_is_utf8_in_any_locale(form):
    command = ["-m", "davinci_math", "analyze", *TABLE.split(), "--name", "Łódź\x9b", "--format", form]
    printed = run_python(*command, env={"PYTHONIOENCODING": "cp1252"}).stdout
    assert ("Łódź" in printed, "\x9b" in printed) == (True, False)
    assert form == "csv" or json.loads(printed)["tables"][0]["name"] == "Łódź\x9b"


@pytest.mark.filterwarnings("error")
def test_a_name_stays_text_in_a_chart(tmp_path):
    name = "a\x01b 高 $x^$ --> \uffff" + "\n" * 50
    result = invoke(davinci, "analyze", *TABLE.split(), "--name", name, "--law", "base", "--plot", tmp_path / "a.svg")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert r"a\x01b \u9ad8 $x^$" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert "Warning" not in result.stderr


PRESSES = {
    "in a finalizer": "type('Dying', (), {'__del__': lambda self: press()})()",
    "in an exec": "exec('press()')",
    "in a class body": "type('Owner', (), {'part': type('Part', (), {'__set_name__': lambda *_: press()})()})",
}


@pytest.mark.parametrize("place", PRESSES)
def test_ctrl_c_ends_a_command_with_130_wherever_it_lands(place, tmp_path):
    program = f"""
        import signal, time, click
        from exact_odds.cli.app import App

        def press():
            signal.raise_signal(signal.SIGINT)

        @click.command()
        def work():
            {PRESSES[place]}
            for _ in range(1000):
                time.sleep(0.01)

        App("app", help="", epilog="", commands={{"work": "__main__:work"}})(["work"])
    """
    (tmp_path / "app.py").write_text(textwrap.dedent(program), encoding="utf-8")
    assert run_python("-m", "app", cwd=tmp_path, status=130).stderr == "\nInterrupted.\n"


@posix
def test_ctrl_c_while_compiling_is_raised_and_harms_no_later_work():
    program = """
        import os, signal, time
        from concurrent.futures import ThreadPoolExecutor
        from llvmlite.binding import ExecutionEngine
        from exact_odds.compiling import compiled

        finalize, double = ExecutionEngine.finalize_object, compiled(lambda number: 2 * number)

        def pressed_meanwhile(engine):
            os.kill(os.getpid(), signal.SIGINT)
            time.sleep(0.05)
            finalize(engine)
            print("LLVM finished")

        ExecutionEngine.finalize_object = pressed_meanwhile
        try:
            double(1)
        except KeyboardInterrupt:
            ExecutionEngine.finalize_object = finalize
            print("interrupted", ThreadPoolExecutor().submit(double, 2).result(60))
    """
    result = run_python("-c", textwrap.dedent(program))
    assert (sorted(result.stdout.splitlines()), result.stderr) == (["LLVM finished", "interrupted 4"], "")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_that_is_forked_while_another_thread_compiles_can_compile():
    program = """
        import os, signal, threading, time
        from concurrent.futures import ThreadPoolExecutor
        from exact_odds.compiling import compiled

        begun = threading.Event()

        @compiled
        def double(number):
            begun.set()
            time.sleep(0.3)
            return 2 * number

        threading.Thread(target=double, args=[1]).start()
        begun.wait()
        if os.fork() == 0:
            signal.alarm(30)
            os._exit(double(2) + ThreadPoolExecutor().submit(compiled(lambda number: number + 1), 2).result())
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert run_python("-c", textwrap.dedent(program)).stdout == "7\n"


def test_working_out_a_figure_holds_no_lock_that_a_fork_could_inherit():
    begun, go_on = threading.Event(), threading.Event()

    class Figures:
        @cached_property
        def in_time(self):
            if threading.current_thread() is threading.main_thread():
                return True
            begun.set()
            return go_on.wait(10)

    waiting = Figures()
    thread = threading.Thread(target=lambda: waiting.in_time)
    thread.start()
    assert begun.wait(10)
    assert Figures().in_time
    go_on.set()
    thread.join()
    assert waiting.in_time
