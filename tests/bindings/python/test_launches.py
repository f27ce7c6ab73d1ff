"""A cooperative launch. test_gemm.py has the other attributes."""

import numpy as np
from conftest import ROOT

import diecast


def test_a_cooperative_grid_meets_as_a_whole(backend):
    folder = ROOT / "tests/runtime/families"
    files = {path.name: path.read_text() for path in folder.glob("teams*")}
    teams = diecast.build(files.pop("teams.m4"), files.pop("teams.cu"), files)
    ring, unused = np.arange(1000, dtype=np.int32), ("clusters", "spare", "blocks", "shared_bytes")
    teams.on(backend)(
        divisor=3, x=1, y=1, rounds=3, ring=ring, chain=ring[:0], **dict.fromkeys(unused, 0)
    )
    assert np.array_equal(ring, (np.arange(1000) + 303) % 1000)
