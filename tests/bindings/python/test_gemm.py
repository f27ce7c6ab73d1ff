"""A family with a cluster, tensor maps, derived values and a dependent launch."""

import numpy as np
import pytest
from conftest import ROOT, needs_gpu

import diecast


@pytest.fixture(scope="module")
def gemm():
    files = {path.name: path.read_text() for path in (ROOT / "kernels/gemm").iterdir()}
    files["gemm.wisdom"] = ""
    manifest, source = files.pop("gemm.m4"), files.pop("wgmma.cu")
    return diecast.build(manifest, source, files, VARIANTS="f16+bias+relu,-cublas")


def problem(m, n, k):
    random = np.random.default_rng(19)
    a, b, biases = (
        random.integers(-3, 4, shape).astype(np.float16) for shape in ((m, k), (n, k), n)
    )
    return a, b, biases, np.maximum(a.astype(float) @ b.T.astype(float) + biases, 0)


def test_the_sizes_are_inferred(gemm, backend):
    a, b, biases, want = problem(70, 40, 24)
    c = np.full(want.shape, np.nan, np.float16)
    gemm["bias+relu"].on(backend)(a=a, b=b, biases=biases, c=c)
    assert np.array_equal(c, want)


def test_a_bad_k_is_refused(gemm):
    a, b, biases, want = problem(8, 8, 12)
    with pytest.raises(ValueError, match="k is not a multiple of 8"):
        gemm["bias+relu"](a=a, b=b, biases=biases, c=want.astype(np.float16))


@needs_gpu
def test_pytorch_captures_it_in_a_graph(gemm):
    torch = pytest.importorskip("torch")
    a, b, biases, want = (torch.as_tensor(x, device="cuda") for x in problem(300, 520, 136))
    c = torch.zeros_like(want, dtype=torch.float16)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        gemm["bias+relu"](a=a, b=b, biases=biases, c=c)
    assert not c.any()
    graph.replay()
    assert torch.equal(c.double(), want)
