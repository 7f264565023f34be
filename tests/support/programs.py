"""The programs that tests need besides Python's packages. `python -m tests.support.programs` fetches missing ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
CONDA_PREFIX = Path(sys.prefix) / "programs"
# program: (Debian's package, conda-forge's)
PACKAGES = {
    "postgres": ("postgresql", "postgresql"),
    "redis-server": ("redis-server", "redis-server"),
    "chromium": ("chromium", None),
    "curl": ("curl", "curl"),
    "jq": ("jq", "jq"),
    "git": ("git", "git"),
    "xgettext": ("gettext", "gettext"),
    "docker-compose": (None, "docker-compose"),
}


def find(program):
    debian_postgresql = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [os.environ["PATH"], *debian_postgresql, CONDA_PREFIX / "bin"]
    return shutil.which(program, path=os.pathsep.join(map(str, folders)))


def skip_unless_in_ci(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def require(program):
    return find(program) or skip_unless_in_ci(f"{program} is not installed")


def missing():
    return [program for program in PACKAGES if not find(program)]


def fetch_missing():
    if (
        IS_ROOT
        and shutil.which("apt-get")
        and (names := [PACKAGES[each][0] for each in missing() if PACKAGES[each][0]])
    ):
        subprocess.run(["apt-get", "update", "-qq"])
        install = ["apt-get", "install", "-qq", "--no-install-recommends", *names]
        subprocess.run(install, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
    conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
    if conda and (names := [PACKAGES[each][1] for each in missing() if PACKAGES[each][1]]):
        action = "install" if (CONDA_PREFIX / "conda-meta").exists() else "create"
        subprocess.run([conda, action, "-qy", "-p", CONDA_PREFIX, "--override-channels", "-c", "conda-forge", *names])
    for program in missing():
        print(f"{program} is missing and could not be fetched: its tests will be skipped, or fail under CI.")


if __name__ == "__main__":
    fetch_missing()
