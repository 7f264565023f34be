"""The package as pip installs it, away from the checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests.support.site import ROOT, Site
from tests.support_projects import TEXTS

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
ALONE = ["--no-deps", "--no-index"]


def build_wheel(source, folder):
    subprocess.run([*PIP, "wheel", *ALONE, "--no-build-isolation", "--no-cache-dir", "-w", folder, source], check=True)
    return next(folder.glob("termsite-*.whl"))


def files_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return set(archive.namelist())


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(ROOT, tmp_path_factory.mktemp("wheel"))


def test_the_wheel_holds_every_model_template_and_catalogue(wheel):
    places = {"extraction": "", "review": "", "termsite": "", "templates": "termsite/", "static": "termsite/"}
    wanted = {
        prefix + path.relative_to(ROOT).as_posix()
        for folder, prefix in places.items()
        for path in (ROOT / folder).rglob("[!.]*.*")
        if "__pycache__" not in path.parts
    }
    assert wanted - files_in(wheel) == set()


def test_an_installed_wheel_takes_documents_to_a_list(wheel, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    # The new environment borrows this one's libraries, but not its link to the checkout.
    venv.create(tmp_path / "venv")
    Path(sysconfig.get_path("purelib", vars={"base": tmp_path / "venv"}), "libraries.pth").write_text(
        sysconfig.get_path("purelib")
    )
    python = tmp_path / "venv" / "bin" / "python"
    subprocess.run(
        [*PIP, "--python", python, "install", *ALONE, "--ignore-installed", "--no-compile", wheel], check=True
    )
    where = [python, "-c", "import review; print(review.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).startswith(str(tmp_path))

    site = Site(tmp_path, [python.with_name("termsite")])
    try:
        project = site.start().create_project("Installed", TEXTS)
        page = site.admin.get(f"/projects/{project}/candidates/").text
        assert "wind turbine" in page
        for path in ("plotly/plotly.min.js", "admin/css/base.css", *re.findall(r'"/static/([^"]+)"', page)):
            assert site.admin.get(f"/static/{path}").status_code == 200, path
    finally:
        site.stop()


def test_a_git_url_to_the_files_that_docker_gets_builds_the_same_wheel(wheel, tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    for line in (ROOT / ".dockerignore").read_text().splitlines():
        if line.startswith("!"):
            copy = shutil.copytree if (ROOT / line[1:]).is_dir() else shutil.copy
            copy(ROOT / line[1:], source / line[1:])
    shutil.copy(ROOT / ".gitignore", source)
    git = ["git", "-C", source, "-c", "user.name=tests", "-c", "user.email=tests@localhost"]
    for command in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--no-gpg-sign", "--message=All"]):
        subprocess.run([*git, *command], check=True)
    assert files_in(build_wheel(f"git+{source.as_uri()}", tmp_path)) == files_in(wheel)
