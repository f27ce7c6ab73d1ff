"""What PyTorch adds to arrays: autograd and torch.compile."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from conftest import needs_gpu

import diecast

torch = pytest.importorskip("torch")

MANIFEST = """
FAMILY(scale, scale.cu)
AXIS(real, f32 = float)
ARG(int64_t, n)
ARG(REAL, factor)
IN(REAL, x, n)
OUT(REAL, y, n)
BLOCK(32)
COVER(n)
"""
SOURCE = "DC_KERNEL { int i = blockIdx.x * 32 + threadIdx.x; if (i < n) y[i] = factor * x[i]; }"


@pytest.fixture(scope="module")
def scale():
    return diecast.build(MANIFEST, SOURCE)


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=needs_gpu)])
def x(request):
    return torch.tensor([1.0, 2.0], device=request.param, requires_grad=True)


def into_a_slice(scale, x):
    whole = torch.zeros(4, device=x.device)
    scale(factor=2, x=x, y=whole[:2])
    return whole[:2]


def by_bound_calls(scale, x):
    between = torch.zeros(2, device=x.device)
    first, second = scale.bind(factor=2, x=x, y=between), scale.bind(factor=1, x=between)
    for _ in range(2):
        first()
        result = second()
    return result


def by_a_learned_number(scale, x):
    factor = torch.tensor(2.0, requires_grad=True)
    return scale.bind(factor=factor, x=x.detach())()


DOUBLINGS = [
    lambda scale, x: scale(factor=2, x=x),
    lambda scale, x: scale(factor=1, x=x * 2),
    lambda scale, x: scale(factor=1, x=scale(factor=2, x=x)),
    lambda scale, x: scale(factor=2, x=x, y=torch.zeros(2, device=x.device)),
    lambda scale, x: scale(factor=2, x=x, y=scale(factor=5, x=x)),
    into_a_slice,
    by_bound_calls,
    by_a_learned_number,
]


@pytest.mark.parametrize("twice", DOUBLINGS)
def test_backward_raises_rather_than_lose_a_gradient(scale, x, twice):
    total = (x + twice(scale, x)).sum()
    assert total.item() == 9
    with pytest.raises(diecast.GradientError, match="scale: autograd cannot differentiate"):
        total.backward()


@pytest.mark.parametrize("twice", DOUBLINGS)
def test_a_program_that_only_runs_forward_notices_nothing(scale, x, twice):
    y = twice(scale, x)
    for values in (
        y.cpu().numpy(),
        np.asarray((y + 0).cpu()),
        copy.deepcopy(y),
        pickle.loads(pickle.dumps(y)),
        torch.from_dlpack(y),
        torch.add(y, 0, out=torch.empty_like(y)),
    ):
        assert values.tolist() == [2, 4]
    assert type(y.detach()) is torch.Tensor
    if y.is_cuda:
        assert y.__cuda_array_interface__["shape"] == (2,)


def test_gradients_that_bypass_the_kernel_are_right(scale, x):
    scale(factor=2, x=x)
    with torch.no_grad():
        constant = scale(factor=2, x=x)
    (x * constant + x * scale(factor=1, x=x.detach())).sum().backward()
    assert x.grad.tolist() == [3, 6]


def test_the_user_may_supply_the_backward(scale, x):
    class Twice(torch.autograd.Function):
        forward = staticmethod(lambda context, x: scale(factor=2, x=x))
        backward = staticmethod(lambda context, slope: scale(factor=2, x=slope.contiguous()))

    (x + Twice.apply(x)).sum().backward()
    assert x.grad.tolist() == [3, 3]


def test_a_loop_does_not_grow_the_graph(scale, x):
    step = scale.bind(factor=2, x=x)
    node = step().grad_fn
    assert node is not None
    assert step().grad_fn is node


def test_an_output_that_autograd_cannot_track_is_warned_of(scale, x):
    rows = torch.zeros(2, 2, device=x.device)
    with pytest.warns(UserWarning, match="backward would miss the kernel"):
        scale(factor=2, x=x, y=rows.unbind()[1])
    assert rows.tolist() == [[0, 0], [2, 4]]


@pytest.mark.parametrize("compiler", ["eager", "aot_eager"])
def test_torch_compile_breaks_its_graph_at_a_call(scale, x, compiler):
    x = x.detach()
    bound = scale.bind(factor=10, x=x)

    def program(x):
        doubled = scale["f32"].on("default")(factor=2, x=x + 1)
        return doubled.sqrt() ** 2 + bound() + scale.bind(factor=100, x=x)()

    torch._dynamo.reset()
    compiled = torch.compile(program, backend=compiler)
    assert compiled(x).tolist() == pytest.approx([114, 226])
    x += 1
    assert compiled(x).tolist() == pytest.approx([226, 338])


def test_backward_raises_under_torch_compile_too(scale, x):
    torch._dynamo.reset()
    total = torch.compile(lambda x: (x + scale(factor=2, x=x)).sum(), backend="aot_eager")(x)
    with pytest.raises(diecast.GradientError):
        total.backward()


def test_the_package_does_not_import_pytorch():
    script = "import diecast, sys; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
