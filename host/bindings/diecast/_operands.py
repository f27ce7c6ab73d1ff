"""Describes Python's values to the library, which checks them against the manifest."""

import math
import numbers
import sys
from collections.abc import Callable, Sequence
from typing import Any, Final

import numpy as np

from . import _abi, _dlpack
from ._abi import DEVICE_ARRAY, HOST_ARRAY, SCALAR, pack_flat, with_shape, with_strides
from ._homes import DlpackHome, Home, InterfaceHome, cupy_home, torch_home
from ._library import Argument

# A dc_operand's bytes; the home of the array, unless it is NumPy's; and what owns its memory.
Reading = tuple[bytes, Home | None, Any]
Reader = Callable[[Argument, Any], Reading]


class Refusal(Exception):
    """Why a value cannot be passed, in words that follow the argument's name."""

    def __init__(self, argument: Argument, reason: str) -> None:
        super().__init__(f"{argument.name} {reason}")


class LeftOut:
    """The type of LEFT_OUT, which stands for an argument that was not given."""


LEFT_OUT: Final = LeftOut()

_LEFT_OUT: Final = (pack_flat(_abi.LEFT_OUT, 0, 0, False, 0, 0), None, None)
_NULL: Final = (pack_flat(_abi.NULL, 0, 0, False, 0, 0), None, None)
_WIDEST: Final = {"b": "int64", "i": "int64", "u": "uint64", "f": "float64", "c": "complex128"}
_HAS_GAPS: Final = (
    "is not C-contiguous; pass a contiguous array, or give it STRIDES in the manifest"
)

# The kind and size of items, by the dtype of any library.
_items: dict[Any, tuple[int, int]] = {}


def _learn_items(argument: Argument, dtype: Any) -> tuple[int, int]:
    if isinstance(dtype, np.dtype):
        if not dtype.isnative:
            raise Refusal(argument, f"holds {dtype}, in a foreign byte order; convert it")
        if dtype.names and not dtype.hasobject:
            return _abi.NOT_A_NUMBER, dtype.itemsize
    name = dtype.name if isinstance(dtype, np.dtype) else str(dtype).removeprefix("torch.")
    if name not in _abi.NUMBERS:
        raise Refusal(argument, f"holds {name}, which no kernel takes; convert it")
    return _items.setdefault(dtype, _abi.NUMBERS[name])


def items_of(argument: Argument, dtype: Any) -> tuple[int, int]:
    """The kind and size of a dtype's items. Quick readers look in _items themselves."""
    return _items.get(dtype) or _learn_items(argument, dtype)


def _item_strides(
    argument: Argument, shape: Sequence[int], byte_strides: Sequence[int], size: int
) -> list[int]:
    """The strides of an array that is not contiguous, if the kernel can follow them."""
    if not argument.has_strides:
        raise Refusal(argument, _HAS_GAPS)
    if len(shape) > _abi.MOST_DIMENSIONS:
        raise Refusal(argument, "is not contiguous, and has over 8 dimensions; reshape it")
    steps = [step if count > 1 else 0 for count, step in zip(shape, byte_strides, strict=True)]
    if any(step < 0 or step % size for step in steps):
        raise Refusal(argument, "has a stride that is negative or splits an item; pass a copy")
    return [step // size for step in steps]


def _read_integer(argument: Argument, value: int) -> Reading:
    if -(2**63) <= value < 2**63:
        return _abi.pack_integer(SCALAR, _abi.SIGNED, 8, value), None, None
    if 0 <= value < 2**64:
        return _abi.pack_natural(SCALAR, _abi.UNSIGNED, 8, value), None, None
    raise Refusal(argument, "does not fit in 64 bits; pass a smaller integer, or a float")


def _read_real(argument: Argument, value: float) -> Reading:
    return _abi.pack_parts(SCALAR, _abi.DOUBLE, 8, value, 0), None, None


def _read_complex(argument: Argument, value: complex) -> Reading:
    return _abi.pack_parts(SCALAR, _abi.COMPLEX128, 16, value.real, value.imag), None, None


def _pack_host(form: int, argument: Argument, array: Any) -> bytes:
    kind, size = _items.get(array.dtype) or _learn_items(argument, array.dtype)
    flat = pack_flat(form, kind, size, not array.flags.writeable, array.ctypes.data, array.size)
    return with_shape(flat, array.shape) if array.ndim > 1 else flat


def _read_list(argument: Argument, value: Any) -> Reading:
    if argument.is_written:
        raise Refusal(argument, f"is written, and got a {type(value).__name__}; pass an array")
    try:
        array = np.array(value)
        if array.dtype.kind == "f" and array.size and array.max() >= 2**63 and array.min() >= 0:
            items = np.array(value, object)  # NumPy makes floats of [2**63, 1]
            if all(isinstance(item, numbers.Integral) for item in items.flat):
                array = items.astype(np.uint64)
        array = array.astype(_WIDEST[array.dtype.kind], order="C", copy=False)
    except (KeyError, TypeError, ValueError, RuntimeError):
        raise Refusal(
            argument, "must have only numbers of up to 64 bits, in rows of one length; correct it"
        ) from None
    return _pack_host(_abi.LIST, argument, array), None, array


def _read_numpy(argument: Argument, array: Any) -> Reading:
    if array.ndim == 0 and not argument.length and not array.dtype.names:
        return _read_numpy_scalar(argument, array[()])
    if not array.flags.c_contiguous:
        try:
            strides = _item_strides(argument, array.shape, array.strides, array.itemsize)
            return with_strides(_pack_host(HOST_ARRAY, argument, array), strides), None, array
        except Refusal:
            if argument.is_written:
                raise
        array = np.ascontiguousarray(array)
    return _pack_host(HOST_ARRAY, argument, array), None, array


def _read_numpy_scalar(argument: Argument, value: Any) -> Reading:
    dtype = np.asarray(value).dtype
    if dtype.names:
        return _read_numpy(argument, np.asarray(value))
    if dtype not in _items:
        _learn_items(argument, dtype)
    number = np.asarray(value).item()
    return READERS[type(number)](argument, number)


def _read_cupy(argument: Argument, array: Any) -> Reading:
    kind, size = _items.get(array.dtype) or _learn_items(argument, array.dtype)
    data = array.data
    operand = pack_flat(DEVICE_ARRAY, kind, size, False, data.ptr, array.size)
    if array.ndim > 1:
        operand = with_shape(operand, array.shape)
    if not array._c_contiguous:  # array.flags makes an object
        operand = with_strides(operand, _item_strides(argument, array.shape, array.strides, size))
    return operand, cupy_home(data.device_id), array


def read_torch(argument: Argument, tensor: Any) -> Reading:
    """Each question to a tensor takes a tenth of a microsecond, so none is asked without need."""
    is_cuda = tensor.is_cuda
    if not is_cuda and not tensor.is_cpu:
        raise Refusal(argument, f"is on the device {tensor.device}; move it to cuda or cpu")
    try:
        pointer = tensor.data_ptr()
        shape = tensor.shape
    except RuntimeError:
        raise Refusal(argument, "is not a dense tensor; pass one") from None
    kind, size = _items.get(tensor.dtype) or _learn_items(argument, tensor.dtype)
    if tensor.is_neg() or (kind >= _abi.COMPLEX64 and tensor.is_conj()):
        raise Refusal(argument, "is a lazy view; pass .resolve_conj().resolve_neg() of it")
    strides = None if tensor.is_contiguous() else _item_strides(argument, shape, tensor.stride(), 1)
    home = torch_home(tensor.get_device())
    if argument.is_written:
        if tensor.requires_grad:
            raise Refusal(argument, "requires grad, and is written; pass its .detach()")
        home.note_write(tensor)
    form = DEVICE_ARRAY if is_cuda else HOST_ARRAY
    if len(shape) == 1 and not strides:
        return pack_flat(form, kind, size, False, pointer, shape[0]), home, tensor
    if not (shape or is_cuda or argument.length):
        return READERS[type(tensor.item())](argument, tensor.item())
    operand = with_shape(pack_flat(form, kind, size, False, pointer, tensor.numel()), tuple(shape))
    return with_strides(operand, strides) if strides else operand, home, tensor


def _pack_foreign(
    argument: Argument,
    flat: bytes,
    shape: tuple[int, ...],
    strides: Sequence[int] | None,
    unit: int,
) -> bytes:
    """Adds a shape, and strides of which `unit` is one item, unless those leave no gaps."""
    operand = with_shape(flat, shape)
    dense = [unit * math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    if not strides or not all(shape):
        return operand
    if all(size == 1 or a == b for size, a, b in zip(shape, strides, dense, strict=True)):
        return operand
    return with_strides(operand, _item_strides(argument, shape, strides, unit))


def _is_from_jax(array: Any) -> bool:
    return hasattr(array, "block_until_ready")


def _read_interface(argument: Argument, array: Any, interface: dict[str, Any]) -> Reading:
    if interface.get("stream") is None and _is_from_jax(array):
        array.block_until_ready()  # JAX computes on streams of its own, and names none
    dtype, shape = np.dtype(interface["typestr"]), interface["shape"]
    if dtype.kind == "V" and "descr" in interface:
        dtype = np.dtype(interface["descr"])
    kind, size = items_of(argument, dtype)
    pointer, is_read_only = interface["data"]
    flat = pack_flat(DEVICE_ARRAY, kind, size, is_read_only, pointer, math.prod(shape))
    operand = _pack_foreign(argument, flat, shape, interface.get("strides"), size)
    return operand, InterfaceHome(interface.get("stream") or 0), array


def _read_dlpack(argument: Argument, array: Any) -> Reading:
    try:
        export = _dlpack.export(array)
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise Refusal(argument, f"cannot be had through DLPack ({error}); convert it") from None
    form = HOST_ARRAY if export.device is None else DEVICE_ARRAY
    is_read_only = export.is_read_only or _is_from_jax(array)
    items = items_of(argument, export.dtype)
    flat = pack_flat(form, *items, is_read_only, export.pointer, math.prod(export.shape))
    operand = _pack_foreign(argument, flat, export.shape, export.strides, 1)
    home = None if export.device is None else DlpackHome(array, export.device)
    return _abi.with_owner(operand, export.capsule), home, array


def _read_other(argument: Argument, array: Any) -> Reading:
    has_dlpack = hasattr(array, "__dlpack__")
    interface = getattr(array, "__cuda_array_interface__", None)
    # The interface has no names for bfloat16 and the 8-bit reals.
    is_narrow = str(getattr(array, "dtype", "")).startswith(("bfloat16", "float8"))
    if interface is not None and interface.get("mask") is None and not (has_dlpack and is_narrow):
        return _read_interface(argument, array, interface)
    if has_dlpack:
        return _read_dlpack(argument, array)
    wanted = "a NumPy, CuPy or PyTorch array, or another with __dlpack__"
    raise Refusal(
        argument,
        f"got a {type(array).__name__}; pass "
        + (wanted if argument.length else "a number, or a list of them"),
    )


def _refuse_masked(argument: Argument, array: Any) -> Reading:
    raise Refusal(argument, "is a masked array; pass its .filled() or its .data")


class _Readers(dict[type, Reader]):
    """By the type of the value. CuPy and PyTorch are used only if the caller has imported them."""

    def __missing__(self, type_: type) -> Reader:
        candidates: tuple[tuple[Any, Reader], ...] = (
            (np.ma.MaskedArray, _refuse_masked),
            (np.ndarray, _read_numpy),
            (np.generic, _read_numpy_scalar),
            (getattr(sys.modules.get("cupy"), "ndarray", ()), _read_cupy),
            (getattr(sys.modules.get("torch"), "Tensor", ()), read_torch),
            (numbers.Integral, _read_integer),
            (float, _read_real),
            (complex, _read_complex),
            ((list, tuple, range), _read_list),
            (type(None), lambda argument, value: _NULL),
            (LeftOut, lambda argument, value: _LEFT_OUT),
            (object, _read_other),
        )
        self[type_] = next(reader for base, reader in candidates if issubclass(type_, base))
        return self[type_]


READERS: Final = _Readers()
