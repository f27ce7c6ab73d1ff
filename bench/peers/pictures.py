"""Races the renderer on the CPU against sarracen's back end, from host arrays to a picture.

docs/benchmarks.md has the method. sarracen's public function would compile again for every call.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from sarracen.interpolate.cpu_backend import CPUBackend  # type: ignore[import-not-found]
from sarracen.kernels import CubicSplineKernel  # type: ignore[import-not-found]

import diecast

Reals = NDArray[np.float64]
COUNT, EDGE, ROUNDS = 1 << 20, 5.0, 5
COLUMN = CubicSplineKernel().get_column_kernel_func(1000)


def plummer() -> tuple[Reals, Reals]:
    """The positions and h of the case medium."""
    random = np.random.default_rng(1)
    root = np.cbrt(random.random(COUNT) * (16 / 17) ** 1.5)
    radii = root / np.sqrt(1 - root**2)
    directions = random.normal(size=(COUNT, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    density = 3 / (4 * np.pi) * (1 + radii**2) ** -2.5
    return radii[:, None] * directions, 1.2 * np.cbrt(1 / COUNT / density)


def by_sarracen(x: Reals, y: Reals, masses: Reals, h: Reals, size: int) -> Reals:
    edges = (-EDGE, EDGE, -EDGE, EDGE)
    return np.asarray(
        CPUBackend.interpolate_3d_projection(x, y, masses, h, COLUMN, 2, size, size, *edges, False)
    )


def by_diecast(positions: Reals, masses: Reals, h: Reals, size: int) -> Reals:
    view = (-EDGE, EDGE, -EDGE, EDGE)
    return diecast.render(positions, masses, h, size=size, view=view, on="cpu").values


def seconds_of(call: Callable[[], Reals]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def main() -> int:
    positions, h = plummer()
    masses = np.full(COUNT, 1 / COUNT)
    x, y = positions[:, 0].copy(), positions[:, 1].copy()
    print("size    sarracen   diecast   speed-up   difference")
    for size in (512, 1024):
        ours = partial(by_diecast, positions, masses, h, size)
        theirs = partial(by_sarracen, x, y, masses, h, size)

        # Only the check widens sarracen's particles as ours are, since that costs it time.
        right = by_sarracen(x, y, masses, np.maximum(h, 2.5 * 2 * EDGE / size), size)
        difference = np.abs(ours() - right).max() / right.max()
        rounds = [(seconds_of(theirs), seconds_of(ours)) for _ in range(ROUNDS)]
        slow, quick = (1e3 * statistics.median(times) for times in zip(*rounds, strict=True))
        print(f"{size:4} {slow:8.0f} ms {quick:6.0f} ms {slow / quick:10.1f} {difference:12.1e}")
        if not difference < 1e-3:
            print("The pictures differ by over 1e-3 of the peak.", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
