"""The renderer's one call."""

import inspect
import os
from typing import Any

from numpy.typing import ArrayLike

from ._dynamo import never_compiled
from ._errors import ArgumentError
from ._particles import Particles
from ._picture import Picture
from ._read import read
from ._scene import Scene

Snapshot = Particles | str | os.PathLike[str]


def is_snapshot(value: object) -> bool:
    return isinstance(value, Particles | str | os.PathLike)


def particles_of(snapshot: Snapshot) -> Particles:
    return snapshot if isinstance(snapshot, Particles) else read(snapshot)


def _gather(positions: Any, masses: Any, h: Any) -> Particles:
    is_whole = is_snapshot(positions)
    if is_whole and (masses is not None or h is not None):
        raise ArgumentError("a snapshot has its own masses and h; pass its .positions instead")
    if not is_whole and (masses is None or h is None):
        raise ArgumentError("positions need masses and h; pass an array or a number for each")
    return particles_of(positions) if is_whole else Particles(positions, masses, h)


@never_compiled
def render(
    positions: ArrayLike | Snapshot,
    masses: ArrayLike | None = None,
    h: ArrayLike | None = None,
    *,
    kernel: str | None = None,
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
    widen: float = 0,
    centre: ArrayLike | None = None,
    width: float | None = None,
    quantity: ArrayLike | str | None = None,
    slice: float | None = None,
    depth: ArrayLike | None = None,
) -> Picture:
    """Draws what read returns; or a path; or rows of x, y and z, with masses and h.

    masses and h may be one number for all. The keywords are the options of the fvr command: size
    is (nx, ny), and view is (xmin, xmax, ymin, ymax). quantity is an array, or a name in the
    snapshot. on is "cuda", "cpu" or "emulate".
    """
    options = {name: value for name, value in locals().items() if name in OPTIONS}
    scene = Scene(_gather(positions, masses, h), quantity, kernel)
    try:
        return scene.draw(**options)
    finally:
        scene.close()


# The keywords that may change from one picture of a Scene to the next, with their defaults.
OPTIONS = {
    name: parameter.default
    for name, parameter in inspect.signature(render).parameters.items()
    if parameter.kind is parameter.KEYWORD_ONLY and name not in ("kernel", "quantity")
}
