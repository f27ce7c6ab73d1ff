"""Loads the renderer's shared libraries."""

import ctypes
import functools
import importlib
import os
from pathlib import Path
from typing import Any

from ._build import TOOLKIT
from ._errors import LoadError
from ._fvr_build import READERS, RENDERER, basis_of, build_library
from ._library import exception_for, prepare_for_forks, refuse_if_truncated


def import_extra(module: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise LoadError(f"{purpose} needs {package} ({error}); run pip install {package}") from None


def check(library: ctypes.CDLL, status: int) -> None:
    if status:
        raise exception_for(status, library.dc_error())


@functools.cache
def _open(path: str, symbol: str) -> ctypes.CDLL:
    if "/" in path:
        refuse_if_truncated(Path(path))
    try:
        library = ctypes.CDLL(path)
        getattr(library, symbol)
    except (OSError, AttributeError) as error:
        raise LoadError(
            f"the renderer cannot be loaded ({error}); run make in a clone of Diecast, and set "
            f"DIECAST_FVR to its build/lib/{RENDERER}, or unset DIECAST_FVR"
        ) from None
    library.dc_error.restype = ctypes.c_char_p
    prepare_for_forks(library)
    return library


def _prebuilt() -> Path:
    return Path(os.environ.get("DIECAST_FVR") or TOOLKIT / "build/lib" / RENDERER)


def open_renderer(kernel: str) -> ctypes.CDLL:
    symbol = "fvr_render_scene_sized"
    if os.environ.get("DIECAST_FVR") or _prebuilt().is_file():
        return _open(os.environ.get("DIECAST_FVR") or str(_prebuilt()), symbol)
    try:
        return _open(RENDERER, symbol)
    except LoadError:
        return _open(build_library(RENDERER, basis_of(kernel)), symbol)


def open_readers() -> ctypes.CDLL:
    beside = _prebuilt().resolve().with_name(READERS)
    return _open(str(beside) if beside.is_file() else build_library(READERS, "sph"), "fvr_load")
