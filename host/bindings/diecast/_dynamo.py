"""torch.compile cannot trace ctypes, so the package's entry points break its graph."""

import functools
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def never_compiled(function: Function) -> Function:
    """torch.compiler.disable, but without importing PyTorch for a program that does not use it."""
    modules = sys.modules
    disabled = None

    # Keywords are copied by each function that passes them on, so they travel as one argument.
    def unpack(positional: tuple[Any, ...], named: dict[str, Any]) -> Any:
        return function(*positional, **named)

    @functools.wraps(function)
    def wrapper(*positional: Any, **named: Any) -> Any:
        nonlocal disabled
        if "torch._dynamo" not in modules:
            return function(*positional, **named)
        if disabled is None:
            disabled = modules["torch._dynamo"].disable(unpack)
        return disabled(positional, named)

    wrapper._torchdynamo_disable = True  # type: ignore[attr-defined]
    return cast(Function, wrapper)
