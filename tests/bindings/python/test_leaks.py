"""100,000 calls, of which half fail, leave no memory behind."""

import ctypes
import gc
import sys

import numpy as np
import pytest
from conftest import needs_gpu

import diecast

CALLS = 100_000


class Heap(ctypes.Structure):
    """glibc's struct mallinfo2."""

    _fields_ = (("counts", ctypes.c_size_t * 10),)


def memory_in_use(backend):
    """Python's blocks, malloc's bytes, and the device's bytes."""
    gc.collect()
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Heap
    counts = mallinfo().counts
    free, total = ctypes.c_size_t(), ctypes.c_size_t()
    if backend == "cuda":
        driver = ctypes.CDLL("libcuda.so.1")
        assert driver.cuCtxSynchronize() == 0
        assert driver.cuMemGetInfo_v2(ctypes.byref(free), ctypes.byref(total)) == 0
    return np.array([sys.getallocatedblocks(), counts[4] + counts[7], total.value - free.value])


def assert_no_leak(rows, reduce, backend, array):
    kernel, total = rows.on(backend), reduce["sum"].on(backend)
    values, wrong = array(np.ones(4, np.float32)), array(np.ones(4, np.int64))
    good = {"shift": 0, "lambda_": 1, "matrix": values, "weights": [1, 1, 1, 1]}
    passing = [lambda: kernel(**good)[0], lambda: kernel.bind(**good)()[0]]
    if backend == "cuda":  # for its scratch; emulated, it would take minutes
        passing.append(lambda: total(values=values))
    failing = (
        lambda i: kernel(**good, bias=wrong),
        lambda i: kernel(**good, height=5 + i),
        lambda i: kernel(**good, bias=[1e39]),
        lambda i: kernel(**good, sums="none"),
        lambda i: kernel[f"f{i + 100}"],
    )

    def run(count):
        for i in range(count // 2):
            result = passing[i % len(passing)]()
            try:
                failing[i % len(failing)](i)
            except diecast.Error:
                continue
            pytest.fail(f"call {i} did not fail")
        assert result.tolist() == [4]

    run(2000)
    before = memory_in_use(backend)
    run(CALLS)
    # The rarest kind of call is made 10,000 times, and the least allocation has 16 bytes.
    assert np.all(memory_in_use(backend) - before < [1000, 100_000, 1])


def test_numpy_arrays(rows, reduce, backend):
    assert_no_leak(rows, reduce, backend, np.asarray)


@needs_gpu
def test_cupy_arrays(rows, reduce):
    assert_no_leak(rows, reduce, "cuda", pytest.importorskip("cupy").asarray)


@needs_gpu
def test_pytorch_tensors(rows, reduce):
    torch = pytest.importorskip("torch")
    assert_no_leak(rows, reduce, "cuda", lambda array: torch.from_numpy(array).cuda())
