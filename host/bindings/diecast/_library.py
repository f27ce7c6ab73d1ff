"""Opens a libNAME.so, and reads what it says of itself."""

import ctypes
import itertools
import os
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, Literal

from . import _abi
from ._errors import ArgumentError, DeviceError, Error, LoadError, OutOfMemoryError, VariantError

_OMP_PAUSE_SOFT: Final = 1
_AXIS_KINDS: Final = ("AXIS", "FLAG", "TUNE")
_ACCESSES: Final = ("IN", "OUT", "INOUT")
_NUMBER_NAMES: Final = {number: name for name, number in _abi.NUMBERS.items()}
_EXCEPTIONS: Final[dict[int, type[Error]]] = {
    _abi.UNKNOWN_VARIANT: VariantError,
    _abi.NOT_BUILT: VariantError,
    _abi.NO_CODE: VariantError,
    _abi.BAD_ARGUMENTS: ArgumentError,
    _abi.OUT_OF_MEMORY: OutOfMemoryError,
}


@dataclass(frozen=True, slots=True)
class Axis:
    """An axis of the manifest. Its values are spelled as in variants' names."""

    name: str
    kind: Literal["AXIS", "FLAG", "TUNE"]
    values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Argument:
    """An argument as the manifest declares it. Only an array has a length."""

    name: str
    kind: Literal["ARG", "IN", "OUT", "INOUT"]
    type: str
    length: str | None
    is_optional: bool
    has_strides: bool = False
    is_written: bool = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "is_written", self.kind in ("OUT", "INOUT"))


def _text(raw: bytes) -> str:
    return raw.decode(errors="replace")


def exception_for(status: int, message: bytes) -> Error:
    return _EXCEPTIONS.get(status, DeviceError)(_text(message))


def _read_axis(axis: _abi.Axis) -> Axis:
    values = tuple(map(_text, axis.values[: axis.count]))
    return Axis(_text(axis.name), _AXIS_KINDS[axis.kind], values)


def _read_argument(description: _abi.Description, index: int) -> Argument:
    argument = description.arguments[index]
    is_array = argument.length is not None
    return Argument(
        _text(argument.name),
        _ACCESSES[argument.access - 1] if is_array else "ARG",
        _text(argument.type),
        _text(argument.length) if is_array else None,
        argument.is_optional,
        description.version >= 2 and description.has_strides[index],
    )


class Library:
    """A description in Python's terms. The library is never closed."""

    def __init__(self, path: Path, description: _abi.Description) -> None:
        self.path = path
        self.address = ctypes.addressof(description)
        self.name = _text(description.name)
        self.axes = tuple(map(_read_axis, description.axes[: description.axis_count]))
        self.arguments = tuple(
            _read_argument(description, index) for index in range(description.argument_count)
        )
        self.variants = {
            id_: _text(description.variants[id_])
            for id_ in range(description.count)
            if description.types[id_]
        }
        self.arrays = tuple(i for i, argument in enumerate(self.arguments) if argument.length)
        self.written = tuple(i for i in self.arrays if self.arguments[i].is_written)
        self.new_request = _abi.request_type(len(self.arguments)).from_buffer_copy
        self.plan, self.convert = description.plan, description.convert
        self.launch, self.sync = description.launch, description.sync
        self._description = description
        self._elements: dict[tuple[int, int], tuple[str, int]] = {}

    def failure(self, status: int) -> Error:
        """The exception for what has just failed in this thread."""
        return exception_for(status, self._description.error())

    def read_term(self, term: str) -> dict[str, str]:
        """The value of each axis that the term names."""
        places = (ctypes.c_int * len(self.axes))()
        raw = term.replace("\0", "\\0").encode(errors="backslashreplace")
        if status := self._description.read_term(self.address, raw, places):
            raise self.failure(status)
        return {
            axis.name: axis.values[place]
            for axis, place in zip(self.axes, places, strict=True)
            if place >= 0
        }

    def require_version(self, version: int, purpose: str) -> None:
        if self._description.version < version:
            raise LoadError(f"{self.path} is too old for {purpose}; rebuild it with this Diecast")

    # These three need version 2.
    def is_extent(self, argument: int) -> bool:
        return bool(self._description.is_extent[argument])

    def dimensions(self, id_: int, argument: int) -> str:
        return _text(self._description.dimensions[id_][argument])

    def measure(self, request: int) -> int:
        return int(self._description.measure(request))

    def types_of(self, argument: int) -> list[_abi.Type]:
        """The argument's type in each built variant."""
        return [self._description.types[id_][argument] for id_ in self.variants]

    def element_size(self, id_: int, argument: int) -> int:
        return int(self._description.types[id_][argument].size)

    def element(self, id_: int, argument: int) -> tuple[str, int]:
        """The dtype's name, and how many items of it make an element of the array."""
        if (id_, argument) not in self._elements:
            type_ = self._description.types[id_][argument]
            name = _NUMBER_NAMES.get((type_.kind, type_.number_size))
            element = (name, type_.size // type_.number_size) if name else ("uint8", type_.size)
            self._elements[id_, argument] = element
        return self._elements[id_, argument]


_opened: dict[tuple[int, int], tuple[Library, int]] = {}  # by inode, with the time of writing
_openmp_runtimes: set[int | None] = set()
_spellings = itertools.count(1)


def _unused_spelling(path: Path) -> str:
    """dlopen answers a path that it has seen with the old library, even if the file is new."""
    detour = "".join("./" if bit == "1" else "/" for bit in f"{next(_spellings):b}")
    return f"{path.parent}/{detour}{path.name}"


def prepare_for_forks(handle: ctypes.CDLL) -> None:
    """In a forked child, GCC's OpenMP would wait forever for the parent's threads."""
    pause = getattr(handle, "omp_pause_resource_all", None)
    if pause and (address := ctypes.cast(pause, ctypes.c_void_p).value) not in _openmp_runtimes:
        _openmp_runtimes.add(address)
        os.register_at_fork(before=lambda: pause(_OMP_PAUSE_SOFT))


def _is_truncated(path: Path) -> bool:
    """Whether a 64-bit ELF file ends before a segment does. dlopen explains any other fault."""
    try:
        with path.open("rb") as file:
            magic, table, entry_size, count = struct.unpack("=5s27xQ14xHH", file.read(58))
            if magic != b"\x7fELF\2":
                return False
            size = os.fstat(file.fileno()).st_size
            file.seek(table)
            segments = (struct.unpack_from("=8xQ16xQ", file.read(entry_size)) for _ in range(count))
            return any(length and offset + length > size for offset, length in segments)
    except (OSError, ValueError, struct.error):
        return False


def refuse_if_truncated(library: Path) -> None:
    """dlopen would map what is missing of it, or of the runtime beside it, and die of SIGBUS."""
    for path in (library, library.with_name("libdiecast.so.1")):
        if _is_truncated(path):
            raise LoadError(f"{path} is truncated; copy it again, or remove it and rebuild it")


def open_library(path: str | os.PathLike[str]) -> Library:
    """The file as it is now: after a rebuild, that is a second library beside the first."""
    real = Path(os.path.realpath(os.path.expanduser(path)))
    if not real.is_file():
        raise LoadError(
            f"there is no file {real}; give the path of a built libNAME.so, which a plain make "
            "does not build: run make build/lib/libNAME.so"
        )
    status = real.stat()
    identity = (status.st_dev, status.st_ino)
    if identity in _opened:
        library, written = _opened[identity]
        if written != status.st_mtime_ns:
            raise LoadError(
                f"{real} was overwritten while it was loaded, which spoils the loaded code; "
                "restart Python, and in future remove the old file before you copy a new one"
            )
        return library
    refuse_if_truncated(real)
    try:
        handle = ctypes.CDLL(_unused_spelling(real))
        description = _abi.Description.in_dll(handle, _abi.SYMBOL)
    except OSError as error:
        cause = str(error).split(f"/{real.name}: ")[-1]
        remedy = (
            "an older libdiecast.so.1 is in use, so load this family first, or rebuild the others"
            if "undefined symbol: dc_" in cause
            else "give a libNAME.so that was built for this machine, with libdiecast.so.1 beside it"
        )
        raise LoadError(f"{real} cannot be loaded ({cause}); {remedy}") from None
    except ValueError:
        raise LoadError(f"{real} is not a family; give the path of a family's libNAME.so") from None
    if description.version < _abi.OLDEST_VERSION:
        raise LoadError(f"{real} has a description of version {description.version}; rebuild it")
    prepare_for_forks(handle)
    return _opened.setdefault(identity, (Library(real, description), status.st_mtime_ns))[0]
