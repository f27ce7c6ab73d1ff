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
from ._particles import Particles
from ._picture import Picture
from ._read import galaxy, read
from ._render import render
from ._tune import tune
from ._viewer import Viewer

__version__ = "0.2.0"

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
    "Particles",
    "Picture",
    "VariantError",
    "Viewer",
    "build",
    "galaxy",
    "load",
    "read",
    "register_operator",
    "render",
    "tune",
]
