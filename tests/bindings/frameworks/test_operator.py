"""Kernels as PyTorch operators."""

import itertools

import pytest
import torch
import torch._dynamo.testing
from conftest import ROOT, needs_gpu

import diecast

MANIFEST = """
FAMILY(scale, scale.cu)
AXIS(real, f32 = float, f64 = double)
OUT(REAL, y, rows, columns)
OUT(REAL, firsts, rows)
ARG(int, rows)
ARG(int, columns)
IN(REAL, x, rows, columns)
IN(REAL, weights, columns)
OPTIONAL(weights)
ARG(REAL, lambda)
BLOCK(1)
GRID(columns, rows)
"""
SOURCE = """
DC_KERNEL
{
    const int i = blockIdx.y * columns + blockIdx.x;
    y[i] = lambda * x[i] * (weights ? weights[blockIdx.x] : 1);
    if (blockIdx.x == 0)
        firsts[blockIdx.y] = x[i];
}
"""
names = (f"tests::operator{number}" for number in itertools.count())


def register(kernel, backward=None):
    return diecast.register_operator(kernel, next(names), backward)


def backward(grad_y, grad_firsts, x, weights, lambda_):
    for_x = lambda_ * grad_y * (1 if weights is None else weights)
    for_x = for_x + torch.nn.functional.pad(grad_firsts[..., None], (0, x.shape[-1] - 1))
    return for_x, None if weights is None else (lambda_ * grad_y * x).flatten(0, -2).sum(0)


@pytest.fixture(scope="module")
def family():
    return diecast.build(MANIFEST, SOURCE)


@pytest.fixture(scope="module")
def scale(family):
    return register(family, backward)


@pytest.fixture
def random(backend):
    torch.manual_seed(1)
    torch.compiler.reset()
    return lambda *shape, **options: torch.randn(*shape, device=backend, **options)


def test_the_schema_has_arrays_first_and_sizes_last(scale):
    assert str(scale._schema).partition("(")[2] == (
        "Tensor? x=None, Tensor? weights=None, float? lambda_=None, SymInt? rows=None, "
        "SymInt? columns=None) -> (Tensor, Tensor)"
    )


@pytest.mark.parametrize("shape", [(5, 3), (2, 4, 3), (0, 3)])
@pytest.mark.parametrize("has_weights", [False, True])
def test_it_passes_opcheck(scale, random, shape, has_weights):
    x = random(*shape, requires_grad=True)
    weights = random(3, requires_grad=True) if has_weights else None
    torch.library.opcheck(scale, (x, weights, 2.0))
    y, firsts = scale(x, weights, lambda_=2.0)
    torch.testing.assert_close((y, firsts), (2 * x * (weights if has_weights else 1), x[..., 0]))
    assert type(y) is torch.Tensor


def test_gradients_are_right(scale, random):
    inputs = [
        random(*shape, dtype=torch.float64, requires_grad=True) for shape in ((2, 2, 3), (3,))
    ]
    assert torch.autograd.gradcheck(lambda x, weights: scale(x, weights, 1.5), inputs)


def test_a_transposed_input_is_copied_under_inductor_too(scale, random):
    x = random(3, 5)
    compiled = torch.compile(lambda x: scale((x + 1).T, lambda_=2.0)[0] - 2, fullgraph=True)
    torch.testing.assert_close(compiled(x), 2 * x.T)


def count_compilations(function, inputs):
    counter = torch._dynamo.testing.CompileCounterWithBackend("aot_eager")
    compiled = torch.compile(function, backend=counter, fullgraph=True, dynamic=True)
    for x in inputs:
        assert compiled(x).shape == function(x).shape
    return counter.frame_count


def test_one_graph_serves_every_size(scale, random):
    inputs = [random(*shape) for shape in ((2, 3, 4), (5, 6, 7), (9, 2, 3))]
    assert count_compilations(lambda x: scale(x, None, 2.0)[0] + x, inputs) == 1


@pytest.mark.parametrize(
    ("given", "made", "graphs"),
    [
        ("2 * n + PAD", "(n + 3) / 4, PAD ? max(n, 6) : 0, n % 3 + 2", 1),
        ("(int64_t)n - 1", "n * n", 1),
        ("n", "n >> 1", 3),
        ("n", "abs(n - 3)", 3),
    ],
)
def test_shapes_follow_the_manifests_expressions(random, given, made, graphs):
    manifest = f"""
        FAMILY(f, f.cu) HEADER(c.h) CONSTANT(int, pad, 2) ARG(int, n) IN(float, x, {given})
        OUT(float2, y, {made}) BLOCK(1) GRID(0)"""
    operator = register(diecast.build(manifest, "DC_KERNEL {}", {"c.h": "#include <stdlib.h>"}))
    inputs = [random(size) for size in (20, 32, 46)]
    assert count_compilations(lambda x: operator(x) * 2, inputs) == graphs


def test_an_inout_array_is_changed_in_place(axpby, random):
    operator = register(axpby)
    a, b = random(8), random(8)
    torch.library.opcheck(operator, (a, b, 2.0, 3.0))
    wanted = 2 * a + 3 * b

    @torch.compile(fullgraph=True)
    def update(a, b):
        operator(a, b, 2.0, 3.0)
        return a + 1

    torch.testing.assert_close((update(a, b), a), (wanted + 1, wanted))


def test_a_family_with_no_input_array_takes_a_device(backend):
    manifest = """FAMILY(f, f.cu) ARG(int, n) ARG(int2, step) ARG(bool, is_on) OUT(int, y, n)
                  BLOCK(1) GRID(n)"""
    source = "DC_KERNEL { y[blockIdx.x] = is_on * (step.x + step.y * (int)blockIdx.x); }"
    operator = register(diecast.build(manifest, source))
    torch.library.opcheck(operator, ([1, 2], True, 3), {"device": torch.device(backend)})
    y = operator([1, 2], True, 3, device=backend)
    assert (y.tolist(), y.device.type) == ([1, 3, 5], backend)


def test_mistakes_are_explained(family, scale, axpby, random):
    with pytest.raises(diecast.ArgumentError, match="x holds int32"):
        scale(random(2, 3).int(), None, 1.0)
    with pytest.raises(diecast.ArgumentError, match="weights has 4 elements, and needs 3"):
        scale(*(torch.empty(shape, device="meta") for shape in ((2, 3), (4,))), 1.0)
    with pytest.raises(diecast.ArgumentError, match="write one such as 'mine::scale'"):
        diecast.register_operator(family, "scale")
    with pytest.raises(
        diecast.ArgumentError, match="parameter ctx; name its parameters from grad_y"
    ):
        register(family, lambda ctx, grad: grad)
    with pytest.raises(diecast.ArgumentError, match="an operator that changes a"):
        register(axpby, lambda b: b)
    x = random(2, 3, requires_grad=True)
    with pytest.raises(diecast.GradientError, match="or None, for each of x, weights"):
        register(family, lambda grad_y: grad_y)(x, None, 1.0)[0].sum().backward()
    with pytest.raises(RuntimeError, match="no autograd formula"):
        register(family)(x, None, 1.0)[0].sum().backward()


def test_a_shape_that_depends_on_contents_is_refused_and_not_read():
    manifest = """FAMILY(f, f.cu) ARG(int, n) IN(int, starts, n + 1) OUT(int, y, starts[n])
                  BLOCK(1) GRID(0)"""
    operator = register(diecast.build(manifest, "DC_KERNEL {}"))
    assert operator(torch.tensor([0, 2, 5], dtype=torch.int32)).shape == (5,)
    with pytest.raises(diecast.ArgumentError, match="starts has no contents yet"):
        operator(torch.empty(3, dtype=torch.int32, device="meta"))


@needs_gpu
@pytest.mark.parametrize("is_warm", [False, True])
def test_a_cuda_graph_replays_it_with_its_scratch_and_a_template(reduce, is_warm):
    files = {path.name: path.read_text() for path in (ROOT / "tests/make/existing").iterdir()}
    template = diecast.build(files["scale.m4"] + f"# {is_warm}", files.pop("templates.cu"), files)
    total, times = register(reduce["sum"]), register(template)
    x, graph = torch.ones(10**6, device="cuda"), torch.cuda.CUDAGraph()
    if is_warm:
        total(times(x, 2.0))
    with torch.cuda.graph(graph):
        y = total(times(x, 2.0))
    for value in (1, 3):
        x.fill_(value)
        graph.replay()
        assert y.tolist() == [2 * value * 10**6]


@needs_gpu
def test_it_works_in_the_graphs_of_torch_compile(scale):
    compiled = torch.compile(
        lambda x: scale(x, None, 2.0)[0] + 1, fullgraph=True, mode="reduce-overhead"
    )
    for value in range(5):
        assert compiled(torch.full((2, 2), float(value), device="cuda")).sum() == 8 * value + 4
