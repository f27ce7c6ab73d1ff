"""What PyTorch adds to arrays: autograd and torch.compile."""

import copy
import pickle
import subprocess
import sys
import weakref

import numpy as np
import pytest
from conftest import needs_gpu

import diecast

torch = pytest.importorskip("torch")
forward_ad = torch.autograd.forward_ad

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


def by_assignment(scale, x):
    rows = torch.zeros(2, 2, device=x.device)
    rows[1][:] = scale(factor=2, x=x)
    return rows[1]


def by_a_second_write(scale, x):
    rows = torch.zeros(2, 2, device=x.device)
    first, second = rows.unbind()
    scale(factor=2, x=x, y=first)
    scale(factor=0, x=x.detach(), y=second)
    return rows.sum(0)


class Copy(torch.autograd.Function):
    forward = staticmethod(lambda context, x: x.clone())
    backward = staticmethod(lambda context, slope: slope)


class Subclass(torch.Tensor):
    pass


DOUBLINGS = [
    lambda scale, x: scale(factor=2, x=x),
    lambda scale, x: scale(factor=1, x=x * 2),
    lambda scale, x: scale(factor=1, x=scale(factor=2, x=x)),
    lambda scale, x: scale(factor=2, x=x, y=torch.zeros(2, device=x.device)),
    lambda scale, x: scale(factor=2, x=x, y=scale(factor=5, x=x)),
    into_a_slice,
    by_bound_calls,
    by_a_learned_number,
    by_assignment,
    by_a_second_write,
    lambda scale, x: torch.add(scale(factor=2, x=x), 0, out=torch.empty(2, device=x.device)),
    lambda scale, x: torch.zeros(2, device=x.device).add_(scale(factor=2, x=x)),
    lambda scale, x: torch.cat(tensors=scale(factor=2, x=x).chunk(2)),
    lambda scale, x: scale(factor=2, x=x).view(2, 1).T[0].double().to(x),
    lambda scale, x: Copy.apply(scale(factor=2, x=x)),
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
    assert not y.requires_grad
    assert f"{y.sum():.2f} {y}" == f"6.00 {torch.tensor([2.0, 4.0], device=x.device)}"
    assert [each.item() for each in copy.deepcopy(list(y))] == [2, 4]
    y.requires_grad = False
    y.chunk(2)[0].add_(1)
    assert y.clone().resize_(1).tolist() == [3]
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


@pytest.mark.parametrize(
    "differentiate",
    [
        lambda x, y: y.sum().backward(),
        lambda x, y: torch.autograd.grad(y.sum(), x),
        lambda x, y: torch.autograd.grad((x * y).sum(), x),
        lambda x, y: (x * 1).mul_(y).sum().backward(),
        lambda x, y: torch.nn.Linear(2, 2).to(x)(y.view(1, 1, 2)).relu_().sum().backward(),
        lambda x, y: (x.as_subclass(Subclass) + y).sum().backward(),
    ],
)
def test_every_way_into_the_graph_raises(scale, x, differentiate):
    with pytest.raises(diecast.GradientError):
        differentiate(x, scale(factor=2, x=x))


def test_forward_mode_raises_at_the_call(scale, x):
    with forward_ad.dual_level():
        assert scale(factor=2, x=x.detach()).tolist() == [2, 4]
        with pytest.raises(diecast.GradientError):
            scale(factor=2, x=forward_ad.make_dual(x.detach(), torch.ones_like(x)))


@pytest.mark.parametrize(
    "twice",
    [
        lambda scale, x, y: x * y.detach() / x.detach(),
        lambda scale, x, y: x * y.data / x.detach(),
        lambda scale, x, y: x * y.detach_() / x.detach(),
        lambda scale, x, y: x * y.requires_grad_() / x.detach(),
        lambda scale, x, y: x * scale(factor=2, x=torch.ones_like(y), y=y),
        lambda scale, x, y: x * y.new_full((2,), 2) * (y > 0),
        lambda scale, x, y: (2 * x).double().type_as(y).view_as(y).to(y),
        lambda scale, x, y: torch.broadcast_tensors(2 * x, y)[0],
    ],
)
def test_a_result_that_no_gradient_needs_is_no_obstacle(scale, x, twice):
    twice(scale, x, scale(factor=2, x=x)).sum().backward()
    assert x.grad.tolist() == [2, 2]


def test_a_result_may_become_a_parameter(scale, x):
    model = torch.nn.ParameterList([torch.nn.Parameter(scale(factor=2, x=x))])
    for each in (model, copy.deepcopy(model)):
        (weights,) = each.parameters()
        weights.square().sum().backward()
        assert weights.grad.tolist() == [4, 8]


def test_a_loop_keeps_no_history(scale, x):
    state = scale(factor=2, x=x * 1)
    first = weakref.ref(state)
    state = scale(factor=2, x=state * state)
    assert (first(), state.grad_fn) == (None, None)


def test_an_output_that_cannot_be_followed_is_warned_of(scale, x):
    y = torch.zeros(2, device=x.device).as_subclass(Subclass)
    with pytest.warns(UserWarning, match="backward would miss the kernel in a Subclass"):
        scale(factor=2, x=x, y=y)
    assert y.tolist() == [2, 4]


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


def test_a_result_may_be_given_to_compiled_code(scale, x):
    torch._dynamo.reset()
    compiled = torch.compile(lambda x, y: (x + y.abs()).sum(), backend="aot_eager")
    assert compiled(x, scale(factor=2, x=x.detach())).item() == 9
    total = compiled(x, scale(factor=2, x=x))
    assert total.item() == 9
    with pytest.raises(diecast.GradientError):
        total.backward()


COMPILING_DURING_IMPORTS = """
import itertools, sys, threading, time, torch, diecast

def keep_importing():
    for number in itertools.count():
        sys.modules[f"imported_{number}"] = itertools
        time.sleep(0.002)

scale = diecast.load(sys.argv[1])
x = torch.tensor([1.0, 2.0], requires_grad=True)
y = scale(factor=2, x=x)
programs = [lambda x, y: scale(factor=2, x=x), lambda x, y: y.abs(), lambda x, y: y.__format__("")]
compiled = [torch.compile(program, backend="eager") for program in programs]
threading.Thread(target=keep_importing, daemon=True).start()
for program in compiled:
    torch._dynamo.reset()
    print(program(x, y))
"""


def test_another_thread_may_import_while_a_call_is_compiled(scale):
    """It takes a new process for each entry point to be compiled at its first call."""
    command = [sys.executable, "-c", COMPILING_DURING_IMPORTS, scale.path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "tensor([2., 4.])\n" * 3), done.stderr


def test_the_package_does_not_import_pytorch():
    script = "import diecast, sys; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
