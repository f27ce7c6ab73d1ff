"""Usage: tuner.py BUDGET STRATEGY

Has Kernel Tuner tune bench/tuning/stencil.cu over the space and the shapes of stencil.m4, and
prints each winner's name and case. It compiles with NVRTC, through CuPy, and checks each
configuration's result, as dc-tune does.
"""

import re
import sys
from pathlib import Path

import cupy  # type: ignore[import-not-found, unused-ignore]
import kernel_tuner  # type: ignore[import-not-found, unused-ignore]
import numpy as np
from cupyx.scipy.ndimage import correlate  # type: ignore[import-not-found, unused-ignore]

FOLDER = Path(__file__).resolve().parent.parent / "tuning"

PRELUDE = """
#define DC_INLINE static __device__ __forceinline__
#define DC_UNROLL _Pragma("unroll")
#define DC_KERNEL_AT_OCCUPANCY(blocks) \\
    extern "C" __global__ void __launch_bounds__(BLOCK_X * BLOCK_Y, blocks) stencil( \\
        int height, int width, const float *__restrict__ weights, \\
        const float *__restrict__ image, float *result)
"""

RESTRICTIONS = [
    "32 <= BLOCK_X * BLOCK_Y <= 1024",
    "BLOCK_X * BLOCK_Y * OCCUPANCY <= 2048",
    "TILE_X * TILE_Y <= 32",
    "STAGED == 0 or (BLOCK_X * TILE_X + 6 + PADDED) * (BLOCK_Y * TILE_Y + 6) * 4 <= 49152",
    "STAGED == 1 or PADDED == 0",
    "TILE_X > 1 or STRIDED == 0",
]


def tune(axes: dict[str, list[int]], height: int, width: int, budget: int, strategy: str) -> str:
    random = np.random.default_rng(1)
    weights = random.uniform(-1, 1, (7, 7)).astype(np.float32)
    image = random.uniform(-1, 1, (height, width)).astype(np.float32)
    expected = correlate(cupy.array(image), cupy.array(weights), mode="nearest")
    _, environment = kernel_tuner.tune_kernel(
        "stencil",
        PRELUDE + (FOLDER / "stencil.cu").read_text(),
        (width, height),
        [np.int32(height), np.int32(width), weights, image, np.zeros_like(image)],
        axes,
        block_size_names=["BLOCK_X", "BLOCK_Y"],
        grid_div_x=["BLOCK_X", "TILE_X"],
        grid_div_y=["BLOCK_Y", "TILE_Y"],
        restrictions=[*RESTRICTIONS, f"BLOCK_Y * TILE_Y * 65535 >= {height}"],
        answer=[None, None, None, None, expected.get()],
        atol=1e-4,
        lang="cupy",
        strategy=strategy,
        strategy_options={"max_fevals": budget},
        quiet=True,
    )
    return "+".join(f"{name.lower()}{environment['best_config'][name]}" for name in axes)


def main() -> None:
    manifest = (FOLDER / "stencil.m4").read_text()
    axes = {
        name.upper(): sorted(map(int, values.split(",")))
        for name, values in re.findall(r"^SEARCH\((\w+), (.*?)\)", manifest, re.M)
    }
    for case, height, width in re.findall(r"^CASE\((\w+), \D+(\d+)\D+(\d+)\)", manifest, re.M):
        print(tune(axes, int(height), int(width), int(sys.argv[1]), sys.argv[2]), case, flush=True)


if __name__ == "__main__":
    main()
