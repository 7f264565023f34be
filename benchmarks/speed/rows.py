"""A line of the benchmark's table, and the ways to measure one."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np


class Row(NamedTuple):
    """Without a limit, it only informs."""

    work: str
    measured: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.measured > self.at_most
        return too_high or (self.at_least is not None and self.measured < self.at_least)

    def __str__(self) -> str:
        limits = {"at most": self.at_most, "at least": self.at_least}
        target = ", ".join(f"{side} {self._amount(limit)}" for side, limit in limits.items() if limit is not None)
        verdict = target and ("MISSED" if self.missed else "met")
        return f"| {self.work} | {self._amount(self.measured)} | {target} | {verdict} |"

    def _amount(self, value: float) -> str:
        return (f"{value:,.0f} " if value >= 100 else f"{value:.3g} ") + self.unit


class Finished(NamedTuple):
    seconds: float
    gigabytes: float
    output: str


def run_program(*command: str | Path) -> Finished:
    """Its wall time, its peak resident memory, and all that it printed."""
    if sys.platform != "linux":
        raise OSError("The benchmark needs Linux.")
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read()
    if process.returncode:
        raise RuntimeError(f"{command} ended with {process.returncode}:\n{output[-2000:]}")
    return Finished(seconds, usage.ru_maxrss * 1024 / 1e9, output)


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def p95_milliseconds(seconds: Sequence[float]) -> float:
    return 1000 * float(np.percentile(seconds, 95))
