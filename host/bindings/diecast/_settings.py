"""From render's keywords to the structures of fvr.h."""

import ctypes
from collections.abc import Iterator, Mapping
from ctypes import c_bool, c_char_p, c_double, c_int, c_void_p
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike

from ._abi import BACKENDS
from ._errors import ArgumentError
from ._particles import Reals

_METHODS: Final = ("auto", "direct", "gridded", "splat")
LENGTH_OPTIONS: Final = ("view", "pivot", "box", "centre", "width", "slice", "depth")


class _Where(ctypes.Structure):
    _fields_ = (("backend", c_int), ("stream", c_void_p))


class Settings(ctypes.Structure):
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
        ("widen", c_double),
        ("has_centre", c_bool),
        ("has_slice", c_bool),
        ("centre", c_double * 3),
        ("width", c_double),
        ("slice", c_double),
        ("depth", c_double * 2),
    )


def _units_in(value: Any) -> Iterator[Any]:
    """Those of unyt, pint, pynbody and Astropy. A short list may hold quantities."""
    unit = getattr(value, "units", getattr(value, "unit", None))
    if unit is not None and str(unit) not in ("", "dimensionless", "NoUnit()"):
        yield unit
    for item in value[:4] if isinstance(value, list | tuple) else ():
        yield from _units_in(item)


def common_unit(values: Mapping[str, Any], of_file: str = "") -> str:
    """The unit of those values that have one, or the file's, or "". Refuses units that differ."""
    found: list[tuple[str, Any]] = [("the file", of_file)] if of_file else []
    found += [(name, unit) for name, value in values.items() for unit in _units_in(value)]
    for name, unit in found[1:]:
        first_name, first = found[0]
        if str(unit) != str(first) and not (type(unit) is type(first) and unit == first):
            raise ArgumentError(
                f"{first_name} is in {first}, and {name} is in {unit}; convert them to one unit"
            )
    return str(found[0][1]) if found else ""


def _bare(value: Any) -> Any:
    """NumPy cannot convert a list of Astropy's quantities."""
    if isinstance(value, list | tuple) and next(_units_in(value), None) is not None:
        return [np.asarray(_bare(item)) for item in value]
    return value


def reals(name: str, value: ArrayLike) -> Reals:
    if np.ma.is_masked(value):
        raise ArgumentError(f"{name} has masked values; remove those particles from every array")
    try:
        array = np.asarray(_bare(value))
        return array.astype(np.float64, order="C", casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise ArgumentError(f"{name} must be real numbers on the host ({error})") from None


def broadcast(name: str, value: ArrayLike, count: int, one_for_all: bool) -> Reals:
    array = reals(name, value)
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
    numbers = broadcast(name, value, count, one_for_all)
    if not numbers.any():
        raise ArgumentError(f"{name} cannot be 0; leave it out to get the default")
    return tuple(numbers)


def _choice(name: str, value: str, choices: tuple[str, ...]) -> int:
    if value not in choices:
        raise ArgumentError(f"{name} cannot be {value!r}; pass one of {choices}")
    return choices.index(value)


def _depth(depth: ArrayLike | None, middle: float) -> tuple[float, ...]:
    ends = _given("depth", depth, 2, True)
    if depth is None or reals("depth", depth).shape != ():
        return ends
    return middle - ends[0] / 2, middle + ends[0] / 2


def make_settings(
    *,
    kernel: str,
    support: float | None,
    size: ArrayLike,
    view: ArrayLike | None,
    rotate: ArrayLike,
    pivot: ArrayLike,
    periodic: bool,
    box: ArrayLike | None,
    tolerance: float,
    method: str,
    on: str,
    widen: float,
    centre: ArrayLike | None,
    width: float | None,
    slice: float | None,
    depth: ArrayLike | None,
) -> Settings:
    sides = _given("size", size, 2, True)
    if not all(1 <= side < 2**31 and side == int(side) for side in sides):
        raise ArgumentError(f"size cannot be {size!r}; pass whole numbers from 1")
    if not isinstance(kernel, str) or not kernel.isprintable():
        raise ArgumentError(f"kernel cannot be {kernel!r}; pass a name such as 'wendland'")
    if box is not None and not periodic:
        raise ArgumentError("box does nothing alone; add periodic=True")
    if (angle := common_unit({"rotate": rotate})) not in ("", "deg", "degree"):
        raise ArgumentError(f"rotate is in {angle}; convert it to degrees")
    settings = Settings(
        kernel.encode(),
        _given("support", support, 1, True)[0],
        tuple(map(int, sides)),
        _given("view", view, 4, False),
        tuple(broadcast("rotate", rotate, 3, False)),
        tuple(broadcast("pivot", pivot, 3, False)),
        bool(periodic),
        _given("box", box, 3, True),
        _given("tolerance", tolerance, 1, True)[0],
        _choice("method", method, _METHODS),
        _Where(_choice("on", on, tuple(BACKENDS))),
        broadcast("widen", widen, 1, True)[0],
        centre is not None,
        slice is not None,
        tuple(broadcast("centre", (0, 0, 0) if centre is None else centre, 3, False)),
        _given("width", width, 1, True)[0],
        broadcast("slice", 0 if slice is None else slice, 1, True)[0],
    )
    settings.depth = _depth(depth, (settings.pivot if centre is None else settings.centre)[2])
    return settings
