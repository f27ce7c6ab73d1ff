"""Picture.plot and the viewer, with synthetic events."""

import dataclasses
import re

import matplotlib as mpl
import numpy as np
import pytest
from conftest import page_text
from matplotlib.backend_bases import KeyEvent, MouseEvent

import diecast

mpl.use("Agg")
PAIR = diecast.Particles(
    np.array([[0.0, 0, 0], [0, 0, 3]]), np.array([3.0, 1]), np.full(2, 0.4), time=1.5
)


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_a_figure_has_axes_a_colour_bar_and_the_time(tmp_path, name, start):
    picture = diecast.render(
        dataclasses.replace(PAIR, units={"length": "pc", "mass": "M_{Sun}"}), size=32
    )
    axes = picture.plot(tmp_path / name, cmap="cividis")
    image = axes.images[0]
    assert (tmp_path / name).read_bytes().startswith(start)
    assert (*axes.get_xlim(), *axes.get_ylim()) == picture.view
    assert (axes.get_xlabel(), axes.get_title("right").strip()) == ("$x$ [pc]", "$t$ = 1.5")
    assert image.colorbar.ax.get_ylabel() == r"column density [$\mathrm{M_{Sun}}$ pc$^{-2}$]"
    assert (image.cmap.name, image.origin, image.norm.vmax) == (
        "cividis",
        "lower",
        picture.values.max(),
    )
    assert isinstance(image.norm, mpl.colors.LogNorm)


def test_a_signed_mean_is_linear_and_blank_where_there_is_no_mass():
    picture = diecast.render(PAIR, quantity=[-2, 5], rotate=(0, 90, 0), size=32)
    image = picture.plot().images[0]
    assert type(image.norm) is mpl.colors.Normalize
    assert (image.norm.vmin, image.norm.vmax) == pytest.approx((-2, 5))
    np.testing.assert_array_equal(image.get_array().mask, picture.density == 0)
    with pytest.raises(diecast.ArgumentError, match="a log scale cannot reach -1"):
        picture.plot(scale="log", range=(-1, 1))


def test_an_empty_picture_is_drawn(tmp_path):
    assert diecast.render(PAIR, quantity=0, size=8).plot().images[0].get_clim() == (0, 1)
    assert diecast.render(PAIR, view=(8, 9, 8, 9), size=8).plot(tmp_path / "a.png").images


def test_the_manuals_figure(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page_text("fvr-python.md"), re.S)[1], {})
    assert (tmp_path / "figure.png").stat().st_size > 10_000


def send(viewer, name, across=0.5, up=0.5, **details):
    canvas = viewer.figure.canvas
    x, y = viewer.axes.transAxes.transform((across, up))
    event = (
        KeyEvent(name, canvas, **details)
        if "key" in name
        else MouseEvent(name, canvas, x, y, **details)
    )
    canvas.callbacks.process(name, event)


def shown(viewer):
    return viewer.axes.images[0].get_array().data


def test_dragging_turns_and_scrolling_zooms(backend):
    viewer = diecast.Viewer(PAIR, size=40, width=8, on=backend)
    assert viewer.options["centre"] == (0, 0, 0)
    send(viewer, "button_press_event", 0.25, button=1)
    send(viewer, "motion_notify_event", 0.75)
    send(viewer, "button_release_event", 0.75, button=1)
    send(viewer, "motion_notify_event", 0.1, 0.9)
    assert viewer.options["rotate"] == pytest.approx((0, 90, 0), abs=0.5)
    assert shown(viewer)[:, 30:].sum() * 0.2**2 == pytest.approx(1, 1e-4)

    send(viewer, "scroll_event", step=1)
    assert viewer.axes.get_xlim() == pytest.approx((-3.2, 3.2))
    np.testing.assert_allclose(shown(viewer), diecast.render(PAIR, **viewer.options), atol=1e-5)


def test_keys_step_through_snapshots_that_are_read_once(tmp_path):
    paths = [tmp_path / f"{mass}.csv" for mass in (1, 2, 3)]
    for path in paths:
        path.write_text(f"x,y,z,m,h\n0,0,0,{path.stem},1\n")
    viewer = diecast.Viewer(paths, size=32)
    colours = viewer.axes.images[0].get_clim()
    send(viewer, "key_press_event", key="right")
    assert (viewer.picture.mass, viewer.axes.images[0].get_clim()) == (2, colours)
    send(viewer, "key_press_event", key="a")
    assert viewer.axes.images[0].get_clim()[1] == pytest.approx(2 * colours[1])

    for path in paths:
        path.unlink()
    send(viewer, "key_press_event", key="right")
    assert viewer.index == 1
    assert "No such file" in viewer.figure.texts[-1].get_text()
    send(viewer, "key_press_event", key="right")
    assert viewer.picture.mass == 1
