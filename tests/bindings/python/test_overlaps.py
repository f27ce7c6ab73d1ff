"""Calls in place, which MAY_OVERLAP allows."""

import numpy as np
import pytest

import diecast

MANIFEST = """
FAMILY(add, add.cu)
ARG(int, n) ARG(int, x_step) ARG(int, y_step)
IN(float, x, n) IN(float, w, n) OUT(float, y, n)
STRIDES(x, x_step) STRIDES(y, y_step)
MAY_OVERLAP(x, y)
BLOCK(1) GRID(n)
"""
SOURCE = "DC_KERNEL { int i = blockIdx.x; y[i * y_step] = 2 * x[i * x_step] + w[i]; }"


@pytest.fixture(scope="module")
def add():
    return diecast.build(MANIFEST, SOURCE)


@pytest.mark.parametrize(
    ("step", "wanted"), [(1, [10, 12, 14, 3, 4, 5]), (2, [10, 1, 14, 3, 18, 5])]
)
def test_one_array_serves_for_both(add, backend, step, wanted):
    whole = np.arange(6, dtype=np.float32)
    add.on(backend)(x=whole[::step][:3], w=[10, 10, 10], y=whole[::step][:3])
    assert whole.tolist() == wanted


def test_any_other_overlap_is_refused(add):
    whole = np.zeros(6, np.float32)
    for x in (whole[1:4], whole[::2]):
        with pytest.raises(diecast.ArgumentError, match="y overlaps x, and is not the same array"):
            add(x=x, w=[1, 2, 3], y=whole[:3])
    with pytest.raises(diecast.ArgumentError, match="with w; pass a copy for one, or add MAY_OV"):
        add(x=[1, 2, 3], w=whole[:3], y=whole[:3])
