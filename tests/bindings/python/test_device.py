"""Arrays of CuPy and PyTorch, and others that have a __cuda_array_interface__."""

from types import SimpleNamespace

import numpy as np
import pytest
from conftest import needs_gpu
from test_calls import KINDS

import diecast

NOT_READY = 600  # cudaErrorNotReady
SLOW = r"""
extern "C" __global__ void fill_late(float *x, float value, volatile int *go, long long cycles)
{
    for (long long start = clock64(); !*go && clock64() - start < cycles;)
        continue;
    x[threadIdx.x] = value;
}
"""


class Cupy:
    def __init__(self):
        self.module = pytest.importorskip("cupy")
        self.array = self.module.asarray

    def stream(self):
        stream = self.module.cuda.Stream(non_blocking=True)
        return stream, stream.ptr


class Torch:
    def __init__(self, device):
        self.module = pytest.importorskip("torch")
        self.array = lambda array: self.module.as_tensor(array, device=device)

    def stream(self):
        stream = self.module.cuda.Stream()
        return self.module.cuda.stream(stream), stream.cuda_stream


class Interface:
    def __init__(self, array, **changes):
        self.array = array
        self.__cuda_array_interface__ = array.__cuda_array_interface__ | changes


LIBRARIES = {"cupy": Cupy, "torch": lambda: Torch("cuda"), "torch on the CPU": lambda: Torch("cpu")}
ON_GPU = [pytest.param(name, marks=needs_gpu) for name in ("cupy", "torch")]


@pytest.fixture(params=ON_GPU)
def gpu(request):
    return LIBRARIES[request.param]()


@pytest.fixture(params=[*ON_GPU, "torch on the CPU"])
def library(request):
    return LIBRARIES[request.param]()


@pytest.fixture
def fill_late():
    """Fills an array of 4 floats on a stream, but only after some 50 ms.

    With held=True the fill waits until the test calls the function that is returned. Its limit of
    about a minute only keeps a call that wrongly waits for the stream from hanging the run.
    """
    cupy = pytest.importorskip("cupy")
    kernel = cupy.RawKernel(SLOW, "fill_late")
    pinned = cupy.cuda.alloc_pinned_memory(4)
    go = np.frombuffer(pinned, np.int32, 1)

    def enqueue(array, value, stream, held=False):
        address = array.data_ptr() if hasattr(array, "data_ptr") else array.data.ptr
        cupy.cuda.runtime.deviceSynchronize()
        go.fill(0)
        wait = (np.uint64(pinned.ptr), np.int64(10**11 if held else 10**8))
        with cupy.cuda.Stream.from_external(SimpleNamespace(__cuda_stream__=lambda: (0, stream))):
            kernel((1,), (4,), (np.uint64(address), np.float32(value), *wait))
        return lambda: go.fill(1)

    yield enqueue
    go.fill(1)
    cupy.cuda.runtime.deviceSynchronize()


def test_arrays_are_used_in_place(axpby, library):
    a, b = library.array(np.array([1.0, 2, 3])), library.array(np.array([10.0, 20, 30]))
    assert axpby(alpha=2, a=a, beta=3, b=b) is a
    assert a.tolist() == [32, 64, 96]


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32"])
def test_outputs_are_made_where_the_inputs_are(reduce, library, dtype):
    values = library.array(np.array([1, 2, 3, 4], dtype))
    result = reduce["sum"](values=values)
    assert result.tolist() == [10]
    assert (type(result), result.device, result.dtype) == (
        type(values),
        values.device,
        values.dtype,
    )


def test_arrays_of_the_host_may_join_them(axpby, library):
    a, host = library.array(np.ones(2)), np.ones(2)
    assert axpby(alpha=1, a=a, beta=1, b=[1, 2]).tolist() == [2, 3]
    assert axpby(alpha=1, a=host, beta=1, b=a).tolist() == [3, 4]


def test_layouts_and_types_are_checked(axpby, library):
    wide = library.array(np.zeros((2, 4)))
    for a, message in (
        (wide[:, ::2], "a is not C-contiguous"),
        (wide.T, "a is not C-contiguous"),
        (wide[0], "b has 8 elements, and needs 4"),
        (library.array(np.zeros(8, np.int64)), "a holds int64"),
    ):
        with pytest.raises(diecast.ArgumentError, match=message):
            axpby(alpha=1, a=a, beta=1, b=library.array(np.zeros(8)))


def test_empty_arrays(reduce, library):
    result = reduce["sum"](values=library.array(np.zeros(0)))
    assert (result.tolist(), type(result)) == ([0], type(library.array(np.zeros(0))))


def test_what_only_tensors_can_be(axpby, kinds):
    torch = pytest.importorskip("torch")
    learned = torch.ones(2, requires_grad=True)
    assert axpby(alpha=torch.tensor(2), a=torch.ones(2), beta=1, b=learned).tolist() == [3, 3]
    for a, message in (
        (learned, "a requires grad"),
        (torch.ones(2).to_sparse(), "a is not a dense tensor"),
        (torch.ones(2, device="meta"), "a is on the device meta"),
        (torch.ones(2, dtype=torch.bfloat16), "a holds bfloat16"),
    ):
        with pytest.raises(diecast.ArgumentError, match=message):
            axpby(alpha=1, a=a, beta=1, b=[1, 2])
    with pytest.raises(diecast.ArgumentError, match="phases is a lazy view"):
        kinds(**KINDS, phases=torch.ones(2, dtype=torch.complex64).conj())

    for change in (lambda a: a.resize_(1 << 20), torch.Tensor.t_, torch.Tensor.requires_grad_):
        a = torch.ones(2, 2)
        step = axpby.bind(alpha=1, a=a, beta=1, b=range(4))
        change(a)
        with pytest.raises(diecast.ArgumentError, match="a has moved, or changed"):
            step()


def test_autograd_learns_of_a_write(axpby):
    torch = pytest.importorskip("torch")
    a = torch.ones(2)
    arguments = {"alpha": 1, "a": a, "beta": 1, "b": [1, 2]}
    for call in (axpby.bind(**arguments), lambda: axpby(**arguments)):
        loss = (torch.ones(2, requires_grad=True) * a).sum()
        call()
        with pytest.raises(RuntimeError, match="modified by an inplace operation"):
            loss.backward()
    with torch.inference_mode():
        assert axpby(**arguments | {"a": torch.ones(2)}).tolist() == [2, 3]


def test_what_only_device_arrays_can_get_wrong(axpby, kinds, gpu):
    floats = gpu.array(np.zeros(9, np.float32))
    with pytest.raises(diecast.ArgumentError, match="points is not aligned for float4"):
        kinds(**KINDS, points=floats[1:])
    with pytest.raises(diecast.ArgumentError, match="a is on the GPU, and the CPU was asked for"):
        axpby.on("cpu")(alpha=1, a=floats, beta=1, b=range(9))
    with pytest.raises(diecast.ArgumentError, match="alpha is passed by value"):
        axpby(alpha=floats[0], a=floats, beta=1, b=range(9))


@pytest.mark.parametrize("method", ["kernel", "cublas"])
@pytest.mark.parametrize("is_bound", [False, True])
def test_a_call_joins_the_current_stream(axpby, gpu, fill_late, method, is_bound):
    cupy = pytest.importorskip("cupy")
    a, b = gpu.array(np.zeros(4, np.float32)), gpu.array(np.zeros(4, np.float32))
    arguments = {"alpha": 1, "a": a, "beta": 2, "b": b}
    bound = axpby[method].bind(**arguments)
    bound()
    current, stream = gpu.stream()
    with current:
        release = fill_late(b, 5, stream, held=True)
        bound() if is_bound else axpby[method](**arguments)
        assert cupy.cuda.runtime.streamQuery(stream) == NOT_READY
        release()
        assert a.tolist() == [10] * 4


def test_scratch_does_not_make_a_call_wait(reduce, gpu, fill_late):
    cupy = pytest.importorskip("cupy")
    values = gpu.array(np.zeros(4, np.float32))
    current, stream = gpu.stream()
    with current:
        reduce(values=values)
        release = fill_late(values, 5, stream, held=True)
        result = reduce(values=values)
        assert cupy.cuda.runtime.streamQuery(stream) == NOT_READY
        release()
        assert result.tolist() == [20]


def test_a_bound_call_has_scratch_for_each_stream(reduce, gpu):
    total = reduce.bind(values=gpu.array(np.ones(1 << 20, np.float32)))
    for current, _ in (gpu.stream(), gpu.stream()):
        with current:
            assert total().tolist() == [1 << 20]


@needs_gpu
@pytest.mark.parametrize("names", [("cupy", "torch"), ("torch", "cupy")])
def test_two_libraries_on_two_streams_stay_in_order(axpby, fill_late, names):
    first, second = (LIBRARIES[name]() for name in names)
    a, b = first.array(np.zeros(4, np.float32)), second.array(np.zeros(4, np.float32))
    (first_current, first_stream), (second_current, second_stream) = first.stream(), second.stream()
    with first_current, second_current:
        fill_late(b, 5, second_stream)
        assert axpby(alpha=1, a=a, beta=2, b=b).tolist() == [10] * 4
        fill_late(a, 1, first_stream)
        axpby(alpha=1, a=a, beta=2, b=b)
        b *= 0
        assert a.tolist() == [11] * 4


@needs_gpu
def test_any_array_with_the_interface_will_do(axpby, reduce, fill_late):
    cupy = Cupy()
    values = cupy.array(np.zeros(4, np.float32))
    _current, stream = cupy.stream()
    fill_late(values, 5, stream)
    assert reduce(values=Interface(values, stream=stream)).tolist() == [20]
    for a, message in (
        (Interface(values[::2]), "a is not C-contiguous"),
        (Interface(values[:2], data=(values.data.ptr, True)), "a is read-only"),
    ):
        with pytest.raises(diecast.ArgumentError, match=message):
            axpby(alpha=1, a=a, beta=1, b=[1, 2])


@needs_gpu
def test_an_array_that_names_no_stream_is_waited_for(reduce, fill_late):
    """As a JAX array does, this one has version 2 of the interface, and block_until_ready."""
    cupy = Cupy()
    values = cupy.array(np.zeros(4, np.float32))
    current, stream = cupy.stream()
    array = Interface(values, version=2)
    del array.__cuda_array_interface__["stream"]
    array.block_until_ready = current.synchronize
    reduce(values=array)
    fill_late(values, 5, stream)
    assert reduce(values=array).tolist() == [20]


@needs_gpu
def test_a_jax_array_is_read_once_it_is_computed(reduce, monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    jax = pytest.importorskip("jax")
    if jax.default_backend() != "gpu":
        pytest.skip("this JAX has no GPU back end")

    @jax.jit
    def slowly(value):
        square = jax.numpy.full((4096, 4096), 1 / 4096) * value / value
        for _ in range(50):
            square = square @ square
        return square[0, :4] * 4096 * value

    for value in (1.0, 2.0, 4.0):
        assert reduce(values=slowly(value)).tolist() == [4 * value]
