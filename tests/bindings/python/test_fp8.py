"""The 8-bit reals, against ml_dtypes."""

import ml_dtypes
import numpy as np
import pytest

import diecast

MANIFEST = """
FAMILY(eight, eight.cu)
BATCH()
AXIS(real, e4m3 = dc_fp8_e4m3, e5m2 = dc_fp8_e5m2)
ARG(int, n)
ARG(REAL, factor)
IN(REAL, x, n)
OUT(REAL, y, n)
BLOCK(64)
COVER(n)
"""
SOURCE = """
DC_KERNEL
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = DC_NARROW(REAL, DC_WIDEN(REAL, factor) * DC_WIDEN(REAL, x[i]));
}
"""
DTYPES = {"e4m3": ml_dtypes.float8_e4m3fn, "e5m2": ml_dtypes.float8_e5m2}


@pytest.fixture(scope="module")
def eight():
    return diecast.build(MANIFEST, SOURCE)


@pytest.mark.parametrize("dtype", DTYPES.values())
def test_the_dtype_chooses_the_variant_and_products_saturate(eight, backend, dtype):
    x = np.arange(256, dtype=np.uint8).view(dtype)
    largest = float(ml_dtypes.finfo(dtype).max)
    y = eight.on(backend)(factor=1.49, x=x)
    with np.errstate(invalid="ignore"):
        want = np.clip(1.5 * x.astype(np.float32), -largest, largest).astype(dtype)
    assert y.dtype == dtype
    np.testing.assert_array_equal(y.astype(np.float32), want.astype(np.float32))


@pytest.mark.parametrize(
    ("real", "fits", "too_large"), [("e4m3", 464, 465), ("e5m2", 61439, 61440)]
)
def test_a_number_that_would_saturate_is_refused(eight, real, fits, too_large):
    y = eight(real=real, factor=fits, x=[1, -1])
    largest = float(ml_dtypes.finfo(DTYPES[real]).max)
    assert y.astype(np.float32).tolist() == [largest, -largest]
    with pytest.raises(diecast.Error, match="factor"):
        eight(real=real, factor=too_large, x=[1])


def test_another_dtype_is_refused_by_name(eight):
    with pytest.raises(diecast.Error, match="must hold float8_e4m3fn or float8_e5m2"):
        eight(factor=1, x=np.ones(2, np.uint8))


@pytest.mark.parametrize("name", ["float8_e4m3fn", "float8_e5m2"])
def test_tensors_of_pytorch(eight, name):
    torch = pytest.importorskip("torch")
    x = torch.tensor([1, -3, 0.25], device="cuda" if torch.cuda.is_available() else "cpu")
    y = eight(factor=2, x=x.to(getattr(torch, name)))
    assert y.dtype == getattr(torch, name)
    assert y.float().tolist() == [2, -6, 0.5]
