"""Reads the DLTensor of an array that has __dlpack__. The DLPack specification has the structs."""

import ctypes
from ctypes import POINTER, Structure, c_int32, c_int64, c_uint8, c_uint16, c_uint32, c_uint64
from typing import Any, Final, NamedTuple

_CPU, _CUDA, _CUDA_HOST, _CUDA_MANAGED = 1, 2, 3, 13
_LEGACY_DEFAULT_STREAM: Final = 1
_READ_ONLY, _IS_COPIED = 1, 2

# By code, with the bits to be filled in.
_DTYPES: Final = {
    0: "int{}",
    1: "uint{}",
    2: "float{}",
    4: "bfloat{}",
    5: "complex{}",
    6: "bool",
    10: "float8_e4m3fn",
    12: "float8_e5m2",
}


class _Tensor(Structure):
    _fields_ = (
        ("data", c_uint64),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("ndim", c_int32),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    )


class _Versioned(Structure):
    _fields_ = (
        ("version", c_uint32 * 2),
        ("manager", c_uint64 * 2),
        ("flags", c_uint64),
        ("tensor", _Tensor),
    )


# These are made here, so that other libraries' prototypes of the same functions stay as they are.
_name_of = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
_pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class Export(NamedTuple):
    """The memory is valid for as long as the capsule is kept."""

    capsule: object
    device: int | None  # None for host memory
    pointer: int
    dtype: str
    shape: tuple[int, ...]
    strides: list[int] | None  # in items
    is_read_only: bool


def make_capsule(array: Any, is_on_gpu: bool) -> object:
    """On a GPU, this also makes the default stream wait for the work that computes the array."""
    stream = {"stream": _LEGACY_DEFAULT_STREAM} if is_on_gpu else {}
    try:
        return array.__dlpack__(max_version=(1, 1), **stream)
    except TypeError:  # before DLPack 1.0
        return array.__dlpack__(**stream)


def export(array: Any) -> Export:
    """Raises BufferError, as __dlpack__ does, if the array cannot be used."""
    device_type, device = map(int, array.__dlpack_device__())
    if device_type not in (_CPU, _CUDA, _CUDA_HOST, _CUDA_MANAGED):
        raise BufferError(f"it is on a device of DLPack's type {device_type}, not CUDA or the CPU")
    is_on_gpu = device_type in (_CUDA, _CUDA_MANAGED)
    capsule = make_capsule(array, is_on_gpu)
    name = _name_of(capsule)
    if name == b"dltensor_versioned":
        versioned = _Versioned.from_address(_pointer_in(capsule, name))
        tensor, flags = versioned.tensor, versioned.flags
    else:
        tensor, flags = _Tensor.from_address(_pointer_in(capsule, name)), 0
    is_known = tensor.code in _DTYPES and tensor.lanes == 1
    return Export(
        capsule,
        device if is_on_gpu else None,
        tensor.data + tensor.byte_offset,
        _DTYPES[tensor.code].format(tensor.bits) if is_known else f"DLPack's type {tensor.code}",
        tuple(tensor.shape[: tensor.ndim]),
        tensor.strides[: tensor.ndim] if tensor.strides else None,
        bool(flags & (_READ_ONLY | _IS_COPIED)),
    )
