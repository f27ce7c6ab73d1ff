"""Families built once for all the tests, and the places where they can run."""

import ctypes
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import diecast

ROOT = Path(__file__).resolve().parents[2]


def has_gpu():
    try:
        return ctypes.CDLL("libcuda.so.1").cuInit(0) == 0
    except OSError:
        return False


HAS_GPU = has_gpu()
needs_gpu = pytest.mark.skipif(not HAS_GPU, reason="there is no GPU")


def texts_of(folder):
    """The manifest, the source and the other files of a family in the checkout."""
    files = {path.name: path.read_text() for path in (ROOT / folder).iterdir()}
    name = Path(folder).name
    return files.pop(f"{name}.m4"), files.pop(f"{name}.cu"), files


def page_text(name, heading=None):
    """A page of the manual, or one section of it."""
    text = (ROOT / "docs" / name).read_text()
    return text.split(f"\n## {heading}\n")[1].split("\n## ")[0] if heading else text


def shell(command, folder, **variables):
    """Runs a command as a reader of the manual would. It must succeed, with nothing on stderr."""
    environment = {
        **{name: value for name, value in os.environ.items() if name != "MAKELEVEL"},
        "DIECAST": str(ROOT),
        "MAKEFLAGS": f"-j{os.cpu_count()}",
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "PIP_ROOT_USER_ACTION": "ignore",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        **variables,
    }
    done = subprocess.run(
        command, shell=True, cwd=folder, env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, ""), f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def write_files(text, folder):
    """A block after "`NAME`:" is that file."""
    for name, body in re.findall(r"`([\w.]+)`[^`\n]*:\n\n```\w+\n(.*?)```", text, re.S):
        (folder / name).write_text(body)


def follow(text, folder, **variables):
    """Writes the text's files. Its consoles' commands must then print what follows them."""
    write_files(text, folder)
    consoles = "".join(re.findall(r"```console\n(.*?)```", text, re.S))
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", consoles, re.M)
    assert len(steps) == text.count("\n$ ") > 0
    for command, wanted in steps:
        printed = shell(command, folder, **variables)
        assert not wanted or printed == wanted, command


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    os.environ["DIECAST_CACHE"] = str(tmp_path_factory.mktemp("cache") / "it's a $cache")
    os.environ["BACKENDS"] = "cuda,cpu" if HAS_GPU else "cpu"
    return Path(os.environ["DIECAST_CACHE"])


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=needs_gpu)])
def backend(request):
    return request.param


@pytest.fixture(scope="session")
def axpby():
    return diecast.build(*texts_of("kernels/axpby"))


@pytest.fixture(scope="session")
def reduce():
    return diecast.build(*texts_of("kernels/reduce"), VARIANTS="sum+items16,max+f32+items16")


@pytest.fixture(scope="session")
def rows():
    return diecast.build(*texts_of("tests/bindings/rows"))


@pytest.fixture(scope="session")
def kinds():
    return diecast.build(*texts_of("tests/bindings/kinds"))
