"""The shapes of a call's outputs, for tensors that have no memory and perhaps symbolic sizes.

The library measures the call with the sizes' present values. The manifest's dimensions are then
evaluated again on the symbols, so that torch.compile need not recompile for each size. Where that
is not possible, the sizes are fixed at their present values instead.
"""

import ast
import functools
import math
import operator
import re
import sys
from collections.abc import Callable, Sequence
from ctypes import addressof
from typing import Any, Final

from . import _abi
from ._errors import ArgumentError
from ._library import Library
from ._operands import LEFT_OUT, READERS, Refusal, items_of

Size = Any  # an int or a torch.SymInt

_INTEGER_CAST: Final = re.compile(r"\(\s*((unsigned|long|int|size_t|u?int\d+_t)\s*)+\)")
_LINEAR: Final[dict[type, Callable[[Size, Size], Size]]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}
_OPERATORS: Final[dict[type, Callable[[Size, Size], Size]]] = {
    **_LINEAR,
    ast.Div: operator.floordiv,  # as in C, unless an operand is negative
    ast.Mod: operator.mod,
}


class _Unknown(Exception):
    """An expression has no symbolic value."""


def _present(size: Size) -> Any:
    """A symbol's value in the call that is being traced. Unlike int(), this adds no guard."""
    if not isinstance(size, sys.modules["torch"].SymInt):
        return size
    return int(size) if size.node.hint is None else int(size.node.hint)


@functools.cache
def _parse(dimensions: str) -> list[ast.expr]:
    """C's `a ? b : c` becomes `a if b else c`, which groups alike. An underscore ends each name,
    which might be one of Python's keywords."""
    text = re.sub(r"\b[A-Za-z_]\w*", r"\g<0>_", _INTEGER_CAST.sub("", dimensions))
    try:
        whole = ast.parse(text.replace("?", " if ").replace(":", " else ").strip(), mode="eval")
    except SyntaxError:
        return []
    return whole.body.elts if isinstance(whole.body, ast.Tuple) else []


def _evaluate(node: ast.expr, scalars: dict[str, Size]) -> Size:
    match node:
        case ast.Constant(int(value)):
            return value
        case ast.Name(name) if name[:-1] in scalars:
            return scalars[name[:-1]]
        case ast.BinOp(left, kind, right) if type(kind) in _OPERATORS:
            return _OPERATORS[type(kind)](_evaluate(left, scalars), _evaluate(right, scalars))
        case ast.IfExp(test=if_true, body=condition, orelse=if_false):
            return _evaluate(if_true if _evaluate(condition, scalars) != 0 else if_false, scalars)
        case ast.Call(ast.Name("min_" | "max_" as name), [left, right]):
            extreme = getattr(sys.modules["torch"], f"sym_{name[:-1]}")
            return extreme(_evaluate(left, scalars), _evaluate(right, scalars))
    raise _Unknown


def _solve(node: ast.expr, size: Size, scalars: dict[str, Size]) -> bool:
    """Adds to scalars the one unknown of node == size, if it stands there once and in a sum or a
    product."""
    unknown = [n for n in ast.walk(node) if isinstance(n, ast.Name) and n.id[:-1] not in scalars]
    if len(unknown) != 1:
        return False
    while isinstance(node, ast.BinOp) and type(node.op) in _LINEAR:
        is_left = unknown[0] in ast.walk(node.left)
        other = _evaluate(node.right if is_left else node.left, scalars)
        if isinstance(node.op, ast.Mult) and _present(other) == 0:
            return False
        if isinstance(node.op, ast.Sub):
            size = size + other if is_left else other - size
        else:
            size = size - other if isinstance(node.op, ast.Add) else size // other
        node = node.left if is_left else node.right
    if node is unknown[0]:
        scalars[unknown[0].id[:-1]] = size
    return node is unknown[0]


class _Measurement:
    """A call that the library has measured."""

    def __init__(self, library: Library, term: int, values: Sequence[Any]) -> None:
        self.library, self.values = library, values
        self.tensors = [
            i for i in library.arrays if values[i] is not None and values[i] is not LEFT_OUT
        ]
        try:
            readings = [self._read(i, value) for i, value in enumerate(values)]
        except Refusal as refusal:
            raise ArgumentError(f"{library.name}: {refusal}") from None
        head = _abi.pack_request(library.address, term, 0, -1)
        self.request = library.new_request(head + b"".join(each[0] for each in readings))
        self.request.operands = addressof(self.request) + _abi.ROOM_OFFSET
        if status := library.measure(addressof(self.request)):
            raise library.failure(status)

    def _read(self, i: int, value: Any) -> tuple[Any, ...]:
        argument = self.library.arguments[i]
        if i not in self.tensors:
            value = [*map(_present, value)] if isinstance(value, list) else _present(value)
            return READERS[type(value)](argument, value)
        shape = tuple(map(_present, value.shape))
        items = items_of(argument, value.dtype)
        # The address is never used, but must not be null.
        flat = _abi.pack_flat(_abi.HOST_ARRAY, *items, False, 1, math.prod(shape))
        return (_abi.with_shape(flat, shape),)

    def present_shape(self, i: int) -> list[Size]:
        operand = self.request.room[i]
        return list(operand.shape[: operand.rank])

    def _dimensions(self, i: int) -> list[ast.expr]:
        return _parse(self.library.dimensions(self.request.id, i))

    def _equations(self, i: int) -> tuple[list[tuple[ast.expr, Size]], list[Size]]:
        """A tensor's dimensions with their sizes, and the sizes that fold into the first. The rules
        are those of host/runtime/requests/shape.h."""
        nodes, tensor = self._dimensions(i), self.values[i]
        items = self.library.element_size(self.request.id, i) // tensor.element_size()
        shape = list(tensor.shape)
        if len(nodes) < 2 or len(shape) < 2:
            products = (
                [functools.reduce(lambda a, b: ast.BinOp(a, ast.Mult(), b), nodes)] if nodes else []
            )
            return [(product, tensor.numel() // items) for product in products], []
        if items > 1 and len(shape) > len(nodes) and shape[-1] == items:
            shape.pop()
        else:
            shape[-1] //= items
        leading, rest = shape[: 1 - len(nodes)], shape[1 - len(nodes) :]
        return list(zip(nodes, [math.prod(leading), *rest], strict=True)), leading

    def symbolic_shape(self, output: int) -> list[Size]:
        arguments, nodes = self.library.arguments, self._dimensions(output)
        scalars = {
            argument.name: value
            for argument, value in zip(arguments, self.values, strict=True)
            if isinstance(value, int | sys.modules["torch"].SymInt)
        }
        inputs = [self._equations(i) for i in self.tensors]
        while any(_solve(*each, scalars) for equations, _ in inputs for each in equations):
            pass
        shape = [_evaluate(node, scalars) for node in nodes]
        if nodes and len(shape) < len(self.present_shape(output)):
            first = ast.dump(nodes[0])
            folds = (lead for eqs, lead in inputs if len(lead) > 1 and ast.dump(eqs[0][0]) == first)
            shape[:1] = next(folds, [])
        if [*map(_present, shape)] != self.present_shape(output):
            raise _Unknown
        return shape

    def fix_sizes(self) -> None:
        for i, value in enumerate(self.values):
            for size in value.shape if i in self.tensors else [value]:
                if isinstance(size, sys.modules["torch"].SymInt):
                    int(size)  # which adds a guard


def describe_outputs(
    library: Library, term: int, values: Sequence[Any]
) -> list[tuple[list[Size], str]]:
    """The shape and the dtype's name of each OUT array. The arguments are as for a Call."""
    measurement, outputs = _Measurement(library, term, values), []
    for i in library.written:
        if library.arguments[i].kind != "OUT":
            continue
        try:
            shape = measurement.symbolic_shape(i)
        except _Unknown:
            measurement.fix_sizes()
            shape = measurement.present_shape(i)
        dtype, items = library.element(measurement.request.id, i)
        outputs.append((shape + [items] * (items > 1), dtype))
    return outputs
