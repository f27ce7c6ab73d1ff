"""diecast.read, on the formats that need no other package."""

import numpy as np
import pytest

import diecast

TABLE = (
    "x [pc];y [pc];z [pc];m [g];h [pc];T [K];itype\n0;0;0;1;1;10;1\n1;2;3;4;5;20;1\n9;9;9;9;9;9;2\n"
)


@pytest.fixture
def table(tmp_path):
    (tmp_path / "in.csv").write_text(TABLE)
    return tmp_path / "in.csv"


def test_a_table_is_read_with_its_units_and_quantities(table):
    particles = diecast.read(table)
    assert particles.positions.tolist() == [[0, 0, 0], [1, 2, 3]]
    assert (particles.masses.tolist(), particles.h.tolist()) == ([1, 4], [1, 5])
    assert particles["t"].tolist() == [10, 20]
    assert particles.units == {"length": "pc", "mass": "g"}
    picture = diecast.render(table, quantity="T", size=16)
    assert picture.labels["values"] == "mass-weighted mean of T [K]"
    assert picture.values.max() == pytest.approx(20)


def test_the_options_are_the_commands(table):
    particles = diecast.read(table, type="all", columns={"h": 6}, mass=2)
    assert (particles.masses.tolist(), particles.h.tolist()) == ([2, 2, 2], [10, 20, 9])
    assert len(diecast.read(table, type=2, smoothing=1)) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"type": -1}, "type cannot be -1"),
        ({"type": 5}, "no particles of type 5"),
        ({"columns": {"w": 1}}, "its keys are"),
        ({"columns": {"h": 0}}, "a column cannot be 0"),
        ({"mass": np.nan}, "mass cannot be nan"),
        ({"smoothing": "big"}, "or 'neighbours'"),
    ],
)
def test_a_wrong_option_is_named(table, options, cause):
    with pytest.raises(diecast.ArgumentError, match=cause):
        diecast.read(table, **options)


def test_a_missing_file_or_column_is_named(table):
    with pytest.raises(diecast.ArgumentError, match="No such file"):
        diecast.read(table.with_name("absent"))
    with pytest.raises(diecast.ArgumentError, match="there is no column U"):
        diecast.read(table)["U"]


def test_the_galaxy_is_the_commands():
    assert diecast.galaxy().masses.sum() == pytest.approx(1)
