"""Parsers run in a process of their own, so that one that crashes, hangs or swells fails only its file.

It is a plain subprocess, since Windows has no fork and Celery's workers may not use multiprocessing.
"""

import faulthandler
import json
import os
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import IO, Any

import psutil

from extraction.messages import InputError, Message
from extraction.reading import limits
from extraction.reading.document import Document, TaggedWord, Translation
from extraction.reading.files import SourceFile

WATCH_SECONDS = 0.05
# Enough to walk the deepest tree that libxml2 gives, which has 2,048 levels.
DEEPEST_CALLS = 8000
CRASHED = Message("The file is damaged: its reader failed. Save it again, or in another format.")
TOO_HUNGRY = Message(
    "Reading the file takes more than %(limit)s MB of memory. Split it into parts.",
    limit=limits.PARSER_MEMORY_BYTES // limits.MEGABYTE,
)


class ParserProcess:
    """Started for the first file, kept for the next, and replaced after a failure. For one thread at a time."""

    def __init__(self) -> None:
        self._child: _Child | None = None

    def read(self, module: str, file: SourceFile, language: str | None) -> Document:
        self._child = self._child or _Child()
        reply = self._child.ask({"module": module, "name": file.name, "language": language}, file.data)
        if isinstance(reply, Message):
            self.close()
            raise InputError(reply)
        if "refusal" in reply:
            raise InputError(Message.from_json(reply["refusal"]))
        reply["clutter"] = [tuple(span) for span in reply["clutter"]]
        reply["translations"] = [Translation(*translation) for translation in reply["translations"]]
        reply["tagged"] = [TaggedWord(*word) for word in reply["tagged"]]
        return Document(**reply)

    def close(self) -> None:
        if self._child:
            self._child.stop()
        self._child = None


class _Child:
    def __init__(self) -> None:
        search_path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        self.process = subprocess.Popen(
            # -P: modules are never imported from the current folder, which may be the corpus.
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(search_path)},
        )
        assert self.process.stdin and self.process.stdout
        self.requests, self.replies = self.process.stdin, self.process.stdout
        # On Windows a virtual environment's python.exe only launches the interpreter, which has another id.
        self.interpreter = psutil.Process(int(self.replies.readline()))
        self.overrun: Message | None = None

    def ask(self, request: dict[str, Any], data: bytes) -> dict[str, Any] | Message:
        """The reply, or why the process is no longer of use."""
        answered = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[answered], daemon=True)
        watcher.start()
        try:
            _send(self.requests, request | {"size": len(data)}, data)
            reply = self.replies.readline()
        except OSError:
            reply = b""
        finally:
            answered.set()
            watcher.join()
        return self.overrun or (json.loads(reply) if reply.endswith(b"\n") else CRASHED)

    def _watch(self, answered: threading.Event) -> None:
        deadline = time.monotonic() + limits.PARSER_SECONDS
        with suppress(psutil.NoSuchProcess):
            while not self.overrun and not answered.wait(WATCH_SECONDS):
                if self.interpreter.memory_info().rss > limits.PARSER_MEMORY_BYTES:
                    self.overrun = TOO_HUNGRY
                elif time.monotonic() > deadline:
                    self.overrun = Message(
                        "Reading the file takes more than %(limit)s seconds. Split it into parts.",
                        limit=limits.PARSER_SECONDS,
                    )
            if self.overrun:
                self.interpreter.kill()

    def stop(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self.interpreter.kill()
        with suppress(OSError):
            self.requests.close()
        self.replies.close()
        self.process.wait()


def _send(pipe: IO[bytes], header: object, data: bytes = b"") -> None:
    pipe.write(json.dumps(header).encode() + b"\n")
    pipe.write(data)
    pipe.flush()


def _serve() -> None:
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # Whatever a library prints must not pass for a reply.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.setrecursionlimit(DEEPEST_CALLS)
    _send(replies, os.getpid())
    for line in requests:
        request = json.loads(line)
        # Ends a hung parser whose parent has been killed and can no longer watch it.
        faulthandler.dump_traceback_later(2 * limits.PARSER_SECONDS, exit=True)
        _send(replies, _answer(request, requests.read(request["size"])))
        faulthandler.cancel_dump_traceback_later()


def _answer(request: dict[str, Any], data: bytes) -> dict[str, Any]:
    read = import_module(request["module"]).read
    try:
        document = read(SourceFile(request["name"], data), request["language"])
    except InputError as error:
        return {"refusal": error.message.to_json()}
    except MemoryError:
        return {"refusal": TOO_HUNGRY.to_json()}
    except Exception:
        traceback.print_exc()
        return {"refusal": CRASHED.to_json()}
    return {field.name: getattr(document, field.name) for field in fields(document)}


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        _serve()
