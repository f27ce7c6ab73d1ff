"""The types of diecast/description.h, which documents them."""

import math
import struct
from collections.abc import Sequence
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    addressof,
    c_bool,
    c_char,
    c_char_p,
    c_int,
    c_int64,
    c_size_t,
    c_void_p,
    sizeof,
)
from typing import Final

SYMBOL: Final = "dc_this_family"
OLDEST_VERSION: Final = 1
MOST_DIMENSIONS: Final = 8

BACKENDS: Final = {"default": 0, "cuda": 1, "cpu": 2, "emulate": 3}

# dc_status
UNKNOWN_VARIANT, NOT_BUILT, NO_CODE, BAD_ARGUMENTS, OUT_OF_MEMORY = range(1, 6)

# dc_number_kind
NOT_A_NUMBER, BOOL, SIGNED, UNSIGNED, HALF, BFLOAT16, FLOAT, DOUBLE, COMPLEX64, COMPLEX128 = range(
    10
)
FP8_E4M3, FP8_E5M2 = range(10, 12)

# dc_operand_form
LEFT_OUT, NULL, SCALAR, LIST, HOST_ARRAY, DEVICE_ARRAY = range(6)

# The kind and size of each type of number, by the name that NumPy, CuPy and PyTorch share.
NUMBERS: Final = {
    "bool": (BOOL, 1),
    **{f"int{8 * size}": (SIGNED, size) for size in (1, 2, 4, 8)},
    **{f"uint{8 * size}": (UNSIGNED, size) for size in (1, 2, 4, 8)},
    "float8_e4m3fn": (FP8_E4M3, 1),
    "float8_e5m2": (FP8_E5M2, 1),
    "float16": (HALF, 2),
    "bfloat16": (BFLOAT16, 2),
    "float32": (FLOAT, 4),
    "float64": (DOUBLE, 8),
    "complex64": (COMPLEX64, 8),
    "complex128": (COMPLEX128, 16),
}


class Axis(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("kind", c_int),
        ("count", c_int),
        ("values", POINTER(c_char_p)),
    )


class Argument(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("type", c_char_p),
        ("length", c_char_p),
        ("access", c_int),
        ("is_optional", c_bool),
        ("rank", c_int),
    )


class Type(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("kind", c_int),
        ("number_size", c_int),
        ("size", c_int),
        ("alignment", c_int),
        ("is_struct", c_bool),
    )


class Operand(Structure):
    _fields_ = (
        ("form", c_int),
        ("kind", c_int),
        ("size", c_int),
        ("is_read_only", c_bool),
        ("data", c_void_p),
        ("count", c_int64),
        ("length", c_int64),
        ("scalar", c_char * 16),
        ("rank", c_int),
        ("shape", c_int64 * MOST_DIMENSIONS),
    )


# These make an Operand's bytes, in a fraction of the time that its constructor takes. All start
# with form, kind and size. An array goes on with is_read_only, data and count.
pack_flat: Final = struct.Struct("=iii?3xQq96x").pack
pack_integer: Final = struct.Struct("=iii28xq80x").pack
pack_natural: Final = struct.Struct("=iii28xQ80x").pack
pack_parts: Final = struct.Struct("=iii28xdd72x").pack
_pack_shape: Final = struct.Struct(f"=i4x{MOST_DIMENSIONS}q").pack


def with_shape(flat: bytes, shape: tuple[int, ...]) -> bytes:
    """The bytes of pack_flat, for an array of several dimensions. Too many are folded."""
    kept = shape
    if len(shape) > MOST_DIMENSIONS:
        kept = (math.prod(shape[: 1 - MOST_DIMENSIONS]), *shape[1 - MOST_DIMENSIONS :])
    padding = (0,) * (MOST_DIMENSIONS - len(kept))
    return flat[: Operand.rank.offset] + _pack_shape(len(kept), *kept, *padding)


class _Owning(bytes):
    """The bytes of an Operand, and the owners of what they point to."""

    owners: object


def with_owner(operand: bytes, *owners: object) -> bytes:
    """The same bytes, which keep the owners alive. Keep them for as long as they are in use."""
    whole = _Owning(operand)
    whole.owners = (operand, owners)
    return whole


def with_strides(operand: bytes, strides: Sequence[int]) -> bytes:
    """The bytes of an array that is not contiguous."""
    kept = (c_int64 * len(strides))(*strides)
    at = Operand.scalar.offset
    return with_owner(operand[:at] + struct.pack("=Q", addressof(kept)) + operand[at + 8 :], kept)


class Request(Structure):
    _fields_ = (
        ("family", c_void_p),
        ("term", c_void_p),
        ("operands", c_void_p),
        ("backend", c_int),
        ("stream", c_void_p),
        ("device", c_int),
        ("id", c_int),
        ("scratch", c_void_p),
        ("scratch_bytes", c_size_t),
    )


# A Request's bytes, from family, term, backend and device.
pack_request: Final = struct.Struct("=QQ8xi12xi20x").pack


def request_type(count: int) -> type[Request]:
    """A request with room for its operands behind it, so that a call allocates once."""
    return type("Request", (Request,), {"_fields_": (("room", Operand * count),)})


ROOM_OFFSET: Final = sizeof(Request)


# Requests and descriptions are passed by address, which ctypes converts fastest.
class Description(Structure):
    _fields_ = (
        ("version", c_int),
        ("count", c_int),
        ("axis_count", c_int),
        ("argument_count", c_int),
        ("name", c_char_p),
        ("variants", POINTER(c_char_p)),
        ("axes", POINTER(Axis)),
        ("arguments", POINTER(Argument)),
        ("types", POINTER(POINTER(Type))),
        ("error", CFUNCTYPE(c_char_p)),
        ("read_term", CFUNCTYPE(c_int, c_void_p, c_char_p, POINTER(c_int))),
        ("plan", CFUNCTYPE(c_int, c_void_p)),
        ("convert", CFUNCTYPE(c_int, c_void_p, c_int, c_void_p)),
        ("launch", CFUNCTYPE(c_int, c_void_p)),
        ("sync", CFUNCTYPE(c_int, c_void_p, c_void_p)),
        ("innards", c_void_p),
        # From version 2.
        ("has_strides", POINTER(c_bool)),
        ("is_extent", POINTER(c_bool)),
        ("dimensions", POINTER(POINTER(c_char_p))),
        ("measure", CFUNCTYPE(c_int, c_void_p)),
    )
