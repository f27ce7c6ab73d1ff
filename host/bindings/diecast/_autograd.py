"""Autograd cannot differentiate a kernel, and must not take its results for constants."""

import functools
import sys
import warnings
from collections.abc import Callable, Iterable
from typing import Any, Final

from ._errors import GradientError

# What PyTorch refuses to do with a tensor that requires grad, though it has no part in a gradient.
_EXPORTS: Final = {
    "__array__",
    "__cuda_array_interface__",
    "__deepcopy__",
    "__dlpack__",
    "__reduce_ex__",
    "numpy",
}


def _forward(context: Any, name: str, tensor: Any, *inputs: Any) -> Any:
    context.name = name
    context.mark_dirty(tensor)
    return tensor


def _backward(context: Any, gradient: Any) -> None:
    raise GradientError(
        f"{context.name}: autograd cannot differentiate a kernel; call it inside a "
        "torch.autograd.Function that has a backward, or pass it the .detach() of its inputs"
    )


def _dispatch(
    cls: Any, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
) -> Any:
    torch, kwargs = sys.modules["torch"], kwargs or {}
    name = getattr(function, "__name__", "")
    if name == "__get__":
        name = getattr(getattr(function.__self__, "fget", None), "__name__", "")
    if not all(issubclass(cls, other) for other in types):
        return NotImplemented
    with torch._C.DisableTorchFunctionSubclass():
        if name in _EXPORTS:
            return function(args[0].detach(), *args[1:], **kwargs)
        if kwargs.get("out") is not None:
            with torch.no_grad():
                return function(*args, **kwargs)
        result = function(*args, **kwargs)
        for item in result if isinstance(result, tuple | list) else (result,):
            if type(item) is torch.Tensor and item.grad_fn is not None:
                item.__class__ = cls
        return result


@functools.cache
def _classes() -> tuple[Any, Any]:
    """The autograd function that raises, and the class of the tensors that lead to it.

    Those tensors require grad only so that backward can raise. The class lets a program that never
    calls backward go on converting and copying them, and what it computes from them.
    """
    torch = sys.modules["torch"]
    methods = {"forward": staticmethod(_forward), "backward": staticmethod(_backward)}
    return (
        type("DiecastKernel", (torch.autograd.Function,), methods),
        type("KernelResult", (torch.Tensor,), {"__torch_function__": classmethod(_dispatch)}),
    )


def is_kernel_result(tensor: Any) -> bool:
    """Whether a tensor requires grad because of forbid_backward."""
    result_class = _classes()[1]
    return isinstance(tensor, result_class) or isinstance(tensor._base, result_class)


def forbid_backward(name: str, inputs: Iterable[Any], outputs: Iterable[Any]) -> None:
    """Makes backward raise if it reaches these outputs of a kernel, whose inputs require grad."""
    torch = sys.modules["torch"]
    if not torch.is_grad_enabled():
        return
    function, result_class = _classes()
    apply: Callable[..., Any] = function.apply
    for tensor in outputs:
        if not isinstance(tensor, torch.Tensor):
            continue
        if not (tensor.is_floating_point() or tensor.is_complex()):
            continue
        whole = tensor if tensor._base is None else tensor._base
        # A loop that writes one tensor again and again must not grow the graph.
        if whole.grad_fn is not None and whole.grad_fn is getattr(whole, "_diecast_node", None):
            continue
        try:
            apply(name, tensor, *inputs)
        except RuntimeError:
            warnings.warn(
                f"{name}: an input requires grad, and autograd cannot track the tensor that the "
                "kernel writes, so backward would miss the kernel; use torch.no_grad(), or a "
                "tensor that is not a view",
                stacklevel=1,
            )
            continue
        whole._diecast_node = whole.grad_fn
        for each in (tensor, whole):
            if type(each) is torch.Tensor:
                each.__class__ = result_class
