"""Builds a family from text. cache/cache.sh keeps the cache, and runs make."""

import contextlib
import os
import re
import signal
import subprocess
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path

from ._dynamo import never_compiled
from ._errors import ArgumentError, BuildError
from ._family import Family, load

# The folder that has m4/diecast.mk: an installed package's own copy, or else the checkout.
_PACKAGE = Path(__file__).resolve().parent
TOOLKIT = _PACKAGE / "toolkit" if (_PACKAGE / "toolkit").exists() else _PACKAGE.parents[2]
_SCRIPT = TOOLKIT / "host/bindings/cache/cache.sh"


def _write(path: Path, name: str, text: str) -> None:
    if not isinstance(text, str):
        raise ArgumentError(
            f"{name} must be text, and got a {type(text).__name__}; pass the file's contents"
        )
    if name in ("manifest", "source") and re.fullmatch(r"[^\s(){};]+\.(m4|cu|c)", text):
        raise BuildError(
            f"{name} is the file's text, not its path; pass Path({text!r}).read_text()"
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", errors="backslashreplace")


def _write_files(folder: Path, files: Mapping[str, str]) -> None:
    if not isinstance(files, Mapping):
        raise ArgumentError("files maps names to texts; pass one such as {'ops.h': text}")
    paths = {Path(name) for name in files}
    for name, text in files.items():
        path = Path(name)
        is_inside = path.parts and not path.is_absolute() and ".." not in path.parts
        if not is_inside or "\0" in str(path) or not paths.isdisjoint(path.parents):
            raise ArgumentError(f"files has the name {name!r}; write a path such as 'ops.h'")
        _write(folder / path, f"files[{name!r}]", text)


def run(command: list[str | Path]) -> tuple[int, bytes, bytes]:
    """An interrupt, which may reach Python alone, stops the compilers too."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, start_new_session=True
    ) as process:
        try:
            output, errors = process.communicate()
        except BaseException:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            process.wait()
            raise
    return process.returncode, output, errors


def make(
    product: str,
    manifest: str,
    source: str,
    files: Mapping[str, str] | None,
    settings: Mapping[str, str],
) -> Path:
    """Returns the path of a product of cache.sh. Warnings point at the caller's caller."""
    for name, value in settings.items():
        if not isinstance(value, str | int) or "\0" in f"{name}{value}":
            raise ArgumentError(f"{name} cannot be {value!r}; pass it as you would to make")
    with tempfile.TemporaryDirectory(prefix="diecast-") as folder:
        stage = Path(folder)
        _write(stage / "manifest", "manifest", manifest)
        _write(stage / "source", "source", source)
        _write_files(stage / "files", files or {})
        assignments = (f"{name}={value}" for name, value in settings.items())
        status, path, said = run(["sh", _SCRIPT, product, stage, *assignments])
    messages = said.decode(errors="replace").strip()
    if status != 0:
        raise BuildError(messages or "the build was stopped; try again")
    if messages and product == "shared":
        warnings.warn(messages, stacklevel=4)
    return Path(os.fsdecode(path.removesuffix(b"\n")))


@never_compiled
def build(
    manifest: str, source: str, files: Mapping[str, str] | None = None, **settings: str
) -> Family:
    """Compiles a manifest and the source that its FAMILY names, unless they are in the cache.

    files has the text of whatever else they refer to, by relative path. settings are make's
    variables, such as VARIANTS or NVCCFLAGS.
    """
    return load(make("shared", manifest, source, files, settings))
