"""Puts a copy of the toolkit and the renderer in the package, which runs make on them."""

import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist

_HERE = Path(__file__).resolve().parent
_COPY = Path("diecast/toolkit")


def _copy_toolkit(destination: Path) -> None:
    """The toolkit is in the source distribution already, or else in the checkout around us."""
    root = _HERE / _COPY if (_HERE / "PKG-INFO").exists() else _HERE.parents[1]
    shutil.rmtree(destination / _COPY, ignore_errors=True)
    for listing in ("m4/toolkit.txt", "host/fvr/sources.txt"):
        for part in (root / listing).read_text().split():
            copy = shutil.copytree if (root / part).is_dir() else shutil.copy
            copy(root / part, destination / _COPY / part)


class _BuildWithToolkit(build_py):
    def run(self) -> None:
        super().run()
        _copy_toolkit(Path(self.build_lib))


class _SourceWithToolkit(sdist):
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, files)
        _copy_toolkit(Path(base_dir))


setup(cmdclass={"build_py": _BuildWithToolkit, "sdist": _SourceWithToolkit})
