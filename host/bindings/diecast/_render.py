"""The renderer, on arrays. The structures are those of fvr.h."""

import ctypes
import functools
import os
from ctypes import c_bool, c_char_p, c_double, c_int, c_int64, c_void_p
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._abi import BACKENDS
from ._dynamo import never_compiled
from ._errors import ArgumentError, LoadError
from ._library import exception_for, prepare_for_forks, refuse_if_truncated

_LIBRARY: Final = "libfvr.so.1"
_METHODS: Final = ("auto", "direct", "gridded")
_COUNTS: Final = ("particles", "skipped", "outside", "on_edge", "widened", "direct", "gridded")
_LONGEST_SIDE: Final = 16384


class _Particles(ctypes.Structure):
    _fields_ = (
        ("count", c_int64),
        ("positions", c_void_p),
        ("masses", c_void_p),
        ("h", c_void_p),
    )


class _Where(ctypes.Structure):
    _fields_ = (("backend", c_int), ("stream", c_void_p))


class _Settings(ctypes.Structure):
    _fields_ = (
        ("kernel", c_char_p),
        ("support", c_double),
        ("size", c_int * 2),
        ("view", c_double * 4),
        ("rotate", c_double * 3),
        ("pivot", c_double * 3),
        ("periodic", c_bool),
        ("box", c_double * 3),
        ("tolerance", c_double),
        ("method", c_int),
        ("where", _Where),
    )


class _Report(ctypes.Structure):
    _fields_ = (
        *((name, c_int64) for name in _COUNTS),
        ("mass", c_double),
        ("picture_mass", c_double),
        ("view", c_double * 4),
        ("seconds", c_double),
    )


@dataclass(frozen=True, eq=False)
class Picture:
    """Mass per area, in rows from the lowest y, with the members of fvr_report."""

    values: NDArray[np.float64] = field(repr=False)
    view: tuple[float, ...]
    particles: int
    skipped: int
    outside: int
    on_edge: int
    widened: int
    direct: int
    gridded: int
    mass: float
    picture_mass: float
    seconds: float

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.values.astype(dtype or np.float64, copy=bool(copy))


@functools.cache
def _open(chosen: str | None) -> ctypes.CDLL:
    built = Path(__file__).resolve().parent / "../../../build/lib" / _LIBRARY
    path = chosen or (str(built) if built.is_file() else _LIBRARY)
    if "/" in path:
        refuse_if_truncated(Path(path))
    try:
        library = ctypes.CDLL(path)
        library.fvr_render.argtypes = (c_void_p,) * 4
    except (OSError, AttributeError) as error:
        raise LoadError(
            f"the renderer cannot be loaded ({error}); run make in a clone of Diecast, and set "
            f"DIECAST_FVR to its build/lib/{_LIBRARY}"
        ) from None
    library.dc_error.restype = c_char_p
    prepare_for_forks(library)
    return library


def _reals(name: str, value: ArrayLike) -> NDArray[np.float64]:
    if np.ma.is_masked(value):
        raise ArgumentError(f"{name} has masked values; remove those particles from every array")
    try:
        return np.asarray(value).astype(np.float64, order="C", casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise ArgumentError(f"{name} must be real numbers on the host ({error})") from None


def _spread(name: str, value: ArrayLike, count: int, one_for_all: bool) -> NDArray[np.float64]:
    array = _reals(name, value)
    if one_for_all and array.shape == ():
        return np.full(count, array)
    if array.shape != (count,):
        remedy = f"pass {count} numbers" + (", or one for all" if one_for_all else "")
        raise ArgumentError(f"{name} has the shape {array.shape}; {remedy}")
    return array


def _given(name: str, value: ArrayLike | None, count: int, one_for_all: bool) -> tuple[float, ...]:
    """In C, zeros ask for the default; here None does."""
    if value is None:
        return (0,) * count
    numbers = _spread(name, value, count, one_for_all)
    if not numbers.any():
        raise ArgumentError(f"{name} cannot be 0; leave it out to get the default")
    return tuple(numbers)


def _choice(name: str, value: str, choices: tuple[str, ...]) -> int:
    if value not in choices:
        raise ArgumentError(f"{name} cannot be {value!r}; pass one of {choices}")
    return choices.index(value)


@never_compiled
def render(
    positions: ArrayLike,
    masses: ArrayLike,
    h: ArrayLike,
    *,
    kernel: str = "sph",
    support: float | None = None,
    size: ArrayLike = 512,
    view: ArrayLike | None = None,
    rotate: ArrayLike = (0, 0, 0),
    pivot: ArrayLike = (0, 0, 0),
    periodic: bool = False,
    box: ArrayLike | None = None,
    tolerance: float = 1e-5,
    method: str = "auto",
    on: str = "default",
) -> Picture:
    """The column density of particles. positions has a row of x, y and z for each.

    masses and h may be one number for all. The keywords are the options of the fvr command: size
    is (nx, ny), and view is (xmin, xmax, ymin, ymax). on is "cuda", "cpu" or "emulate".
    """
    points = _reals("positions", positions)
    if points.ndim != 2 or points.shape[1] != 3:
        raise ArgumentError(
            f"positions has the shape {points.shape}; pass a row of x, y and z for each particle, "
            "as np.column_stack([x, y, z]) makes"
        )
    count = len(points)
    arrays = (points, _spread("masses", masses, count, True), _spread("h", h, count, True))
    sides = _given("size", size, 2, True)
    if not all(1 <= side < 2**31 and side == int(side) for side in sides):
        raise ArgumentError(f"size cannot be {size!r}; pass whole numbers from 1")
    if not isinstance(kernel, str) or not kernel.isprintable():
        raise ArgumentError(f"kernel cannot be {kernel!r}; pass a name such as 'wendland'")
    if box is not None and not periodic:
        raise ArgumentError("box does nothing alone; add periodic=True")
    nx, ny = map(int, sides)
    settings = _Settings(
        kernel.encode(),
        _given("support", support, 1, True)[0],
        (nx, ny),
        _given("view", view, 4, False),
        tuple(_spread("rotate", rotate, 3, False)),
        tuple(_spread("pivot", pivot, 3, False)),
        bool(periodic),
        _given("box", box, 3, True),
        _given("tolerance", tolerance, 1, True)[0],
        _choice("method", method, _METHODS),
        _Where(_choice("on", on, tuple(BACKENDS))),
    )

    # The library refuses a longer side before it writes, and says what would fit.
    values = np.empty((ny, nx) if max(nx, ny) <= _LONGEST_SIDE else 1)
    library, report = _open(os.environ.get("DIECAST_FVR")), _Report()
    particles = _Particles(count, *(array.ctypes.data for array in arrays))
    if status := library.fvr_render(
        ctypes.byref(settings), ctypes.byref(particles), values.ctypes.data, ctypes.byref(report)
    ):
        raise exception_for(status, library.dc_error())
    facts = {name: getattr(report, name) for name in (*_COUNTS, "mass", "picture_mass", "seconds")}
    return Picture(values, tuple(report.view), **facts)
