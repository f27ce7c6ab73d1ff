"""Families and their kernels: what turns keywords into a term and a list of values."""

import ctypes
import keyword
import numbers
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

import numpy as np

from . import _abi
from ._call import Call
from ._dynamo import never_compiled
from ._errors import ArgumentError, VariantError
from ._library import Argument, Axis, Library, open_library
from ._operands import LEFT_OUT

Backend = Literal["default", "cuda", "cpu", "emulate"]

# Blanks and case give a term endless spellings, so only so many are remembered.
_MOST_REMEMBERED = 1024


def _as_keyword(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


class Kernel:
    """Those of a family's variants that have some values of its axes. A call settles the rest."""

    def __init__(self, library: Library, chosen: dict[str, str], backend: Backend) -> None:
        self._library, self._chosen, self._backend = library, chosen, backend
        self._term = ctypes.create_string_buffer("+".join(chosen.values()).encode())
        self._term_address = ctypes.addressof(self._term)
        self._backend_number = _abi.BACKENDS[backend]
        self._keywords = tuple(_as_keyword(argument.name) for argument in library.arguments)
        self._narrowed: dict[object, Kernel] = {}

    def __repr__(self) -> str:
        term = f"[{self._term.value.decode()!r}]" if self._chosen else ""
        arguments = ", ".join(
            f"{name}: {argument.kind} {argument.type}[{argument.length}]"
            if argument.length
            else f"{name}: {argument.type}"
            for name, argument in zip(self._keywords, self._library.arguments, strict=True)
        )
        return f"<diecast.{type(self).__name__} {self._library.name}{term}({arguments})>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _reload, (self._library.path, self._term.value.decode(), self._backend)

    @never_compiled
    def __getitem__(self, term: str) -> "Kernel":
        """The kernel with the values that a term such as "plus+f32" names."""
        if not isinstance(term, str):
            raise VariantError(f"{self._library.name}: {term!r} is not a name; pass a str")
        return self._narrowed.get(term) or self._narrow(term, term)

    @never_compiled
    def on(self, backend: Backend) -> "Kernel":
        """The same kernel on a back end of your choice."""
        if backend not in tuple(_abi.BACKENDS):
            raise ArgumentError(
                f"{backend!r} is not a back end; write one of {', '.join(_abi.BACKENDS)}"
            )
        return Kernel(self._library, self._chosen, backend)

    @never_compiled
    def __call__(self, /, *positional: Any, **named: Any) -> Any:
        """Runs the variant, and returns the array that it writes, or a tuple of several."""
        values = [named.pop(name, LEFT_OUT) for name in self._keywords]
        kernel = self._take_the_rest(values, positional, named) if positional or named else self
        return Call(self._library, kernel._term_address, self._backend_number, values)._run()

    @never_compiled
    def bind(self, /, *positional: Any, **named: Any) -> Call:
        """Takes what a call takes, and does all but launch."""
        values = [named.pop(name, LEFT_OUT) for name in self._keywords]
        kernel = self._take_the_rest(values, positional, named)
        call = Call(self._library, kernel._term_address, self._backend_number, values)
        call._hold()
        return call

    def _narrow(self, key: object, term: str) -> "Kernel":
        chosen = self._library.read_term(term)
        if self._chosen:
            chosen = self._library.read_term("+".join([*self._chosen.values(), *chosen.values()]))
        kernel = Kernel(self._library, chosen, self._backend)
        if len(self._narrowed) < _MOST_REMEMBERED:
            self._narrowed[key] = kernel
        return kernel

    def _take_the_rest(
        self, values: list[Any], positional: tuple[Any, ...], named: dict[str, Any]
    ) -> "Kernel":
        """Puts into values what their usual keywords did not bring, and applies the axes."""
        if len(positional) > len(values):
            raise ArgumentError(
                f"{self._library.name} takes {len(values)} arguments, and got {len(positional)}; "
                f"pass {', '.join(self._keywords) or 'none'}"
            )
        for i, value in enumerate(positional):
            self._put(values, i, value)
        kernel = self
        for name, value in named.items():
            if keyword.iskeyword(name) and _as_keyword(name) in self._keywords:
                self._put(values, self._keywords.index(_as_keyword(name)), value)
            else:
                kernel = kernel._with_axis(name, value)
        return kernel

    def _put(self, values: list[Any], i: int, value: Any) -> None:
        if values[i] is not LEFT_OUT:
            raise ArgumentError(
                f"{self._library.name}: {self._keywords[i]} is given twice; give it once"
            )
        values[i] = value

    def _with_axis(self, name: str, value: Any) -> "Kernel":
        value = bool(value) if isinstance(value, np.bool_) else value
        key = (name, type(value), value) if isinstance(value, str | numbers.Integral) else None
        if key in self._narrowed:
            return self._narrowed[key]
        library = self._library
        axis = next((a for a in library.axes if name in (a.name, _as_keyword(a.name))), None)
        if axis is None:
            raise ArgumentError(
                f"{library.name}: no argument or axis is called {name}; the arguments are "
                f"{', '.join(self._keywords) or 'none'}, and the axes "
                f"{', '.join(a.name for a in library.axes) or 'none'}"
            )
        if axis.kind == "FLAG" and key and value in (False, True):
            return self._narrow(key, axis.values[value])
        term = f"{axis.name}={value}"
        if key and "+" not in term:
            try:
                library.read_term(term)
            except VariantError:
                pass
            else:
                return self._narrow(key, term)
        raise VariantError(
            f"{library.name}: {name} cannot be {value!r}; write one of {', '.join(axis.values)}"
        )


class Family(Kernel):
    """A loaded library. As a Kernel it has chosen nothing yet; as a collection it holds the names
    of the built variants."""

    def __init__(self, library: Library) -> None:
        super().__init__(library, {}, "default")
        self.name: str = library.name
        self.path: Path = library.path
        self.variants: tuple[str, ...] = tuple(library.variants.values())
        self.axes: dict[str, Axis] = {axis.name: axis for axis in library.axes}
        self.arguments: dict[str, Argument] = {each.name: each for each in library.arguments}

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self.path,)

    def __iter__(self) -> Iterator[str]:
        return iter(self.variants)

    def __len__(self) -> int:
        return len(self.variants)


@never_compiled
def load(path: str | os.PathLike[str]) -> Family:
    """Opens a libNAME.so. If make has rebuilt it since an earlier load, this is the new code."""
    return Family(open_library(path))


def _reload(path: Path, term: str, backend: Backend) -> Kernel:
    return load(path)[term].on(backend)
