"""The libraries of make dc-ffi, from tvm-ffi and from JAX."""

import os
import re
import subprocess

import numpy as np
import pytest
import torch
import tvm_ffi
from conftest import ROOT, needs_gpu, shell

MANIFESTS = "kernels/axpby/axpby.m4 kernels/reduce/reduce.m4 tests/bindings/*/[rs]*.m4"
MAKE = f"make -s -f m4/diecast.mk DC_MANIFESTS='{MANIFESTS}' VARIANTS=reduce:sum+items16 dc-ffi"


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ffi")
    shell(f"{MAKE} BUILD={folder} CFLAGS='-Wall -Wextra -Wpedantic -Werror'", ROOT)
    return folder


@pytest.fixture(scope="module")
def functions(build):
    names = ("axpby", "reduce", "rows", "slices")
    return {name: tvm_ffi.load_module(f"{build}/ffi/lib{name}.so")[name] for name in names}


def test_a_library_needs_nothing_of_diecast_and_is_built_once(build):
    needed = re.findall(r"NEEDED.*\[(.*)\]", shell("readelf -d ffi/librows.so", build))
    assert "libc.so.6" in needed
    assert not [name for name in needed if re.search("diecast|stdc|cuda", name)]
    shell(f"{MAKE} -q BUILD={build} CFLAGS='-Wall -Wextra -Wpedantic -Werror'", ROOT)


def test_missing_headers_are_explained(tmp_path):
    command = f"{MAKE} BUILD={tmp_path} DC_FFI_INCLUDE='/no such'"
    done = subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 2
    assert "pip install apache-tvm-ffi" in done.stderr


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_the_dtype_chooses_the_variant_and_lengths_are_inferred(functions, backend, dtype):
    matrix = torch.arange(6, dtype=dtype, device=backend)
    weights = torch.ones(3, dtype=dtype, device=backend)
    sums, blocks = map(torch.from_dlpack, functions["rows"](matrix, weights, None, 1, 2.0))
    assert (sums.tolist(), sums.dtype, sums.device.type) == ([7, 25], dtype, backend)
    assert blocks.shape == (2,)
    for term in ("negate", "negate+threads=64"):
        assert functions["rows"](matrix, weights, None, sums, None, 0, 1, None, 3, term) is None
        assert sums.tolist() == [-3, -12]


def test_views_are_used_in_place_and_outputs_unfold(functions, backend):
    x = torch.arange(60.0, device=backend).reshape(3, 2, 10)[:, :, 1::3]
    assert torch.equal(functions["slices"](x, torch.ones(6, device=backend)), x + 1)


def test_scratch_comes_from_the_allocator_or_the_runtime(functions, backend):
    assert functions["reduce"](torch.ones(10**5, device=backend)).tolist() == [10**5]
    result = np.zeros(1, np.float32)
    functions["reduce"](np.ones(10**5, np.float32), result)
    assert result.tolist() == [10**5]


ONES = torch.ones(4)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "axpby: a is missing"),
        ((ONES, torch.ones(5), 1, 1), "b has 5 elements, and needs 4"),
        ((ONES, torch.ones(4).int(), 1, 1), "b holds int32, and must hold float32"),
        (
            (ONES, torch.ones(4).to(torch.float8_e4m3fnuz), 1, 1),
            "b holds items of DLPack's code 11",
        ),
        ((ONES, torch.ones(8)[::2], 1, 1), "b is not C-contiguous"),
        ((ONES, torch.ones([1] * 9), 1, 1), "b has over 8 dimensions"),
        ((ONES, ONES, 1, 1), "a is written, and shares memory with b"),
        ((ONES, torch.ones(4), 1), "beta is missing"),
        ((ONES, torch.ones(4), 1, [1]), "beta got a value of another kind; pass a number"),
        ((ONES, torch.ones(4), 1, 1, 4.0), "n is of the type int64_t, and got a floating-point"),
        ((ONES, torch.ones(4), 1, 1, 4, 4), "call axpby(a, b, alpha, beta, [n], [term])"),
        ((ONES, torch.ones(4), torch.ones(4), 1, 1), "a is INOUT, and is given a second time"),
        ((ONES, torch.ones(4), 1, 1, "f16"), 'no value is called "f16"'),
        ((ONES, torch.ones(4), 1, 1, "x" * 5000), "the term is longer"),
    ],
)
def test_a_bad_call_is_refused_and_changes_nothing(functions, arguments, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        functions["axpby"](*arguments)
    assert ONES.tolist() == [1] * 4


def test_without_an_allocator_outputs_must_be_passed(functions):
    with pytest.raises(ValueError, match="result is missing, and the tensors' library offers no"):
        functions["reduce"](np.ones(3, np.float32))


@needs_gpu
def test_a_call_joins_pytorchs_stream_and_its_graphs(functions):
    x, graph = torch.ones(10**6, device="cuda"), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        total = functions["reduce"](x)
    for value in (2, 3):
        x.fill_(value)
        graph.replay()
        assert total.tolist() == [value * 10**6]


def test_jax_passes_inout_optional_and_scratch_arrays_under_jit(functions):
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    import jax
    import jax.numpy as jnp
    from jax_tvm_ffi import register_ffi_target

    def target(name, *attributes, **options):
        spec = ["args", "rets", *(f"attrs.{each}" for each in attributes)]
        register_ffi_target(name, functions[name], spec, jax.default_backend(), **options)

    target("axpby", "alpha", "beta", "term")
    target("rows", "shift", "factor")
    target("reduce", use_last_output_for_alloc_workspace=True)
    like = jax.ShapeDtypeStruct

    @jax.jit
    def run(a):
        update = jax.ffi.ffi_call("axpby", like((6,), a.dtype), input_output_aliases={0: 0})
        matrix = update(a, a * a, alpha=2.0, beta=1.0, term="kernel")
        rows = jax.ffi.ffi_call("rows", (like((2,), a.dtype), like((0,), jnp.int32)))
        sums, _ = rows(matrix, jnp.ones(3), jnp.ones(0), shift=1, factor=1.0)
        total = jax.ffi.ffi_call("reduce", (like((1,), a.dtype), like((1 << 20,), jnp.uint8)))
        return sums, total(jnp.tile(sums, 5000))[0]

    a = jnp.arange(6.0)
    assert [each.tolist() for each in run(a)] == [[12, 75], [87 * 5000]]
    assert a.tolist() == [0, 1, 2, 3, 4, 5]
