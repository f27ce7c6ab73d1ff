"""diecast.tune."""

import numpy as np
import pytest

import diecast

MANIFEST = """FAMILY(sums, sums.cu)
SEARCH(way, plain, fortall, forwide, broken)
ARG(int, rows)
ARG(int, columns)
IN(float, x, rows, columns)
OUT(float, y, rows)
SIZE(rows, columns)
BLOCK(1)
GRID(1)
"""

# A way is 200 times as slow on any shape but its own.
SOURCE = """#if DC_IS(broken)
#error planted
#endif
DC_KERNEL
{
    const int repeats = (rows > columns ? DC_IS(fortall) : DC_IS(forwide)) ? 1 : 200;
    for (int r = 0; r < rows; r++) {
        float sum = 0;
        for (int k = 0; k < repeats * columns; k++)
            sum = (k % columns ? sum : sum * 0) + x[r * columns + k % columns];
        y[r] = sum;
    }
}
"""

CASES = [{"rows": 512, "columns": 4}, {"rows": np.int64(4), "columns": 512}]


def test_one_call_gives_the_family_with_its_winners(capsys):
    family = diecast.tune(MANIFEST, SOURCE, cases=CASES)
    assert family.variants == ("plain", "fortall", "forwide")
    for shape, way in (((900, 2), "fortall"), ((2, 900), "forwide")):
        x = np.ones(shape, np.float32)
        assert family.bind(x=x).variant == way
        assert (family(x=x) == shape[1]).all()
    assert "Passed over sums: broken" in capsys.readouterr().err

    # The wisdom has the times, so only a call that has timed nothing gives the same library.
    assert diecast.tune(MANIFEST, SOURCE, cases=CASES, progress=False).path == family.path
    diecast.tune(MANIFEST + "# a remark", SOURCE, cases=CASES[:1])
    assert "tried 4 (4 in earlier runs)" in capsys.readouterr().err


def test_a_sibling_that_does_not_compile_is_left_out():
    manifest = MANIFEST.replace("SEARCH", "TUNE") + "CASE(own, rows = 512, columns = 4) WISDOM(w)"
    with pytest.warns(UserWarning, match="broken .* it did not compile"):
        family = diecast.tune(manifest, SOURCE, VARIANTS="-forwide", DC_SEED="3")
    assert family.variants == ("plain", "fortall")
    assert family.bind(x=np.ones((9, 2), np.float32)).variant == "fortall"


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"cases": {"rows": 3}}, diecast.ArgumentError, "must be a list of cases"),
        ({"cases": [{"x": np.ones(3)}]}, diecast.ArgumentError, "The harness makes the arrays"),
        ({"cases": [{"rows) FLAG(x": 1}]}, diecast.ArgumentError, "write a C name"),
        ({"cases": [{"row": 1}]}, diecast.BuildError, "row, which is not an argument"),
        ({"cases": CASES, "budget": "soon"}, diecast.BuildError, "soon is not a budget"),
        ({}, diecast.BuildError, "nothing was tuned"),
    ],
)
def test_refusals(options, error, message):
    with pytest.raises(error, match=message):
        diecast.tune(MANIFEST, SOURCE, **options)
