"""Registers a kernel as a PyTorch operator."""

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any, Final

from . import _abi
from ._call import Call
from ._errors import ArgumentError, GradientError
from ._family import Kernel
from ._library import Library
from ._operands import LEFT_OUT
from ._symbolic import describe_outputs

_GRADIENT: Final = "grad_"


def _schema_type(library: Library, i: int) -> str:
    argument, types = library.arguments[i], library.types_of(i)
    if argument.length:
        return f"Tensor(a{i}!)" if argument.is_written else "Tensor"
    kinds = {type_.kind for type_ in types}
    if _abi.NOT_A_NUMBER in kinds:
        raise ArgumentError(
            f"{library.name}: an operator cannot take the struct {argument.name}; add "
            f"MADE_OF({argument.name}, type) to the manifest, or declare it as an IN array"
        )
    integers = kinds & {_abi.BOOL, _abi.SIGNED, _abi.UNSIGNED}
    if any(type_.is_struct or type_.size > type_.number_size for type_ in types):
        return "int[]" if integers else "float[]"
    if kinds == integers:
        return "bool" if kinds == {_abi.BOOL} else "SymInt"
    return "Scalar" if integers or kinds & {_abi.COMPLEX64, _abi.COMPLEX128} else "float"


class _Operator:
    """Its parameters are the arrays that the kernel reads, then its scalars, and last those scalars
    that are dimensions or strides. One that reads no array also takes a device."""

    def __init__(self, torch: Any, kernel: Kernel) -> None:
        self.torch, self.kernel, self.library = torch, kernel, kernel._library
        arguments = self.library.arguments
        self.outputs = [i for i, each in enumerate(arguments) if each.kind == "OUT"]
        self.inputs = [i for i in self.library.arrays if i not in self.outputs]
        scalars = [i for i, each in enumerate(arguments) if not each.length]
        self.parameters = self.inputs + sorted(scalars, key=self.library.is_extent)
        self.names = [kernel._keywords[i] for i in self.parameters]
        self.mutated = [kernel._keywords[i] for i in self.inputs if arguments[i].is_written]
        self.takes_device = not self.inputs

    def schema(self) -> str:
        parameters = [
            f"{_schema_type(self.library, i)}? {name}=None"
            for i, name in zip(self.parameters, self.names, strict=True)
        ] + ["*, Device? device=None"] * self.takes_device
        results = ", ".join(["Tensor"] * len(self.outputs))
        return (
            f"({', '.join(parameters)}) -> {results if len(self.outputs) == 1 else f'({results})'}"
        )

    def _values(self, given: Sequence[Any]) -> list[Any]:
        """PyTorch leaves out the last arguments if they are None."""
        values: list[Any] = [LEFT_OUT] * len(self.library.arguments)
        for i, value in zip(self.parameters, given, strict=False):
            if value is not None:
                values[i] = value
        return values

    def _as_result(self, tensors: Sequence[Any]) -> Any:
        return tensors[0] if len(tensors) == 1 else tuple(tensors) or None

    def _allocate(self, values: Sequence[Any], device: Any) -> list[Any]:
        devices = [values[i].device for i in self.inputs if values[i] is not LEFT_OUT]
        device = next(
            (each for each in devices if each.type != "cpu"), devices[0] if devices else device
        )
        return [
            self.torch.empty(shape, dtype=getattr(self.torch, dtype), device=device)
            for shape, dtype in describe_outputs(self.library, self.kernel._term_address, values)
        ]

    def _launch(self, values: list[Any]) -> Any:
        kernel = self.kernel
        call = Call(self.library, kernel._term_address, kernel._backend_number, values)
        return self._as_result(call._run_unmarked(self.outputs))

    def fake(self, *given: Any, device: Any = None) -> Any:
        return self._as_result(self._allocate(self._values(given), device))

    def run(self, *given: Any, device: Any = None) -> Any:
        values = self._values(given)
        if all(values[i] is LEFT_OUT for i in self.inputs):  # no array says where the outputs go
            for i, tensor in zip(self.outputs, self._allocate(values, device), strict=True):
                values[i] = tensor
        try:
            return self._launch(values)
        except ArgumentError:
            # Like PyTorch's own operators, this one takes inputs of any layout and alignment.
            for i in self.inputs:
                if values[i] is not LEFT_OUT and i not in self.library.written:
                    values[i] = values[i].clone(memory_format=self.torch.contiguous_format)
        return self._launch(values)


class _Backward:
    """Saves what a user's backward function names in its parameters, and calls it."""

    def __init__(self, operator: _Operator, function: Callable[..., Any]) -> None:
        self.operator, self.function = operator, function
        self.outputs = [operator.kernel._keywords[i] for i in operator.outputs]
        self.gradients = [_GRADIENT + name for name in self.outputs]
        self.wanted = list(inspect.signature(function).parameters)
        known = self.gradients + operator.names + self.outputs
        if operator.mutated:
            raise ArgumentError(
                f"{operator.library.name}: PyTorch cannot differentiate an operator that changes "
                f"{operator.mutated[0]}; declare an IN and an OUT array in place of the INOUT"
            )
        for name in self.wanted:
            if name not in known:
                raise ArgumentError(
                    f"{operator.library.name}: backward has the parameter {name}; name its "
                    f"parameters from {', '.join(known)}"
                )

    def save(self, ctx: Any, inputs: Sequence[Any], output: Any) -> None:
        results = output if isinstance(output, tuple) else (output,)
        known = dict(zip(self.operator.names + self.outputs, (*inputs, *results), strict=True))
        kept = {name: known[name] for name in self.wanted if name in known}
        is_tensor = self.operator.torch.is_tensor
        ctx.tensor_names = [name for name in kept if is_tensor(kept[name])]
        ctx.save_for_backward(*map(kept.pop, ctx.tensor_names))
        ctx.others = kept

    def __call__(self, ctx: Any, *gradients: Any) -> tuple[Any, ...]:
        known = dict(zip(self.gradients, gradients, strict=True)) | ctx.others
        known |= zip(ctx.tensor_names, ctx.saved_tensors, strict=True)
        result = self.function(**{name: known[name] for name in self.wanted})
        results = tuple(result) if isinstance(result, tuple | list) else (result,)
        inputs = self.operator.names[: len(self.operator.inputs)]
        if len(results) != len(inputs):
            raise GradientError(
                f"{self.operator.library.name}: backward returned {len(results)} gradients; return "
                f"one, or None, for each of {', '.join(inputs)}"
            )
        return (*results, *[None] * len(self.operator.names))[: len(ctx.needs_input_grad)]


def register_operator(kernel: Kernel, name: str, backward: Callable[..., Any] | None = None) -> Any:
    """Makes the kernel the PyTorch operator of a name such as "mine::scale", and returns that.

    backward returns a gradient for each input array. Its parameters say by their names what it is
    given: any of the kernel's arguments, and grad_NAME for each OUT array.
    """
    import torch  # type: ignore[import-not-found, unused-ignore]

    if not isinstance(kernel, Kernel):
        raise ArgumentError(f"an operator needs a Family or a Kernel, and got {kernel!r}; pass one")
    if not isinstance(name, str) or not re.fullmatch(r"[^\W\d]\w*::[^\W\d]\w*", name, re.ASCII):
        raise ArgumentError(
            f"{name!r} cannot name an operator; write one such as 'mine::{kernel._library.name}'"
        )
    if not hasattr(torch.library, "custom_op"):
        raise ArgumentError(
            f"operators need PyTorch 2.4, and this is {torch.__version__}; update it"
        )
    kernel._library.require_version(2, "an operator")
    operator = _Operator(torch, kernel)
    differentiator = backward and _Backward(operator, backward)
    registered = torch.library.custom_op(
        name, operator.run, mutates_args=operator.mutated, schema=operator.schema()
    )
    registered.register_fake(operator.fake)
    if isinstance(differentiator, _Backward):
        registered.register_autograd(differentiator, setup_context=differentiator.save)
    namespace, own_name = name.split("::")
    return getattr(getattr(torch.ops, namespace), own_name).default
