"""The particles that the renderer is timed on."""

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float64]


def plummer(count: int) -> tuple[Reals, Reals]:
    """The positions and h of a Plummer sphere of mass 1 and scale 1, cut at a radius of 4."""
    random = np.random.default_rng(1)
    root = np.cbrt(random.random(count) * (16 / 17) ** 1.5)
    radii = root / np.sqrt(1 - root**2)
    directions = random.normal(size=(count, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    density = 3 / (4 * np.pi) * (1 + radii**2) ** -2.5
    return radii[:, None] * directions, 1.2 * np.cbrt(1 / count / density)
