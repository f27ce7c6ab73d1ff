"""Races a call from Python on device arrays against CuPy's RawKernel and Numba.

Usage: calls.py LIBAXPBY LIBAXPBY-OF-DC-FFI

Each contender adds the same two vectors. They are so short that the time is the call's own.
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import cupy  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
import tvm_ffi  # type: ignore[import-not-found, unused-ignore]

import diecast

np.row_stack = np.vstack  # type: ignore[attr-defined, unused-ignore]  # Numba still uses it
from numba import config, cuda  # type: ignore[import-not-found, unused-ignore]  # noqa: E402

LENGTH, CALLS, ROUNDS = 256, 2000, 31
RAW_KERNEL = """
extern "C" __global__ void axpby(long long n, float alpha, float *a, float beta, const float *b)
{
    long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        a[i] = alpha * a[i] + beta * b[i];
}
"""

# What makes one call, and what reads its vector a.
Contender = tuple[Callable[[], object], Callable[[], Any]]


def numba_axpby(n: int, alpha: float, a: Any, beta: float, b: Any) -> None:
    i = cuda.grid(1)
    if i < n:
        a[i] = alpha * a[i] + beta * b[i]


def vectors(convert: Callable[[Any], Any]) -> tuple[Any, Any]:
    return convert(np.zeros(LENGTH, np.float32)), convert(np.ones(LENGTH, np.float32))


def to_torch(array: Any) -> Any:
    return torch.from_numpy(array).cuda()


# The peers get their own arrays, and all that can be prepared is.
def raw_kernel() -> Contender:
    a, b = vectors(cupy.asarray)
    kernel = cupy.RawKernel(RAW_KERNEL, "axpby")
    arguments = (np.int64(LENGTH), np.float32(1), a, np.float32(1), b)
    return lambda: kernel((1,), (LENGTH,), arguments), a.get


def numba() -> Contender:
    config.CUDA_LOW_OCCUPANCY_WARNINGS = False
    a, b = vectors(cuda.to_device)
    signature = "void(int64, float32, float32[::1], float32, float32[::1])"
    kernel = cuda.jit(signature)(numba_axpby)[1, LENGTH]
    return lambda: kernel(LENGTH, 1.0, a, 1.0, b), a.copy_to_host


def ours(kernel: diecast.Kernel, convert: Callable[[Any], Any], is_bound: bool) -> Contender:
    a, b = vectors(convert)
    bound = kernel.bind(alpha=1.0, a=a, beta=1.0, b=b)
    return bound if is_bound else lambda: kernel(alpha=1.0, a=a, beta=1.0, b=b), a.tolist


def through_ffi(convert: Callable[[Any], Any]) -> Contender:
    a, b = vectors(convert)
    function = tvm_ffi.load_module(sys.argv[2]).axpby
    return lambda: function(a, b, 1.0, 1.0), a.tolist


def as_operator(kernel: diecast.Kernel) -> Contender:
    a, b = vectors(to_torch)
    operator = diecast.register_operator(kernel, "bench::axpby")
    return lambda: operator(a, b, 1.0, 1.0), a.tolist


def microseconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    for _ in range(CALLS):
        call()
    cupy.cuda.runtime.deviceSynchronize()
    return (time.perf_counter() - start) / CALLS * 1e6


def main() -> int:
    kernel = diecast.load(sys.argv[1])["kernel"]
    contenders = {"CuPy RawKernel": raw_kernel(), "Numba": numba()}
    targets = {}
    for library, convert in (("CuPy", cupy.asarray), ("PyTorch", to_torch)):
        for manner, target in (("bound", ("CuPy RawKernel", 1.5)), ("call", ("Numba", 0.5))):
            name = f"Diecast {manner}, {library} arrays"
            contenders[name] = ours(kernel, convert, manner == "bound")
            targets[name] = target
        contenders[name := f"tvm-ffi call, {library} arrays"] = through_ffi(convert)
        targets[name] = ("CuPy RawKernel", 1.0)
    contenders["Diecast operator"] = as_operator(kernel)

    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(ROUNDS):
        for name, (call, _read) in contenders.items():
            times[name].append(microseconds(call))
    for name, (_call, read) in contenders.items():
        if not np.array_equal(read(), np.full(LENGTH, CALLS * ROUNDS)):
            print(f"{name} gave a wrong answer", file=sys.stderr)
            return 1

    print(torch.cuda.get_device_name())
    medians = {name: statistics.median(each) for name, each in times.items()}
    for name, median in medians.items():
        verdict = ""
        if name in targets:
            peer, most = targets[name]
            verdict = f"  {median / medians[peer]:.2f} times {peer}; the target is {most}"
        print(f"{name:32}{median:7.2f} us{verdict}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
