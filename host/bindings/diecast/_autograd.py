"""Autograd cannot differentiate a kernel, and must not take its results for constants.

Setting requires_grad on the results would break programs that only run forward: .numpy() and many
writes in place would fail, and loops would keep their whole history. So a result is instead marked
with the kernel's name, and given a subclass of Tensor that passes the mark on to whatever is
computed from it. Where a marked tensor enters autograd's graph, that node is made to raise.
"""

import copy
import functools
import operator
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final, NoReturn

from ._dynamo import never_compiled
from ._errors import GradientError
from ._library import Argument

_MARK: Final = "_diecast_kernel"  # an attribute of the tensor that owns the memory
_CONSTANTS: Final = {"data", "detach", "grad", "tolist"}
_ASSIGNMENTS: Final = {"__setitem__", "__idiv__", "__ifloordiv__", "__imod__", "__ipow__"}
_requires_grad: Final = operator.attrgetter("requires_grad")

# The class of marked tensors. It is made when first needed, and until then nothing is marked.
_result_class: Any = None


def _refuse(kernel: str, *gradients: Any) -> NoReturn:
    raise GradientError(
        f"{kernel}: autograd cannot differentiate a kernel; call it inside a "
        "torch.autograd.Function that supplies the derivative, or pass it the .detach() of its "
        "inputs"
    )


def _whole(tensor: Any) -> Any:
    base = tensor._base
    return tensor if base is None else base


def _mark_of(tensor: Any) -> str | None:
    """The kernel through which a gradient of the tensor would pass. A leaf needs none to pass."""
    whole = _whole(tensor)
    kernel = whole.__dict__.get(_MARK)
    if kernel and any(each.requires_grad and each.is_leaf for each in (tensor, whole)):
        return None
    return kernel  # type: ignore[no-any-return]


def _mark(tensor: Any, kernel: str) -> None:
    if not (tensor.is_floating_point() or tensor.is_complex()):
        return
    whole = _whole(tensor)
    if tensor.requires_grad:
        # A later write to a view replaces the view's node, but keeps that of the whole.
        for node in {tensor.grad_fn, whole.grad_fn} - {None}:
            node.register_prehook(functools.partial(_refuse, kernel))
        return
    whole.__dict__[_MARK] = kernel
    for each in (tensor, whole):
        if type(each) is sys.modules["torch"].Tensor:
            each.__class__ = _result_class
    if type(tensor) is not _result_class:
        warnings.warn(
            f"{kernel}: an input requires grad, and backward would miss the kernel in a "
            f"{type(tensor).__name__}; use a plain tensor, or torch.no_grad()",
            stacklevel=1,
        )


def _marks_spread() -> bool:
    """They do wherever requires_grad does, and also inside the forward of an autograd.Function."""
    torch = sys.modules["torch"]
    return bool(
        torch.is_grad_enabled()
        or not (torch._C._is_fwd_grad_enabled() or torch.is_inference_mode_enabled())
    )


## PyTorch's operations on marked tensors


def _tensors_in(value: Any) -> Iterator[Any]:
    if isinstance(value, sys.modules["torch"].Tensor):
        yield value
    elif isinstance(value, tuple | list):
        for item in value:
            yield from _tensors_in(item)


def _operands(name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> list[Any]:
    """The tensors whose values the operation's result depends on."""
    if name in _CONSTANTS or name.endswith("_like") or name.startswith("new"):
        return []
    if name == "to" or name.endswith("_as"):
        return list(_tensors_in(args[:1]))
    return list(_tensors_in([args, [value for key, value in kwargs.items() if key != "out"]]))


def _pass_on_marks(name: str, args: Sequence[Any], kwargs: dict[str, Any], result: Any) -> None:
    operands = _operands(name, args, kwargs)
    kernel = next(filter(None, map(_mark_of, operands)), None)
    if not kernel:
        return
    if name in _ASSIGNMENTS or (name.endswith("_") and not name.endswith("__")):
        changed = list(_tensors_in(args[:1]))
    elif kwargs.get("out") is not None:
        changed = list(_tensors_in(kwargs["out"]))
    else:  # some results are just views of another operand
        unmarked = {id(_whole(operand)) for operand in operands if not _mark_of(operand)}
        changed = [tensor for tensor in _tensors_in(result) if id(_whole(tensor)) not in unmarked]
    for tensor in changed:
        _mark(tensor, kernel)


@never_compiled
def _dispatch(cls: Any, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
    torch, kwargs = sys.modules["torch"], kwargs or {}
    name = getattr(function, "__name__", "")
    if name == "__get__":
        name = getattr(function.__self__, "__name__", "")
    other_types = tuple(other for other in types if not issubclass(cls, other))
    with torch._C.DisableTorchFunctionSubclass():
        if function in (torch.Tensor.backward, torch.autograd.backward, torch.autograd.grad):
            for kernel in filter(None, map(_mark_of, _tensors_in(args[:1]))):
                _refuse(kernel)
        if other_types:
            result = other_types[0].__torch_function__(function, other_types, args, kwargs)
        else:
            result = function(*args, **kwargs)
        if name == "detach_":
            result.__dict__.pop(_MARK, None)
        elif name == "detach" and type(result) is torch.Tensor:
            result.__class__ = cls  # which nn.Parameter insists on
        elif _marks_spread():
            _pass_on_marks(name, args, kwargs, result)
        return result


def _plain(tensor: Any) -> Any:
    """A Tensor with the same memory and no mark, for printing and copying."""
    with sys.modules["torch"]._C.DisableTorchFunctionSubclass():
        plain = tensor.detach().requires_grad_(tensor.requires_grad)
    plain.__dict__.update(item for item in tensor.__dict__.items() if item[0] != _MARK)
    return plain


def _make_result_class() -> Any:
    through_plain: dict[str, Callable[..., Any]] = {
        "__repr__": lambda self: repr(_plain(self)),
        "__format__": lambda self, specification: format(_plain(self), specification),
        "__deepcopy__": lambda self, memo: copy.deepcopy(_plain(self), memo),
        "__reduce_ex__": lambda self, protocol: _plain(self).__reduce_ex__(protocol),
    }
    methods = {
        "__torch_function__": classmethod(_dispatch),
        **{name: never_compiled(method) for name, method in through_plain.items()},
    }
    return type("KernelResult", (sys.modules["torch"].Tensor,), methods)


## A kernel's call


def concerns_autograd(tensors: Sequence[Any]) -> bool:
    """False if mark_outputs would have nothing to do. This is quick."""
    if _result_class or sys.modules["torch.autograd.forward_ad"]._current_level >= 0:
        return True
    return any(map(_requires_grad, tensors))


def mark_outputs(kernel: str, arguments: Sequence[tuple[Argument, Any]]) -> None:
    """Marks the tensors that a call writes if one that it reads needs a gradient."""
    global _result_class
    torch = sys.modules["torch"]
    tensors = [pair for pair in arguments if isinstance(pair[1], torch.Tensor)]
    inputs = [tensor for argument, tensor in tensors if argument.kind != "OUT"]
    with torch._C.DisableTorchFunctionSubclass():
        if any(torch.autograd.forward_ad.unpack_dual(each).tangent is not None for each in inputs):
            _refuse(kernel)
        needs_gradient = (
            torch.is_grad_enabled() and any(tensor.requires_grad for tensor in inputs)
        ) or (_marks_spread() and any(map(_mark_of, inputs)))
        for argument, tensor in tensors:
            if argument.is_written and needs_gradient:
                _result_class = _result_class or _make_result_class()
                _mark(tensor, kernel)
            elif argument.kind == "OUT":
                tensor.__dict__.pop(_MARK, None)  # a view has none, and leaves that of the whole
