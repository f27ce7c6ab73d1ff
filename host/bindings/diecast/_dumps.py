"""Binary snapshots, which other packages read: sarracen for Phantom, and pynbody for the rest."""

import functools
import re
import struct
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Final

import numpy as np

from ._errors import ArgumentError
from ._fvr import import_extra
from ._particles import Particles, Reals

_PYNBODY_FAMILIES: Final = {0: "gas", 1: "dm", 4: "star", 5: "bh"}

# The particles of a type, or of the default type. h is empty if the file has none.
Reader = Callable[[Path, int | None], Particles]


def _reals(values: Any) -> Reals:
    return np.array(values, np.float64, order="C", subok=False)


def _lookup(path: Path, table: Any, keys: Mapping[str, str]) -> Callable[[str], tuple[Reals, str]]:
    """keys has the table's key for each name. pynbody can derive further quantities."""

    def read_quantity(name: str) -> tuple[Reals, str]:
        component = re.fullmatch(r"(.+)\[(\d+)\]", name)
        key = component[1] if component else name
        try:
            values = _reals(table[keys.get(key, key)])
            values = values[:, int(component[2])].copy() if component else values
        except (KeyError, IndexError, OSError):
            raise ArgumentError(
                f"{path} has no quantity {name!r}; pass one of {', '.join(keys)}"
            ) from None
        if values.ndim > 1:
            raise ArgumentError(f"{name} has several components; choose one, as in '{name}[0]'")
        return values, ""

    return read_quantity


def _read_phantom(path: Path, itype: int | None) -> Particles:
    sarracen = import_extra("sarracen", f"{path} is a Phantom dump, and reading it")
    frames = sarracen.read_phantom(str(path))
    table = frames[0] if isinstance(frames, list | tuple) else frames
    header, itype = table.params, 1 if itype is None else itype
    types = table["itype"] if "itype" in table else np.ones(len(table), int)
    if not np.any(types == itype):
        raise ArgumentError(
            f"{path} has no particles of type {itype}; pass a type from {np.unique(types).tolist()}"
        )
    table = table[types == itype]
    mass_key = "massoftype" if itype == 1 else f"massoftype_{itype}"
    masses = table[table.mcol] if table.mcol else np.full(len(table), header[mass_key])
    sides = tuple(float(header.get(f"{a}max", 0) - header.get(f"{a}min", 0)) for a in "xyz")
    if "rho" not in table and "hfact" in header:
        table = table.assign(rho=masses * (header["hfact"] / table["h"]) ** 3)
    return Particles(
        _reals(table[["x", "y", "z"]]),
        _reals(masses),
        _reals(table["h"]),
        box=sides if min(sides) > 0 else None,
        time=float(header["time"]) if "time" in header else None,
        _read_quantity=_lookup(path, table, {name: name for name in table.columns}),
    )


def _choose_family(path: Path, snapshot: Any, number: int | None) -> Any:
    families = {family.name: family for family in snapshot.families()}
    if number is None and len(families) == 1:
        return snapshot[snapshot.families()[0]]
    name = _PYNBODY_FAMILIES.get(number or 0)
    if name not in families:
        present = [f"{key} ({name})" for key, name in _PYNBODY_FAMILIES.items() if name in families]
        raise ArgumentError(
            f"{path} has no particles of type {number or 0}; pass the type {' or '.join(present)}"
        )
    return snapshot[families[name]]


def _rename_blocks(keys: dict[str, str], has_cooling: bool) -> dict[str, str]:
    """Gadget's first format has no labels, and pynbody guesses another order than Gadget's."""
    guessed = [key for key in ("nh", "nhe", "smooth", "sfr") if key in keys]
    written = ("rho", "ne", "nh", "smooth") if has_cooling else ("rho", "smooth")
    others = {name: key for name, key in keys.items() if key not in guessed}
    return others | dict(zip(written, guessed, strict=False))


def _read_with_pynbody(path: Path, number: int | None, has_labels: bool = True) -> Particles:
    """Gadget stores the support as h. Gasoline and ChaNGa store half of it, in a file of its own.

    pynbody warns of the units and the cosmology that it assumes, none of which is used here.
    """
    pynbody = import_extra("pynbody", f"{path} is a Gadget or tipsy binary, and reading it")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        snapshot = pynbody.load(str(path))
        part = _choose_family(path, snapshot, number)
        is_tipsy = isinstance(snapshot, pynbody.snapshot.tipsy.TipsySnap)
        keys = {name: name for name in sorted(part.loadable_keys())}
        if not has_labels:
            keys = _rename_blocks(keys, bool(snapshot.header.flag_cooling))
        lengths = [keys[name] for name in ("smooth", "smoothlength") if name in keys]
        h = _reals(part[lengths[0]] if lengths else [])
        positions, masses = _reals(part["pos"]), _reals(part["mass"])
    side = 0.0 if is_tipsy else float(snapshot.header.BoxSize)
    return Particles(
        positions,
        masses,
        h if h.any() else h[:0],  # a tipsy file of h has zeros for all but the gas
        support=2 if is_tipsy else 1,
        box=(side,) * 3 if side > 0 else None,
        time=float(snapshot._header_t if is_tipsy else snapshot.header.time),
        redshift=None if is_tipsy else float(snapshot.header.redshift),
        _read_quantity=_lookup(path, part, keys),
    )


def reader_for(path: Path) -> Reader | None:
    """Goes by the first words of the file, or of the first of a Gadget snapshot's files."""
    first = path if path.exists() else Path(f"{path}.0")
    if not first.is_file():
        return None
    with first.open("rb") as file:
        start = file.read(32).ljust(32, b"\xff")
    for order in "<>":
        words = struct.unpack(f"{order}8i", start)
        if words[1] == 60769:
            return _read_phantom
        if words[0] in (8, 256) or (words[3] == 3 and words[2] == sum(words[4:7])):
            return functools.partial(_read_with_pynbody, has_labels=words[0] != 256)
    return None
