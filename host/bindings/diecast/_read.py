"""Reads a snapshot. The structures are those of host/fvr/loader/load.c."""

import ctypes
import dataclasses
import math
import os
from collections.abc import Mapping
from ctypes import POINTER, c_bool, c_char, c_char_p, c_double, c_int, c_int64
from pathlib import Path
from typing import Final

import numpy as np

from ._dumps import reader_for
from ._errors import ArgumentError, Error
from ._fvr import check, open_readers
from ._particles import Particles, Reals, reach_of_neighbours

_COLUMNS: Final = ("x", "y", "z", "m", "h", "quantity")
_TYPES: Final = {None: -1, "all": -2}
_LONGEST_NAME: Final = 100
_Unit = c_char * 32


class _Request(ctypes.Structure):
    _fields_ = (
        ("path", c_char_p),
        ("columns", c_char_p * len(_COLUMNS)),
        ("constants", c_double * len(_COLUMNS)),
        ("type", c_int),
    )


class _Loaded(ctypes.Structure):
    _fields_ = (
        ("count", c_int64),
        ("values", POINTER(c_double)),
        ("kernel", c_char_p),
        ("support", c_double),
        ("box", c_double * 3),
        ("time", c_double),
        ("redshift", c_double),
        ("units", _Unit * len(_COLUMNS)),
        ("time_unit", _Unit),
        ("lacks_lengths", c_bool),
        ("lacks_z", c_bool),
    )


def _column_name(given: str | int) -> bytes:
    name = str(given).encode()
    if not name.strip(b"0") or len(name) > _LONGEST_NAME or b"\0" in name:
        raise ArgumentError(f"a column cannot be {given!r}; pass its name, or its number from 1")
    return name


def _load(request: _Request) -> tuple[_Loaded, list[Reals]]:
    """Returns the positions, masses, h and quantity too."""
    library, loaded = open_readers(), _Loaded()
    try:
        check(library, library.fvr_load(ctypes.byref(request), ctypes.byref(loaded)))
        rows = np.ctypeslib.as_array(loaded.values, (loaded.count, len(_COLUMNS)))
        return loaded, [rows[:, :3].copy(), *(rows[:, q].copy() for q in (3, 4, 5))]
    finally:
        library.fvr_free_values(loaded.values)


def _read_with_fvr(request: _Request) -> Particles:
    def read_quantity(name: str) -> tuple[Reals, str]:
        again = _Request.from_buffer_copy(request)
        again.columns[-1] = _column_name(name)
        found, arrays = _load(again)
        return arrays[-1], found.units[-1].value.decode(errors="replace")

    loaded, (positions, masses, h, _) = _load(request)
    units = {"length": loaded.units[0].value, "mass": loaded.units[3].value}
    units["time"] = loaded.time_unit
    return Particles(
        positions,
        masses,
        h[:0] if loaded.lacks_lengths else h,
        (loaded.kernel or b"sph").decode(),
        loaded.support or None,
        tuple(loaded.box) if loaded.box[0] > 0 else None,
        None if math.isnan(loaded.time) else loaded.time,
        None if math.isnan(loaded.redshift) else loaded.redshift,
        {name: unit.decode(errors="replace") for name, unit in units.items() if unit},
        read_quantity,
        not loaded.lacks_z,
    )


def _read_any(
    path: Path, type: int | str | None, columns: Mapping[str, str | int], constants: list[float]
) -> Particles:
    reader = reader_for(path)
    if not reader:
        request = _Request(os.fsencode(path.absolute()), type=int(_TYPES.get(type, type or 0)))  # type: ignore[arg-type]
        for letter, name in columns.items():
            request.columns[_COLUMNS.index(letter)] = _column_name(name)
        request.constants[3:5] = constants
        return _read_with_fvr(request)
    if columns or isinstance(type, str):
        raise ArgumentError(f"{path} is a binary dump; pass a number as its type, and no columns")
    try:
        particles = reader(path, type)
    except Error:
        raise
    except Exception as error:  # Each package has its own for a damaged file.
        raise ArgumentError(f"{path} cannot be read ({error!r}); check that it is whole") from error
    masses, h = (
        np.full(len(particles), constant) if constant else own
        for constant, own in zip(constants, (particles.masses, particles.h), strict=True)
    )
    return dataclasses.replace(particles, masses=masses, h=h)


def read(
    path: str | os.PathLike[str],
    *,
    type: int | str | None = None,
    columns: Mapping[str, str | int] | None = None,
    mass: float | None = None,
    smoothing: float | str | None = None,
) -> Particles:
    """Reads what the fvr command does, and also Phantom dumps, Gadget binaries and tipsy.

    The keywords are the command's options: columns is a mapping such as {"x": "posx", "h": 5}.
    h comes from the nearest neighbours if a snapshot has none, or if smoothing is "neighbours".
    """
    if type not in (None, "all", *range(64)):
        raise ArgumentError(f"type cannot be {type!r}; pass a number from 0 to 63, or 'all'")
    if not set(columns or ()) <= set("xyzmh"):
        raise ArgumentError(f"columns cannot be {columns!r}; its keys are x, y, z, m and h")
    if "\0" in os.fspath(path):
        raise ArgumentError(f"{path!r} is not a path; remove the NUL")
    wants_neighbours = smoothing in ("neighbours", "neighbors")
    constants = {"mass": mass, "smoothing": 1 if wants_neighbours else smoothing}
    for name, value in constants.items():
        if value is not None and (isinstance(value, str) or not 0 < value <= 1e60):
            other = ", or 'neighbours'" if name == "smoothing" else ""
            raise ArgumentError(f"{name} cannot be {value!r}; pass a number over 0{other}")

    numbers = [float(value or 0) for value in constants.values()]
    particles = _read_any(Path(path).expanduser(), type, columns or {}, numbers)
    if wants_neighbours or particles.h.size == 0:
        return dataclasses.replace(particles, h=reach_of_neighbours(particles.positions), support=1)
    return particles


def galaxy() -> Particles:
    """The built-in model of fvr --demo: a spiral galaxy of mass 1, with a companion."""
    return _read_with_fvr(_Request(type=_TYPES[None]))
