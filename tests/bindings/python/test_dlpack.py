"""Arrays that are known only by their __dlpack__."""

import gc
import sys

import numpy as np
import pytest
from conftest import HAS_GPU, needs_gpu, texts_of
from test_device import fill_late  # noqa: F401
from test_fp8 import eight  # noqa: F401

import diecast


class Packed:
    def __init__(self, array):
        self.array = array
        self.__dlpack_device__ = array.__dlpack_device__

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)


class Unversioned(Packed):
    def __dlpack__(self, stream=None):
        return self.array.__dlpack__(stream=stream)


class Temporary(Packed):
    """Only the capsule keeps this one's memory."""

    def __dlpack__(self, **options):
        return (self.array + 0).__dlpack__(**options)


@pytest.mark.parametrize("wrap", [Packed, Unversioned])
def test_an_array_is_used_in_place_and_is_let_go(axpby, backend, wrap):
    a = np.float32([1, 2, 3])
    given, references = wrap(a), sys.getrefcount(a) + 2
    assert axpby.on(backend)(alpha=2, a=given, beta=1, b=wrap(np.ones(3, np.float32))) is given
    assert a.tolist() == [3, 5, 7]
    assert sys.getrefcount(a) <= references


def test_a_bound_call_keeps_the_capsule(reduce):
    call = reduce.bind(values=Temporary(np.ones(10**6, np.float32)))
    gc.collect()
    assert call().tolist() == [10**6]


def test_shapes_strides_and_offsets_are_followed():
    slices = diecast.build(*texts_of("tests/bindings/slices"))
    x = np.arange(60, dtype=np.float32).reshape(3, 2, 10)[:, :, 1::3]
    assert np.array_equal(slices(x=Packed(x), w=[1] * 6)[0], x + 1)


def test_what_cannot_be_used_is_refused(axpby):
    frozen, elsewhere = np.ones(2), Packed(np.ones(2))
    frozen.flags.writeable = False
    elsewhere.__dlpack_device__ = lambda: (10, 0)
    for a, message in (
        (Packed(frozen), "a is read-only"),
        (Packed(np.ones(4)[::2]), "a is not C-contiguous"),
        (Packed(np.ones(2, np.int16)), "a holds int16"),
        (Packed(np.array(["a", "b"])), "a cannot be had through DLPack"),
        (elsewhere, "device of DLPack's type 10"),
    ):
        with pytest.raises(diecast.ArgumentError, match=message):
            axpby(alpha=1, a=a, beta=1, b=[1, 2])


@pytest.mark.parametrize("dtype", ["float8_e4m3fn", "float8_e5m2"])
def test_fp8_from_pytorch_and_through_dlpack(eight, dtype):  # noqa: F811
    torch = pytest.importorskip("torch")
    x = torch.tensor([1, -2, 0.5], device="cuda" if HAS_GPU else "cpu").to(getattr(torch, dtype))
    assert eight(factor=2, x=x).float().tolist() == [2, -4, 1]
    assert eight(factor=2, x=Packed(x)).astype(np.float32).tolist() == [2, -4, 1]


def test_jax_arrays_are_read_and_never_written(eight, axpby, monkeypatch):  # noqa: F811
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    jnp = pytest.importorskip("jax.numpy")
    x = jnp.array([1, -2], jnp.float8_e5m2)
    assert eight(factor=2, x=x).astype(np.float32).tolist() == [2, -4]
    with pytest.raises(diecast.ArgumentError, match="a is read-only"):
        axpby(alpha=1, a=jnp.ones(2), beta=1, b=[1, 2])


@needs_gpu
def test_each_call_follows_the_stream_of_the_arrays_library(axpby, fill_late):  # noqa: F811
    torch = pytest.importorskip("torch")
    a, b = torch.zeros(2, 4, device="cuda")
    call = axpby.bind(alpha=0, a=Packed(a), beta=1, b=Packed(b))
    call()
    with torch.cuda.stream(stream := torch.cuda.Stream()):
        for value in (5, 6):
            fill_late(b, value, stream.cuda_stream)
            call()
            assert a.tolist() == [value] * 4
