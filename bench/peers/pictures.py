"""Races the renderer on the CPU against sarracen's back end, from host arrays to a picture.

docs/benchmarks.md has the method. sarracen's public function would compile again for every call.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from plummer import Reals, plummer
from sarracen.interpolate.cpu_backend import CPUBackend  # type: ignore[import-not-found]
from sarracen.kernels import CubicSplineKernel  # type: ignore[import-not-found]

import diecast

COUNT, EDGE, ROUNDS = 1 << 20, 5.0, 5
COLUMN = CubicSplineKernel().get_column_kernel_func(1000)
WAYS: dict[str, dict[str, Any]] = {
    "default": {},
    "splat": {"method": "splat"},
    "widen 5": {"widen": 5},
}


def by_sarracen(x: Reals, y: Reals, masses: Reals, h: Reals, size: int) -> Reals:
    edges = (-EDGE, EDGE, -EDGE, EDGE)
    return np.asarray(
        CPUBackend.interpolate_3d_projection(x, y, masses, h, COLUMN, 2, size, size, *edges, False)
    )


def by_diecast(positions: Reals, masses: Reals, h: Reals, size: int, **options: Any) -> Reals:
    view = (-EDGE, EDGE, -EDGE, EDGE)
    return diecast.render(positions, masses, h, size=size, view=view, on="cpu", **options).values


def seconds_of(call: Callable[[], Reals]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def main() -> int:
    positions, h = plummer(COUNT)
    masses = np.full(COUNT, 1 / COUNT)
    theirs = partial(by_sarracen, positions[:, 0].copy(), positions[:, 1].copy(), masses)
    print("size  way       sarracen   diecast   speed-up   difference")
    for size in (512, 1024):
        # sarracen samples points, so the check averages a finer picture, or widens its particles.
        averages = theirs(h, 3 * size).reshape(size, 3, size, 3).mean(axis=(1, 3))
        widened = theirs(np.maximum(h, 2.5 * 2 * EDGE / size), size)
        for way, options in WAYS.items():
            ours = partial(by_diecast, positions, masses, h, size, **options)
            right = widened if "widen" in options else averages
            difference = np.abs(ours() - right).max() / right.max()
            rounds = [
                (seconds_of(partial(theirs, h, size)), seconds_of(ours)) for _ in range(ROUNDS)
            ]
            slow, quick = (1e3 * statistics.median(times) for times in zip(*rounds, strict=True))
            times = f"{slow:7.0f} ms{quick:7.0f} ms"
            print(f"{size:4}  {way:8}{times}{slow / quick:11.1f}{difference:13.1e}")
            if not difference < 3e-3:
                print("The pictures differ by over 3e-3 of the peak.", file=sys.stderr)
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
