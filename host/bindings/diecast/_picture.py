"""A rendered picture, and its figure."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._errors import ArgumentError
from ._fvr import import_extra
from ._particles import Reals


@dataclass(frozen=True, eq=False)
class Picture:
    """Pixels in rows from the lowest y, with the members of fvr_report.

    density is what values would be without a quantity. labels has the figure's texts: "x", "y",
    "values" and "time".
    """

    values: Reals = field(repr=False)
    view: tuple[float, ...]
    particles: int
    skipped: int
    outside: int
    on_edge: int
    widened: int
    direct: int
    gridded: int
    mass: float
    picture_mass: float
    seconds: float
    splatted: int = 0
    density: Reals | None = field(default=None, repr=False)
    labels: Mapping[str, str] = field(default_factory=dict, repr=False)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.values.astype(dtype or np.float64, copy=bool(copy))

    def plot(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        ax: Any = None,
        cmap: Any = "inferno",
        scale: str | None = None,
        range: tuple[float, float] | None = None,
        label: str | None = None,
    ) -> Any:
        """Draws a Matplotlib figure, saves it if there is a path, and returns its Axes.

        scale is "log" or "linear", and range has the values at the ends of the colour bar. Both
        follow the data by default. label is the colour bar's.
        """
        matplotlib = import_extra("matplotlib", "a figure")
        norm = norm_for(self, scale, range)
        colours = matplotlib.colormaps.get_cmap(cmap)
        if ax is None:
            module = import_extra("matplotlib.figure" if path else "matplotlib.pyplot", "a figure")
            make = module.Figure if path else module.figure
            ax = make(figsize=(5.6, 4.6), layout="compressed").add_subplot()
        empty = "0.85" if _is_mean(self) else colours(0.0)
        shape = (self.view[1] - self.view[0]) / (self.view[3] - self.view[2])
        image = ax.imshow(
            shown_values(self),
            origin="lower",
            extent=self.view,
            aspect="equal" if 0.2 <= shape <= 5 else "auto",
            norm=norm,
            cmap=colours.with_extremes(bad=empty),
            interpolation="auto" if path is None and max(self.values.shape) > 1024 else "none",
        )
        ax.set(xlabel=self.labels.get("x", "x"), ylabel=self.labels.get("y", "y"))
        ax.set_title(self.labels.get("time", ""), loc="right", fontsize="medium")
        ax.minorticks_on()
        label = self.labels.get("values", "") if label is None else label
        bar = ax.figure.colorbar(image, cax=ax.inset_axes((1.02, 0, 0.045, 1)), label=label)
        if norm.vmin > 0 and norm.vmax < 10 * norm.vmin:
            ticker = import_extra("matplotlib.ticker", "a figure")
            bar.set_ticks(ticker.AutoLocator())
            bar.formatter = ticker.ScalarFormatter(useOffset=False, useMathText=True)
            bar.minorticks_off()
        if path:
            ax.figure.savefig(path, dpi=300, bbox_inches="tight")
        return ax


def _is_mean(picture: Picture) -> bool:
    return picture.density is not None and picture.density is not picture.values


def shown_values(picture: Picture) -> Any:
    """A mean has no value where there is no mass."""
    return np.ma.masked_array(picture.values, _is_mean(picture) and picture.density == 0)


def _faintest_density(values: Reals) -> float:
    """As in the command: far enough down to show 99.8% of the mass, from one decade to six."""
    rising = np.sort(values[values > 0])
    masses = np.cumsum(rising)
    low = rising[np.searchsorted(masses, 0.002 * masses[-1])]
    return float(max(np.clip(low, 1e-6 * rising[-1], 0.1 * rising[-1]), values.min()))


def norm_for(picture: Picture, scale: str | None, ends: tuple[float, float] | None) -> Any:
    colors = import_extra("matplotlib.colors", "a figure")
    if scale not in (None, "log", "linear"):
        raise ArgumentError(f"scale cannot be {scale!r}; pass 'log' or 'linear'")
    values = shown_values(picture).compressed()
    if not values.any() and ends is None:
        return colors.LogNorm(0.1, 1) if scale == "log" else colors.Normalize(0, 1)
    least, most = (values.min(), values.max()) if ends is None else ends
    if not least <= most or (ends is not None and least == most):
        raise ArgumentError(f"range cannot be {ends!r}; pass (low, high), with low below high")
    if scale is None:
        is_density = ends is None and not _is_mean(picture) and least >= -0.01 * most
        scale = "log" if least > 0 or is_density else "linear"
    if scale == "log" and (most if ends is None else least) <= 0:
        raise ArgumentError(f"a log scale cannot reach {least:g}; pass scale='linear'")
    if scale == "log" and ends is None:
        least = values[values > 0].min() if _is_mean(picture) else _faintest_density(values)
    margin = 0 if ends is not None else max(1e-3 * abs(most) - (most - least), 0) / 2
    return (colors.LogNorm if scale == "log" else colors.Normalize)(least - margin, most + margin)
