"""Where arrays live. A call takes its stream, outputs and scratch from its arrays' home."""

import functools
import re
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ._dlpack import make_capsule
from ._errors import ArgumentError


class Home:
    """NumPy's, in host memory."""

    device = -1
    rank = 0  # a call goes to the first of its arrays' homes that has the highest
    is_on_gpu = False
    # Whether the stream is the one by which the arrays' owner orders its work and reuses memory.
    is_ordered = True

    def stream(self) -> int:
        return 0

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        return np.empty(shape, dtype)


NUMPY = Home()


class CupyHome(Home):
    rank = 3
    is_on_gpu = True

    def __init__(self, device: int) -> None:
        self.device = device
        self._cupy = sys.modules["cupy"]
        self._current_stream = self._cupy.cuda.get_current_stream

    def stream(self) -> int:
        pointer: int = self._current_stream(self.device).ptr
        return pointer

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        if self._cupy.cuda.runtime.getDevice() == self.device:
            return self._cupy.empty(shape, dtype)
        with self._cupy.cuda.Device(self.device):
            return self._cupy.empty(shape, dtype)


def _write_noter(torch: Any) -> Callable[[Any], None]:
    """What makes autograd refuse a gradient that needs the old contents of a tensor."""
    version = tuple(int(part) for part in re.findall(r"\d+", torch.__version__)[:2])
    if version < (2, 1):
        raise ArgumentError(f"tensors need PyTorch 2.1, and this is {torch.__version__}; update it")
    increment = torch._C._increment_version  # quicker than its wrapper in torch.autograd.graph
    if version < (2, 5):
        return lambda tensor: None if tensor.is_inference() else increment(tensor)
    return lambda tensor: increment((tensor,))


class TorchHome(Home):
    """Device -1 is the CPU."""

    def __init__(self, device: int) -> None:
        self.device = device
        self.is_on_gpu = device >= 0
        self.rank = 3 if self.is_on_gpu else 1
        self._torch = sys.modules["torch"]
        self.note_write = _write_noter(self._torch)
        self._place = self._torch.device(f"cuda:{device}" if self.is_on_gpu else "cpu")

    def stream(self) -> int:
        # torch.cuda.current_stream makes an object, which takes as long as a launch.
        return self._torch._C._cuda_getCurrentRawStream(self.device) if self.is_on_gpu else 0

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        return self._torch.empty(shape, dtype=getattr(self._torch, dtype), device=self._place)


class InterfaceHome(Home):
    """That of an array known only by its __cuda_array_interface__. Outputs go to the host."""

    rank = 2
    is_on_gpu = True
    is_ordered = False

    def __init__(self, stream: int) -> None:
        self._stream = stream

    def stream(self) -> int:
        return self._stream


class DlpackHome(Home):
    """That of an array on a GPU that is known only by its __dlpack__. Outputs go to the host."""

    rank = 2
    is_on_gpu = True
    is_ordered = False

    def __init__(self, array: Any, device: int) -> None:
        self._array, self.device = array, device

    def stream(self) -> int:
        """The default stream, which is first made to wait for the array's library."""
        make_capsule(self._array, is_on_gpu=True)
        return 0


cupy_home = functools.cache(CupyHome)
torch_home = functools.cache(TorchHome)
