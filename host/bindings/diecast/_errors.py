"""The exceptions. Each message has the cause and the remedy."""


class Error(Exception):
    """The base of all that Diecast raises."""

    __module__ = "diecast"


class ArgumentError(Error, TypeError, ValueError):
    """An argument does not fit. Nothing has run."""

    __module__ = "diecast"


class VariantError(Error, KeyError):
    """The variant does not exist, was not built, or cannot run on this machine."""

    __module__ = "diecast"
    __str__ = Exception.__str__  # KeyError's would show the message's repr


class BuildError(Error, RuntimeError):
    """The manifest or the source did not compile."""

    __module__ = "diecast"


class LoadError(Error, OSError):
    """The file is not a family's library that this package can use."""

    __module__ = "diecast"


class DeviceError(Error, RuntimeError):
    """There is no GPU, or a kernel or the driver failed."""

    __module__ = "diecast"


class GradientError(Error, RuntimeError):
    """Autograd's backward pass has reached a kernel."""

    __module__ = "diecast"


class OutOfMemoryError(Error, MemoryError):
    """There was no memory for a copy or for scratch."""

    __module__ = "diecast"
