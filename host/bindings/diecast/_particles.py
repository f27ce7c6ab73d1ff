"""The particles of a snapshot, with what is known about them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentError
from ._fvr import import_extra

Reals = NDArray[np.float64]
_NEIGHBOURS: Final = 32


def _refuse_quantity(name: str) -> tuple[Reals, str]:
    raise ArgumentError(f"these particles have no quantity {name!r}; pass an array of values")


@dataclass(frozen=True, eq=False)
class Particles:
    """What read returns. render takes kernel, support and box from here unless it is given them.

    support is None for Phantom's convention. units may have "length", "mass" and "time".
    """

    positions: Reals = field(repr=False)
    masses: Reals = field(repr=False)
    h: Reals = field(repr=False)
    kernel: str = "sph"
    support: float | None = None
    box: tuple[float, ...] | None = None
    time: float | None = None
    redshift: float | None = None
    units: Mapping[str, str] = field(default_factory=dict)
    # Returns a column or dataset of the file, with its unit or "".
    _read_quantity: Callable[[str], tuple[Reals, str]] = field(default=_refuse_quantity, repr=False)
    _has_z: bool = field(default=True, repr=False)

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, name: str) -> Reals:
        if not isinstance(name, str):
            raise TypeError("Particles are indexed by a quantity's name; index .positions instead")
        return self._read_quantity(name)[0]


def reach_of_neighbours(positions: Reals) -> Reals:
    """The distance from each particle to its 32nd nearest neighbour, or its farthest."""
    if len(positions) < 2:
        raise ArgumentError("one particle has no neighbours to take h from; pass smoothing=H")
    spatial = import_extra("scipy.spatial", "finding h from the neighbours")
    rank = min(_NEIGHBOURS + 1, len(positions))
    distances, _ = spatial.KDTree(positions).query(positions, k=[rank], workers=-1)
    return np.ascontiguousarray(distances[:, 0], np.float64)
