"""Races the family attention against cuDNN, FlashAttention-2 and FlexAttention, through PyTorch.

Usage: attending.py LIBATTENTION

It also compares each contender's error against float64, and fails if ours is over twice a peer's.
"""

import math
import statistics
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import torch  # type: ignore[import-not-found, unused-ignore]
from torch._inductor import lowering, virtualized  # type: ignore[import-not-found, unused-ignore]
from torch.nn import attention as backends  # type: ignore[import-not-found, unused-ignore]
from torch.nn.attention import flex_attention  # type: ignore[import-not-found, unused-ignore]

import diecast

BATCH, LENGTH, WIDTH = 4, 4096, 2048
CAP, WINDOW = 30.0, 1024
ROUNDS, WARM_UP_ROUNDS = 41, 5
CHECKED_HEADS = 2
FLEX_MODE = "max-autotune-no-cudagraphs"

Contender = Callable[[], Any]


@dataclass(frozen=True)
class Problem:
    head_size: int
    mask: str
    score: str = "plain"
    dtype: Any = torch.bfloat16

    def __str__(self) -> str:
        return f"{str(self.dtype)[6:]:9}{self.head_size:4} {self.mask:7}{self.score:9}"

    def sees(self, query: Any, key: Any) -> Any:
        reach = WINDOW if self.mask == "window" else LENGTH
        return (key >= 0) if self.mask == "none" else (key <= query) & (query - key < reach)

    def flops(self) -> float:
        """As is usual, a causal mask counts as half."""
        share = {"none": 1, "causal": 0.5, "window": WINDOW / LENGTH * (1 - WINDOW / LENGTH / 2)}
        return 4 * BATCH * WIDTH * LENGTH**2 * share[self.mask]

    def inputs(self) -> list[Any]:
        torch.manual_seed(20)
        shape = (BATCH, WIDTH // self.head_size, LENGTH, self.head_size)
        return [torch.randn(shape, dtype=self.dtype, device="cuda") for _ in range(3)]


def define_quick_tanh() -> Any:
    """An operator that compiles to the instruction that our soft cap uses. torch.tanh is slower."""
    name = "attending::quick_tanh"
    torch.library.define(name, "(Tensor x) -> Tensor")
    torch.library.impl(name, "default", torch.tanh)
    torch.library.register_fake(name, lambda x: torch.empty_like(x))
    operator = torch.ops.attending.quick_tanh
    torch.library.register_vmap(name, lambda info, dims, x: (operator(x), dims[0]))
    lowering.register_lowering(operator)(
        lowering.make_pointwise(
            lambda x: virtualized.ops.inline_asm_elementwise(x, asm="tanh.approx.f32 $0, $1;")
        )
    )
    return operator


quick_tanh = define_quick_tanh()


def capped(score: Any, batch: Any, head: Any, query: Any, key: Any) -> Any:
    return CAP * quick_tanh(score * (1 / CAP))


def exact(problem: Problem, q: Any, k: Any, v: Any) -> Any:
    scores = q.double() @ k.double().mT / math.sqrt(problem.head_size)
    if problem.score == "soft_cap":
        scores = CAP * torch.tanh(scores / CAP)
    rows = torch.arange(LENGTH, device="cuda")
    return (
        scores.masked_fill(~problem.sees(rows[:, None], rows), -math.inf).softmax(-1) @ v.double()
    )


def ours(kernel: diecast.Kernel, problem: Problem, q: Any, k: Any, v: Any) -> Contender:
    call = kernel[f"head_size{problem.head_size}+{problem.mask}+{problem.score}"].bind(
        q=q,
        k=k,
        v=v,
        log_sums=None,
        scale=1 / math.sqrt(problem.head_size),
        parameters=torch.full((q.shape[1],), CAP, device="cuda"),
        before=WINDOW - 1,
        after=0,
        sequences=0,
    )
    return lambda: call()[0]


def built_in(backend: Any, problem: Problem, inputs: list[Any]) -> Contender:
    def call() -> Any:
        with backends.sdpa_kernel(backend):
            return torch.nn.functional.scaled_dot_product_attention(
                *inputs, is_causal=problem.mask == "causal"
            )

    return call


def flex(problem: Problem, inputs: list[Any]) -> Contender:
    blocks = None
    if problem.mask != "none":
        blocks = flex_attention.create_block_mask(
            lambda batch, head, query, key: problem.sees(query, key), None, None, LENGTH, LENGTH
        )
    compiled = torch.compile(
        flex_attention.flex_attention, dynamic=False, fullgraph=True, mode=FLEX_MODE
    )
    function = capped if problem.score == "soft_cap" else None
    return lambda: compiled(*inputs, score_mod=function, block_mask=blocks)


def peers(problem: Problem, inputs: list[Any]) -> dict[str, Contender]:
    if problem.score != "plain" or problem.mask == "window":
        return {"FlexAttention": flex(problem, inputs)}
    return {
        "cuDNN": built_in(backends.SDPBackend.CUDNN_ATTENTION, problem, inputs),
        "FlashAttention-2": built_in(backends.SDPBackend.FLASH_ATTENTION, problem, inputs),
    }


def race(contenders: dict[str, Contender]) -> dict[str, float]:
    """Median seconds. The card slows as it warms, so each round starts with another contender.

    Reading a buffer flushes the cache, and keeps the GPU busy while the host makes the call.
    """
    names, buffer = list(contenders), torch.zeros(1 << 27, device="cuda")
    events: dict[str, list[Any]] = {name: [] for name in names}
    for round_ in range(WARM_UP_ROUNDS + ROUNDS):
        for i in range(len(names)):
            name = names[(round_ + i) % len(names)]
            start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
            buffer.sum()
            start.record()
            contenders[name]()
            end.record()
            events[name].append((start, end))
    torch.cuda.synchronize()
    return {
        name: statistics.median(start.elapsed_time(end) / 1e3 for start, end in pairs[-ROUNDS:])
        for name, pairs in events.items()
    }


def errors(contender: Contender, want: Any) -> tuple[float, float]:
    """The largest, and the root of the mean square."""
    differences = contender()[-1, -CHECKED_HEADS:].double() - want
    return differences.abs().max().item(), differences.square().mean().sqrt().item()


def problems() -> Iterator[Problem]:
    for dtype, head_sizes in ((torch.bfloat16, (64, 128, 256)), (torch.float16, (128,))):
        for head_size in head_sizes:
            yield Problem(head_size, "none", dtype=dtype)
            yield Problem(head_size, "causal", dtype=dtype)
    for head_size in (64, 128):
        yield Problem(head_size, "causal", "soft_cap")
        yield Problem(head_size, "window")
    yield Problem(128, "none", "soft_cap", torch.float16)


def main() -> int:
    family, is_accurate = diecast.load(sys.argv[1]), True
    print(f"{torch.cuda.get_device_name()}, cuDNN {torch.backends.cudnn.version()}")
    print(f"{'':30}{'us':>7}{'TFLOP/s':>8}  {'peer':17}{'TFLOP/s':>8}{'of peer':>8}", end="")
    print("  our error / the peer's: largest, rms")
    for problem in problems():
        inputs = problem.inputs()
        want = exact(problem, *(x[-1, -CHECKED_HEADS:] for x in inputs))
        own, others = ours(family, problem, *inputs), peers(problem, inputs)
        own_errors, seconds = errors(own, want), race({"ours": own, **others})
        for name, peer in others.items():
            ratios = [a / b for a, b in zip(own_errors, errors(peer, want), strict=True)]
            is_accurate &= all(ratio <= 2 for ratio in ratios)
            print(
                f"{problem}{seconds['ours'] * 1e6:8.1f}"
                f"{problem.flops() / seconds['ours'] / 1e12:8.0f}  {name:17}"
                f"{problem.flops() / seconds[name] / 1e12:8.0f}"
                f"{seconds[name] / seconds['ours']:8.3f}  {ratios[0]:.2f}, {ratios[1]:.2f}",
                flush=True,
            )
    if not is_accurate:
        print("An error is over twice the peer's.", file=sys.stderr)
    return 0 if is_accurate else 1


if __name__ == "__main__":
    sys.exit(main())
