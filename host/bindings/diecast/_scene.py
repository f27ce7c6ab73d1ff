"""Particles that the renderer holds from one picture to the next."""

import ctypes
import weakref
from ctypes import c_double, c_int64, c_size_t, c_void_p
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike

from ._errors import ArgumentError
from ._fvr import check, open_renderer
from ._particles import Particles
from ._picture import Picture
from ._settings import LENGTH_OPTIONS, broadcast, common_unit, make_settings, reals

_COUNTS: Final = ("particles", "skipped", "outside", "on_edge", "widened", "direct", "gridded")
_LONGEST_SIDE: Final = 16384


class _Particles(ctypes.Structure):
    _fields_ = (
        ("count", c_int64),
        ("positions", c_void_p),
        ("masses", c_void_p),
        ("h", c_void_p),
    )


class _Report(ctypes.Structure):
    _fields_ = (
        *((name, c_int64) for name in _COUNTS),
        ("mass", c_double),
        ("picture_mass", c_double),
        ("view", c_double * 4),
        ("seconds", c_double),
        ("splatted", c_int64),
    )


def _as_text(text: str) -> str:
    """For Matplotlib. SPLASH's subscripts and powers, as in M_{Sun} and cm^3, are TeX."""
    text = text.replace("$", r"\$")
    is_tex = all(c.isalnum() or c in "_^{}/ " for c in text) and ("_{" in text or "^" in text)
    return "$\\mathrm{" + text.replace(" ", r"\,") + "}$" if is_tex else text


def _with_unit(label: str, unit: str) -> str:
    return f"{label} [{unit}]" if unit else label


class Scene:
    def __init__(
        self, particles: Particles, quantity: ArrayLike | str | None, kernel: str | None
    ) -> None:
        points = reals("positions", particles.positions)
        if points.ndim != 2 or points.shape[1] != 3:
            raise ArgumentError(
                f"positions has the shape {points.shape}; pass a row of x, y and z for each "
                "particle, as np.column_stack([x, y, z]) makes"
            )
        self.particles = particles
        self._kernel = particles.kernel if kernel is None else kernel
        self._quantity_label = None
        count = len(points)
        masses, h = (
            broadcast(name, getattr(particles, name), count, True) for name in ("masses", "h")
        )
        self._arrays = [points, masses, h]
        if quantity is not None:
            if isinstance(quantity, str):
                name, (values, unit) = quantity, particles._read_quantity(quantity)
            else:
                name, values, unit = "quantity", quantity, common_unit({"quantity": quantity})  # type: ignore[assignment]
            self._arrays.append(broadcast("quantity", values, count, True))
            self._quantity_label = _with_unit(_as_text(name), _as_text(unit))

        self._library, self._handle = open_renderer(str(self._kernel)), c_void_p()
        addresses = [array.ctypes.data for array in self._arrays] + [None]
        given = _Particles(count, *addresses[:3])
        status = self._library.fvr_open_scene(
            ctypes.byref(given), c_void_p(addresses[3]), ctypes.byref(self._handle)
        )
        check(self._library, status)
        self.close = weakref.finalize(self, self._library.fvr_close_scene, self._handle)

    def _labels(self, length: str, is_slice: bool) -> dict[str, str]:
        particles = self.particles
        length = _as_text(length)
        mass = _as_text(
            common_unit({"masses": particles.masses}) or particles.units.get("mass", "")
        )
        base = f"({length})" if set(length) & set(" /*") else length
        unit = f"{mass} {base}$^{{-{2 + is_slice}}}$" if mass and length else "code units"
        labels = {axis: _with_unit(f"${axis}$", length or "code units") for axis in "xy"}
        labels["values"] = _with_unit("density" if is_slice else "column density", unit)
        if self._quantity_label:
            labels["values"] = f"mass-weighted mean of {self._quantity_label}"
        if particles.redshift:
            labels["time"] = f"$z$ = {particles.redshift:.3g}"
        elif particles.time is not None:
            labels["time"] = (
                f"$t$ = {particles.time:.4g} {_as_text(particles.units.get('time', ''))}"
            )
        return labels

    def draw(self, **options: Any) -> Picture:
        """Takes all of render's OPTIONS. If support or box is None, the particles supply it."""
        particles = self.particles
        lengths = {name: options.get(name) for name in LENGTH_OPTIONS}
        lengths = {"positions": particles.positions, "h": particles.h} | lengths
        length = common_unit(lengths, particles.units.get("length", ""))
        if options.get("support") is None:
            options["support"] = particles.support
        if options.get("box") is None and options.get("periodic"):
            options["box"] = particles.box
        settings, report = make_settings(kernel=self._kernel, **options), _Report()
        needs_z = settings.has_slice or any(settings.depth) or any(settings.rotate[1:])
        if needs_z and not particles._has_z:
            raise ArgumentError("the file has no column z, so it cannot be tilted or cut; name one")

        # The library refuses a longer side before it writes, and says what would fit.
        nx, ny = settings.size
        values = np.empty((ny, nx) if max(nx, ny) <= _LONGEST_SIDE else 1)
        density = np.empty_like(values) if self._quantity_label else values
        status = self._library.fvr_render_scene_sized(
            c_size_t(ctypes.sizeof(settings)),
            c_size_t(ctypes.sizeof(report)),
            self._handle,
            ctypes.byref(settings),
            c_void_p(values.ctypes.data),
            c_void_p(None if density is values else density.ctypes.data),
            ctypes.byref(report),
        )
        check(self._library, status)
        facts = {name: getattr(report, name) for name, *_ in report._fields_}
        facts["view"] = tuple(report.view)
        labels = self._labels(length, settings.has_slice)
        return Picture(values, **facts, density=density, labels=labels)
