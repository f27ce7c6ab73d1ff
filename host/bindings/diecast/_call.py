"""A call: the library plans it, Python supplies the memory, and the library launches it."""

from ctypes import addressof
from typing import Any, NoReturn

import numpy as np

from . import _abi
from ._abi import DOUBLE, SCALAR, pack_parts
from ._autograd import concerns_autograd, mark_outputs
from ._dynamo import never_compiled
from ._errors import ArgumentError, OutOfMemoryError
from ._homes import NUMPY, Home, torch_home
from ._library import Argument, Library
from ._operands import LEFT_OUT, READERS, Refusal, read_torch


def _layout(tensor: Any) -> object:
    """What PyTorch can change in place, besides the contents and requires_grad."""
    return (
        tensor.data_ptr(),
        tensor.numel(),
        tensor.is_contiguous() or (tensor.shape, tensor.stride()),
    )


class Call:
    """A variant and its arguments, checked and ready. Kernel.bind makes one.

    Calling it runs the variant on what the arrays hold then, and returns the written ones.
    """

    __slots__ = (
        "_address",
        "_given_tensors",
        "_home",
        "_lends_scratch",
        "_library",
        "_others",
        "_owners",
        "_packed",
        "_request",
        "_result",
        "_scratch",
        "_scratch_stream",
        "_tensors",
        "_values",
    )

    def __init__(self, library: Library, term: int, backend: int, values: list[Any]) -> None:
        """term is the address of a C string, and values has one for each argument."""
        # This is most of the cost of a call, so plain floats, which are common, take a short cut.
        packed, owners, others = [], values.copy(), []
        home, arguments, tensors = NUMPY, library.arguments, []
        try:
            for i, value in enumerate(values):
                if type(value) is float:
                    packed.append(pack_parts(SCALAR, DOUBLE, 8, value, 0.0))
                    continue
                reader = READERS[type(value)]
                operand, its_home, owners[i] = reader(arguments[i], value)
                packed.append(operand)
                if reader is read_torch:
                    tensors.append(value)
                if its_home is None or its_home is home:
                    continue
                if its_home.rank > home.rank:
                    home, its_home = its_home, home
                if its_home.is_on_gpu:
                    others.append((arguments[i].name, its_home))
        except Refusal as refusal:
            raise ArgumentError(f"{library.name}: {refusal}") from None

        self._library, self._owners, self._home, self._packed = library, owners, home, packed
        self._others = self._sharing_a_device(others) if others else ()
        self._tensors: tuple[tuple[Argument, Any, object], ...] = ()
        self._values = values
        self._given_tensors: list[Any] = tensors
        head = _abi.pack_request(library.address, term, backend, home.device)
        self._request = request = library.new_request(head + b"".join(packed))
        self._address = address = addressof(request)
        request.operands = address + _abi.ROOM_OFFSET
        if status := library.plan(address):
            raise library.failure(status)

        for i in library.arrays:
            if packed[i][0] < _abi.HOST_ARRAY:  # the low byte of its form
                self._supply(i, values[i])
        self._scratch_stream: int | None = None
        self._lends_scratch = request.scratch_bytes > 0 and home.is_on_gpu and home.is_ordered
        written = library.written
        if len(written) == 1:
            self._result = owners[written[0]]
        else:
            self._result = tuple(owners[i] for i in written) or None

    @property
    def variant(self) -> str:
        """The whole name of the variant that was chosen."""
        return self._library.variants[self._request.id]

    def __reduce__(self) -> NoReturn:
        raise ArgumentError(
            "a bound call cannot be copied or pickled; copy its kernel, and bind that"
        )

    def __repr__(self) -> str:
        return f"<diecast.Call of {self._library.name}:{self.variant}>"

    @never_compiled
    def __call__(self) -> Any:
        if self._tensors:
            self._review_tensors()
        return self._run()

    def _review_tensors(self) -> None:
        """Does for a bound call's tensors what reading them does for any other call."""
        for argument, tensor, layout in self._tensors:
            if _layout(tensor) != layout or (argument.is_written and tensor.requires_grad):
                raise ArgumentError(
                    f"{self._library.name}: {argument.name} has moved, or changed its shape or "
                    "its need of grad; bind it again"
                )
            if argument.is_written:
                torch_home(-1).note_write(tensor)

    def _run(self) -> Any:
        if self._given_tensors and concerns_autograd(self._given_tensors):
            self._mark_outputs()
        home = self._home
        self._request.stream = stream = home.stream()
        if self._lends_scratch and stream != self._scratch_stream:
            self._find_scratch(stream)
        if self._others or not home.is_ordered:
            status = self._launch_among_streams(stream)
        else:
            status = self._library.launch(self._address)
        if status:
            raise self._library.failure(status)
        return self._result

    def _run_unmarked(self, outputs: list[int]) -> list[Any]:
        """Runs it for an operator, of which autograd knows, and returns those arguments."""
        self._given_tensors = []
        self._run()
        return [self._owners[i] for i in outputs]

    def _mark_outputs(self) -> None:
        arguments = zip(self._library.arguments, self._values, self._owners, strict=True)
        mark_outputs(
            self._library.name,
            [(each, owner if each.is_written else value) for each, value, owner in arguments],
        )

    def _find_scratch(self, stream: int) -> None:
        """A pool reuses memory in the order of the stream that it was taken for."""
        self._scratch = scratch = self._empty(
            "its scratch", (self._request.scratch_bytes,), "uint8"
        )
        is_tensor = hasattr(scratch, "data_ptr")
        self._request.scratch = scratch.data_ptr() if is_tensor else scratch.data.ptr
        self._scratch_stream = stream

    def _empty(self, name: str, shape: tuple[int, ...], dtype: str) -> Any:
        try:
            return self._home.empty(shape, dtype)
        except TypeError:
            raise ArgumentError(
                f"{self._library.name}: {name} must hold {dtype}, which the arrays' library lacks; "
                "import ml_dtypes, or use PyTorch"
            ) from None
        except (MemoryError, RuntimeError, ValueError) as error:
            raise OutOfMemoryError(
                f"{self._library.name}: there is no room for {name}, of the shape {shape}; "
                "check the arguments that give its length"
            ) from error

    def _hold(self) -> None:
        """Makes sure that later calls will see the arrays as they are then."""
        for argument, value, owner in zip(
            self._library.arguments, self._values, self._owners, strict=True
        ):
            if isinstance(value, np.ndarray) and argument.length and owner is not value:
                raise ArgumentError(
                    f"{self._library.name}: {argument.name} is not C-contiguous, so a copy would "
                    "be bound; pass a contiguous array"
                )
            if hasattr(owner, "data_ptr"):
                self._tensors += ((argument, owner, _layout(owner)),)

    def _sharing_a_device(self, others: list[tuple[str, Home]]) -> tuple[Home, ...]:
        for name, other in others:
            if self._home.device >= 0 and other.device not in (-1, self._home.device):
                raise ArgumentError(
                    f"{self._library.name}: {name} is on device {other.device}, and an earlier "
                    f"array on device {self._home.device}; move them to one"
                )
        return tuple(other for _, other in others)

    def _supply(self, i: int, value: Any) -> None:
        """Finds memory for a list, or for an OUT array that was left out."""
        library, operand = self._library, self._request.room[i]
        argument = library.arguments[i]
        if value is None or (value is LEFT_OUT and argument.kind != "OUT"):
            return
        dtype, items = library.element(self._request.id, i)
        if value is not LEFT_OUT:
            memory = np.empty(operand.length * items * _abi.NUMBERS[dtype][1], np.uint8)
            if status := library.convert(self._address, i, memory.ctypes.data):
                raise library.failure(status)
            self._owners[i] = memory
            return
        shape = (*operand.shape[: operand.rank], *((items,) if items > 1 else ()))
        self._owners[i] = array = self._empty(argument.name, shape, dtype)
        self._request.room[i] = _abi.Operand.from_buffer_copy(
            READERS[type(array)](argument, array)[0]
        )

    def _launch_among_streams(self, stream: int) -> int:
        """The other streams' earlier work must end before the kernel, and later work follow it."""
        library = self._library
        others = {home.stream() for home in self._others} - {stream}
        for other in others:
            if status := library.sync(self._address, other):
                return int(status)
        status = library.launch(self._address)
        is_ordered = all(home.is_ordered for home in (self._home, *self._others))
        if not status and (others or not is_ordered):
            status = library.sync(self._address, stream)
        return int(status)
