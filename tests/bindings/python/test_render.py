"""diecast.render, on arrays."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest

import diecast
from diecast import _fvr_build, _scene

VIEW = (-4, 4, -3, 3)


def test_a_gaussian_has_its_closed_form(backend):
    picture = diecast.render(
        [[0.5, -0.25, 9]], 3, 0.6, kernel="gaussian", size=(80, 61), view=VIEW, on=backend
    )
    x, y = np.meshgrid(np.linspace(-4, 4, 161)[1::2], np.linspace(-3, 3, 123)[1::2])
    right = 3 / (np.pi * 0.36) * np.exp(-((x - 0.5) ** 2 + (y + 0.25) ** 2) / 0.36)
    np.testing.assert_allclose(picture, right, atol=1e-5)
    assert picture.view == VIEW
    assert (picture.particles, picture.direct, picture.mass) == (1, 1, 3)
    assert picture.picture_mass == pytest.approx(3, rel=1e-5)


def test_any_layout_gives_the_same_picture_and_a_view_is_chosen(backend):
    random = np.random.default_rng(1)
    table = np.asfortranarray(random.normal(size=(3000, 5)), dtype=">f4")
    table[:, 3:] = abs(table[:, 3:]) / 4
    table[:7, 4] = 0
    plain = table.astype(float)
    arrays = plain[:, :3].copy(), plain[:, 3].copy(), plain[:, 4].copy()
    got = diecast.render(
        table[:, :3], table[:, 3], list(table[:, 4]), size=64, method="gridded", on=backend
    )
    right = diecast.render(*arrays, size=64, view=got.view, tolerance=1e-9, on=backend)
    np.testing.assert_allclose(got.values, right.values, atol=1e-5 * right.values.max())
    assert (got.skipped, got.direct, right.gridded) == (7, 0, 0)
    assert 0.95 * got.mass < got.picture_mass < 1.00001 * got.mass


def test_turning_and_wrapping_reach_the_library():
    options = {"size": 32, "periodic": True, "box": 2, "support": 3}
    turned = diecast.render([[0.5, 1.9, 0]], 1, 0.2, rotate=(90, 0, 0), pivot=(1, 1, 0), **options)
    right = diecast.render([[2.1, 0.5, 0]], 1, 0.3, **options | {"support": 2})
    np.testing.assert_allclose(turned.values, right.values, atol=1e-5)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"positions": np.zeros((3, 2))}, r"positions has the shape \(3, 2\)"),
        ({"masses": [1, 2, 3]}, r"masses has the shape \(3,\); pass 2 numbers"),
        ({"masses": [1j, 2]}, "masses must be real"),
        ({"masses": np.ma.array([1, 2], mask=[0, 1])}, "masked"),
        ({"h": [1, np.nan]}, "h is nan at index 1"),
        ({"h": None}, "positions need masses and h"),
        ({"quantity": [1, np.inf]}, "the quantity is inf at index 1"),
        ({"quantity": "T"}, "no quantity 'T'"),
        ({"depth": -1}, "the slab is empty"),
        ({"centre": (1, 2)}, "pass 3 numbers"),
        ({"size": 2.5}, "size cannot be 2.5"),
        ({"size": 10**6}, "at most 16384 pixels on a side"),
        ({"view": (0, 0, 0, 0)}, "view cannot be 0"),
        ({"view": (0, 1)}, "pass 4 numbers"),
        ({"method": "fast"}, "method cannot be 'fast'"),
        ({"kernel": "cube"}, 'no kernel is called "cube"'),
        ({"box": 1}, "add periodic=True"),
    ],
)
def test_a_wrong_argument_is_named(change, cause):
    with pytest.raises(diecast.Error, match=cause):
        diecast.render(**{"positions": np.zeros((2, 3)), "masses": 1, "h": 1} | change)


def test_the_new_options_reach_the_library(backend):
    points, common = (
        [[5, 6, 7], [5, 6, 9]],
        {"size": 9, "centre": (5, 6, 7), "width": 4, "on": backend},
    )
    mean = diecast.render(points, [1, 3], 0.5, quantity=[10, 20], **common)
    assert mean.view == (3, 7, 4, 8)
    assert (mean.values[4, 4], mean.values[0, 0]) == (pytest.approx(17.5), 0)
    np.testing.assert_allclose(
        mean.density, diecast.render(points, [1, 3], 0.5, method="splat", **common)
    )
    assert diecast.render(points, [1, 3], 0.5, depth=1, **common).picture_mass == pytest.approx(1)
    assert diecast.render(points, [1, 3], 0.5, depth=(8, 10), **common).splatted == 1
    assert diecast.render(points, [1, 3], 0.5, widen=5, **common).widened == 2
    assert diecast.render(points, [1, 3], 0.5, slice=9, **common).values[4, 4] == pytest.approx(
        24 / np.pi, 1e-5
    )


class WithUnits(np.ndarray):
    """Like the arrays of unyt and pynbody."""

    @classmethod
    def of(cls, values, units):
        array = np.asarray(values, float).view(cls)
        array.units = units
        return array


def test_units_must_agree_and_label_the_picture(tmp_path):
    (tmp_path / "in.csv").write_text("x [pc],y [pc],m,h [pc]\n0,0,1,1\n")
    with pytest.raises(diecast.ArgumentError, match="the file is in pc, and width is in kpc"):
        diecast.render(tmp_path / "in.csv", width=WithUnits.of(5, "kpc"))
    with pytest.raises(diecast.ArgumentError, match="rotate is in rad"):
        diecast.render(tmp_path / "in.csv", rotate=WithUnits.of([1, 0, 0], "rad"))
    with pytest.raises(diecast.ArgumentError, match="no column z"):
        diecast.render(tmp_path / "in.csv", rotate=(0, 0, 9))
    points = WithUnits.of([[0, 0, 0]], "kpc")
    with pytest.raises(diecast.ArgumentError, match="positions is in kpc, and h is in pc"):
        diecast.render(points, 1, WithUnits.of([1], "pc"))
    with pytest.raises(diecast.ArgumentError, match="and view is in Mpc"):
        diecast.render(points, 1, 1, view=[WithUnits.of(edge, "Mpc") for edge in VIEW])
    picture = diecast.render(points, WithUnits.of([1], "Msun"), WithUnits.of([1], "kpc"), size=8)
    assert picture.labels["values"] == "column density [Msun kpc$^{-2}$]"


def test_a_missing_library_says_how_to_get_it():
    result = subprocess.run(
        [sys.executable, "-c", "import diecast; diecast.render([[0, 0, 0]], 1, 1)"],
        env=os.environ | {"DIECAST_FVR": "/nowhere/libfvr.so.1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert "LoadError: the renderer cannot be loaded" in result.stderr
    assert "set DIECAST_FVR" in result.stderr


def test_what_python_repeats_of_the_library_is_the_same_there():
    library = diecast.TOOLKIT / "host/fvr/library"
    source = (library / "basis.c").read_text()
    names = dict(re.findall(r'\{"(\w+)", "(\w+)"\}', source))
    names |= {name.lower(): name.lower() for name in re.findall(r"\[FOURIER_BASIS_(\w+)\]", source)}
    assert {"m5", "gaussian"} <= names.keys()
    assert {name: _fvr_build.basis_of(name) for name in names} == names
    assert f"SIDE = {_scene._LONGEST_SIDE} " in (library / "renderer.h").read_text()
