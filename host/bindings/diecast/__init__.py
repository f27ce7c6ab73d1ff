"""Build, tune, load and call Diecast's families of kernels. docs/python.md is the manual."""

from ._build import TOOLKIT, build
from ._call import Call
from ._errors import (
    ArgumentError,
    BuildError,
    DeviceError,
    Error,
    GradientError,
    LoadError,
    OutOfMemoryError,
    VariantError,
)
from ._family import Family, Kernel, load
from ._library import Argument, Axis
from ._operator import register_operator
from ._render import Picture, render
from ._tune import tune

__version__ = "0.1.0"

__all__ = [
    "TOOLKIT",
    "Argument",
    "ArgumentError",
    "Axis",
    "BuildError",
    "Call",
    "DeviceError",
    "Error",
    "Family",
    "GradientError",
    "Kernel",
    "LoadError",
    "OutOfMemoryError",
    "Picture",
    "VariantError",
    "build",
    "load",
    "register_operator",
    "render",
    "tune",
]
