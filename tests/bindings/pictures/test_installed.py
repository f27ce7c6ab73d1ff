"""The renderer after pip install, with nothing built."""

import os
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT, shell

SCRIPT = "import diecast; print(round(diecast.render('in.csv', kernel='m5').picture_mass, 3))"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    skipped = shutil.ignore_patterns("build", ".*")
    shutil.copytree(ROOT, folder / "clone", ignore=skipped)
    shell(
        "python -m pip install -q --no-deps --no-build-isolation --target site clone/host/bindings",
        folder,
    )
    shutil.rmtree(folder / "clone")
    (folder / "in.csv").write_text("x,y,z,m,h\n0,0,0,7,1\n")
    return folder


def run(folder, **variables):
    environment = os.environ | {"PYTHONPATH": "site", "DIECAST_FVR": ""} | variables
    command = [sys.executable, "-c", SCRIPT]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_missing_packages_are_named(folder):
    said = run(folder, PATH="/nowhere", DIECAST_CACHE=str(folder / "other")).stderr
    assert "run: apt install gcc make m4 binutils pkg-config libhdf5-dev" in said


def test_the_first_picture_builds_the_renderer_and_later_ones_need_no_tools(folder):
    first = run(folder, PATH=os.defpath)
    assert (first.stdout, first.stderr) == ("7.0\n", "")
    assert run(folder, PATH="/nowhere").stdout == "7.0\n"
