"""torch.compile cannot trace ctypes, so the package's entry points break its graph."""

import functools
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def _never_inlined(function: Function) -> Function:
    """Dynamo breaks the caller's graph, and traces the function only if a local holds a tensor."""
    function._torchdynamo_disable = True  # type: ignore[attr-defined]
    return function


@_never_inlined
def _find_disable() -> Any:
    """Not to be traced: Dynamo would walk sys.modules, and fail if another thread imports."""
    return getattr(sys.modules.get("torch._dynamo"), "disable", None)


def never_compiled(function: Function) -> Function:
    """torch.compiler.disable, but without importing PyTorch for a program that does not use it."""
    disabled = None

    # Keywords are copied by each function that passes them on, so they travel as one argument.
    def unpack(positional: tuple[Any, ...], named: dict[str, Any]) -> Any:
        return function(*positional, **named)

    @functools.wraps(function)
    def wrapper(*positional: Any, **named: Any) -> Any:
        nonlocal disabled
        if disabled is None:
            disable = _find_disable()
            if disable is None:
                return function(*positional, **named)
            disabled = disable(unpack)
        return disabled(positional, named)

    return cast(Function, _never_inlined(wrapper))
