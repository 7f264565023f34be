"""Child processes that end with their parent, however it ends and on any system."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import psutil

PARENT_VARIABLE = "TERMSITE_PARENT_PROCESS"
WATCH_INTERVAL_SECONDS = 0.25


def start_child(module: str, *arguments: str) -> subprocess.Popen[bytes]:
    """Run a module that calls `follow_parent`. Its own process group leaves a terminal's Ctrl-C to the parent."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        env=os.environ | {PARENT_VARIABLE: str(os.getpid())},
        stdin=subprocess.DEVNULL,
        process_group=0,
    )


def kill_child(child: subprocess.Popen[bytes]) -> None:
    """Kill the child if it still runs, and whatever it has left behind."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()


def follow_parent(last_words: Callable[[], None] = lambda: None) -> None:
    """Exit, without waiting for other threads, when the parent is gone or this process is told to stop."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())

    def watch() -> NoReturn:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(int(os.environ[PARENT_VARIABLE]))
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                if stopping.wait(WATCH_INTERVAL_SECONDS):
                    break
        farewell = threading.Thread(target=last_words, daemon=True)
        farewell.start()
        farewell.join(timeout=2)
        for descendant in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                descendant.kill()
        os._exit(0)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
