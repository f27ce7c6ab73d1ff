"""A Matplotlib window in which the particles can be turned."""

import functools
from collections.abc import Iterable
from typing import Any, Final

import numpy as np

from ._errors import ArgumentError, Error
from ._fvr import import_extra
from ._particles import Particles
from ._picture import Picture, norm_for, shown_values
from ._render import OPTIONS, Snapshot, is_snapshot, particles_of
from ._scene import Scene

_KEPT_SNAPSHOTS: Final = 4
_DEGREES_ACROSS: Final = 180
_ZOOM: Final = 1.25
_STEPS: Final = {"right": 1, "n": 1, "left": -1, "b": -1}
_HELP: Final = "drag: turn      scroll: zoom      arrow keys: snapshots      a: fit the colours"


def _median_position(particles: Particles) -> tuple[float, ...]:
    """By mass, of at most about 100,000 of the particles."""
    some = np.s_[:: len(particles) // 100_000 + 1]
    weights = np.broadcast_to(np.abs(particles.masses), len(particles))[some]
    middle = []
    for places in np.asarray(particles.positions)[some].T:
        order = np.argsort(places)
        sums = np.cumsum(weights[order])
        middle.append(float(places[order[np.searchsorted(sums, sums[-1] / 2)]]))
    return tuple(middle)


class Viewer:
    """Shows snapshots, which are paths or what read returns. Call show() to open the window.

    The other keywords are render's and Picture.plot's. options has those that draw the current
    picture, so render(snapshot, **viewer.options) draws it again.
    """

    def __init__(
        self,
        snapshots: Snapshot | Iterable[Snapshot],
        *,
        cmap: Any = "inferno",
        scale: str | None = None,
        range: tuple[float, float] | None = None,
        **options: Any,
    ) -> None:
        pyplot = import_extra("matplotlib.pyplot", "the viewer")
        is_one = is_snapshot(snapshots)
        self.snapshots: list[Any] = [snapshots] if is_one else [*snapshots]  # type: ignore[misc]
        if not self.snapshots:
            raise ArgumentError("there are no snapshots; check the paths")
        if "view" in options or "pivot" in options:
            raise ArgumentError("the viewer turns about its centre; pass centre and width instead")
        self.index, self.options = 0, options
        self._wanted = 0  # differs from index while that snapshot cannot be read
        self._scene = functools.lru_cache(_KEPT_SNAPSHOTS)(self._open)
        self._grip: tuple[float, float] | None = None

        if options.get("centre") is None:
            options["centre"] = _median_position(self._scene(0).particles)
        options.setdefault("rotate", OPTIONS["rotate"])
        self.picture = self._draw(0, options)
        options["width"] = self.picture.view[1] - self.picture.view[0]
        self.figure = pyplot.figure(figsize=(8, 7))
        self.axes = self.figure.add_axes((0.1, 0.12, 0.72, 0.78))
        self.picture.plot(ax=self.axes, cmap=cmap, scale=scale, range=range)
        self.figure.text(0.5, 0.97, _HELP, ha="center", va="top", color="0.4")
        self._status = self.figure.text(0.5, 0.01, "", ha="center", wrap=True, parse_math=False)
        self._describe()

        # Matplotlib holds a bound method weakly, and the window must outlive the caller's variable.
        for name in ("button_press", "button_release", "motion_notify", "scroll", "key_press"):
            self.figure.canvas.mpl_connect(f"{name}_event", lambda event: self._handle(event))

    def show(self) -> None:
        import_extra("matplotlib.pyplot", "the viewer").show()

    def _open(self, index: int) -> Scene:
        particles = particles_of(self.snapshots[index])
        return Scene(particles, self.options.get("quantity"), self.options.get("kernel"))

    def _draw(self, index: int, options: dict[str, Any]) -> Picture:
        given = {key: value for key, value in options.items() if key not in ("kernel", "quantity")}
        return self._scene(index).draw(**OPTIONS | given)

    def _describe(self) -> None:
        angles = ", ".join(f"{angle:.0f}" for angle in self.options["rotate"])
        self._status.set_text(
            f"snapshot {self.index + 1} of {len(self.snapshots)}    rotate=({angles})    "
            f"width={self.options['width']:.4g}    {1e3 * self.picture.seconds:.0f} ms"
        )

    def _change(self, index: int, **changes: Any) -> None:
        """A change that cannot be drawn leaves the picture as it is, and shows why."""
        try:
            self.picture = self._draw(index, self.options | changes)
        except Error as error:
            self._status.set_text(str(error))
        else:
            self.index = index
            self.options.update(changes)
            self.axes.images[0].set(data=shown_values(self.picture), extent=self.picture.view)
            self.axes.set(xlim=self.picture.view[:2], ylim=self.picture.view[2:])
            self.axes.set_title(self.picture.labels.get("time", ""), loc="right", fontsize="medium")
            self._describe()
        self.figure.canvas.draw_idle()

    def _drag(self, start: tuple[float, float], event: Any) -> None:
        per_pixel = _DEGREES_ACROSS / self.axes.bbox.width
        about_z, about_y, about_x = self.options["rotate"]
        about_y += per_pixel * (event.x - start[0])
        about_x -= per_pixel * (event.y - start[1])
        self._grip = (event.x, event.y)
        self._change(self.index, rotate=(about_z, float(about_y), float(about_x)))

    def _fit_colours(self) -> None:
        image = self.axes.images[0]
        is_log = type(image.norm).__name__ == "LogNorm"
        if not is_log or self.picture.values.max() > 0:
            norm = norm_for(self.picture, "log" if is_log else "linear", None)
            image.set_clim(norm.vmin, norm.vmax)
        self.figure.canvas.draw_idle()

    def _handle(self, event: Any) -> None:
        is_ours = event.inaxes is self.axes and not self.figure.canvas.widgetlock.locked()
        if event.name == "button_press_event" and is_ours:
            self._grip = (event.x, event.y)
        elif event.name == "button_release_event":
            self._grip = None
        elif event.name == "motion_notify_event" and self._grip:
            self._drag(self._grip, event)
        elif event.name == "scroll_event" and is_ours:
            self._change(self.index, width=self.options["width"] / _ZOOM**event.step)
        elif event.name == "key_press_event" and event.key in _STEPS:
            self._wanted = (self._wanted + _STEPS[event.key]) % len(self.snapshots)
            self._change(self._wanted)
        elif event.name == "key_press_event" and event.key == "a":
            self._fit_colours()
