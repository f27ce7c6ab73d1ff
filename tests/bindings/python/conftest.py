"""Families built once for all the tests, and the places where they can run."""

import ctypes
import os
from pathlib import Path

import pytest

import diecast

ROOT = Path(__file__).resolve().parents[3]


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
