"""The package, installed by pip, needs nothing of the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT
from test_build import MANIFEST, source

TRIAL = """
import diecast, importlib.metadata, pathlib, sys
print(diecast.build(*sys.argv[1:])()[0], importlib.metadata.version("diecast"))
print(*(each for each in importlib.metadata.requires("diecast") if "extra ==" not in each))
print(*pathlib.Path(diecast.__file__).parent.glob("py.typed"))
"""


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def from_wheel(clone):
    run(
        sys.executable, "-m", "build", "--no-isolation", "-o", clone.parent, clone / "host/bindings"
    )
    return next(clone.parent.glob("*.whl"))


def from_git(clone):
    git = ["git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        run(*git, *command)
    return f"git+{clone.as_uri()}#subdirectory=host/bindings"


@pytest.mark.parametrize("requirement_of", [from_wheel, from_git])
def test_an_installed_package_builds_a_family(tmp_path, requirement_of):
    clone, site = tmp_path / "clone", tmp_path / "site packages"
    for folder in ("host", "kernels", "m4"):
        shutil.copytree(ROOT / folder, clone / folder)
    shutil.copy(ROOT / "GNUmakefile", clone)
    environment = os.environ | {"PYTHONPATH": str(site), "DIECAST_CACHE": str(tmp_path / "cache")}
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
    ]
    run(*pip, "--target", site, requirement_of(clone), env=environment)
    shutil.rmtree(clone)

    version = re.search('DC_VERSION "(.*)"', (ROOT / "host/include/diecast.h").read_text())[1]
    lines = run(sys.executable, "-c", TRIAL, MANIFEST, source(42), env=environment).splitlines()
    assert lines == [f"42 {version}", "numpy>=1.23", str(site / "diecast/py.typed")]
