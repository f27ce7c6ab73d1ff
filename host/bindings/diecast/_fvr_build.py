"""Builds the renderer's shared libraries in the cache."""

import fcntl
import functools
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Final

from ._build import TOOLKIT, run
from ._errors import BuildError

RENDERER: Final = "libfvr.so.1"
READERS: Final = "libfvr_readers.so"

# Debian's package for each program; and for each header, with the module that pkg-config knows.
_PROGRAMS: Final = {"make": "make", "m4": "m4", "objcopy": "binutils", "pkg-config": "pkg-config"}
_HEADERS: Final = {
    RENDERER: ("fftw3.h", "fftw3", "libfftw3-dev"),
    READERS: ("hdf5.h", "hdf5", "libhdf5-dev"),
}


def _has_header(compiler: list[str], header: str, module: str) -> bool:
    flags = run(["sh", "-c", f"pkg-config --cflags {module}"])[1].decode().split()
    command = [*compiler, *flags, "-E", "-x", "c", "-"]
    text = f"#include <{header}>\n"
    return subprocess.run(command, input=text.encode(), capture_output=True).returncode == 0


def _require_packages(name: str) -> None:
    compiler = shlex.split(os.environ.get("CC") or "cc")
    header, module, package = _HEADERS[name]
    programs = {compiler[0]: "gcc", **_PROGRAMS}
    missing = [package for program, package in programs.items() if not shutil.which(program)]
    if "gcc" in missing or not shutil.which("sh") or not _has_header(compiler, header, module):
        missing.append(package)
    if missing:
        raise BuildError(
            f"{name} is built when it is first used, and needs system packages; on Debian or "
            f"Ubuntu, run: apt install {' '.join(missing)}"
        )


def _sources() -> list[Path]:
    listings = (TOOLKIT / "m4/toolkit.txt", TOOLKIT / "host/fvr/sources.txt")
    parts = [TOOLKIT / part for listing in listings for part in listing.read_text().split()]
    return sorted(path for part in parts for path in (part, *part.rglob("*")) if path.is_file())


def _cache_folder(sources: list[Path]) -> Path:
    """Has the root of cache.sh, and a name that changes with the sources and the tools."""
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    tools = [shutil.which("nvcc"), *map(os.environ.get, ("CC", "NVCC", "BACKENDS", "ARCHS"))]
    digest = hashlib.sha256(repr(tools).encode())
    for path in sources:
        digest.update(path.read_bytes())
    cache = Path(os.environ.get("DIECAST_CACHE") or home / "diecast/builds")
    return cache.resolve() / f"fvr-{digest.hexdigest()[:24]}"


def _make(folder: Path, sources: list[Path], name: str, basis: str) -> None:
    _require_packages(name)
    if sys.stderr and sys.stderr.isatty():
        print(f"diecast: building {name}, once; this may take a minute", file=sys.stderr)
    for source in sources:
        copy = folder / source.relative_to(TOOLKIT)
        if not copy.is_file() or copy.read_bytes() != source.read_bytes():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    unset = [f"-u{variable}" for variable in ("MAKEFLAGS", "MAKELEVEL", "MAKEFILES", "SANITIZE")]
    make = ["make", "-s", f"-j{len(os.sched_getaffinity(0))}", "BUILD=build", f"VARIANTS={basis}"]
    status, _, said = run(["env", *unset, *make, "-C", folder, f"build/lib/{name}"])
    if status != 0:
        raise BuildError(f"{name} did not build in {folder}:\n{said.decode(errors='replace')}")


@functools.cache
def build_library(name: str, basis: str) -> str:
    """Each basis has a library of its own, so that the first picture waits for only one."""
    sources = _sources()
    folder = _cache_folder(sources)
    product = folder / f"build/lib/{basis}-{name}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (product.is_file() and product.with_name("libdiecast.so.1").is_file()):
                _make(folder, sources, name, basis)
                product.with_name(name).replace(product)
    except OSError as error:
        raise BuildError(
            f"{folder} cannot hold the renderer ({error}); set DIECAST_CACHE to a writable folder"
        ) from None
    return str(product)


def basis_of(kernel: str) -> str:
    """Which basis to build. The library itself refuses a name that is wrong."""
    word = kernel.partition("+")[0].lower().removesuffix("_spline")
    if match := re.fullmatch(r"wendland_?(c2|c4|c6)?", word):
        return "wendland" if match[1] in (None, "c2") else f"wendland_{match[1]}"
    word = {"m5": "quartic", "m6": "quintic"}.get(word, word)
    return word if word in ("quartic", "quintic", "gaussian") else "sph"
