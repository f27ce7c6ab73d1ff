"""Arrays to which the manifest gives several dimensions."""

import ml_dtypes
import numpy as np
import pytest

import diecast

MANIFEST = """
FAMILY(turn, turn.cu)
AXIS(border, 0, 1)
ARG(int, rows)
ARG(int, columns)
IN(float, matrix, rows, columns)
IN(float2, pairs, rows, columns)
IN(int, edge, BORDER + 1, 2)
OPTIONAL(pairs, edge)
OUT(dc_bfloat16, turned, columns + 2 * BORDER, rows)
OUT(float2, twins, rows, columns)
BLOCK(1)
GRID(columns * (columns > 0), rows * (rows > 0))
"""
SOURCE = """
DC_KERNEL
{
    const int c = blockIdx.x, r = blockIdx.y;
    const float value = matrix[r * columns + c];
    turned[(c + BORDER) * rows + r] = dc_float_to_bfloat16(value);
    twins[r * columns + c] = pairs ? pairs[r * columns + c] : make_float2(value, -value);
}
"""
MATRIX = np.arange(6, dtype=np.float32).reshape(2, 3)


@pytest.fixture(scope="module")
def turn():
    return diecast.build(MANIFEST, SOURCE)


@pytest.mark.parametrize(
    "given",
    [
        {"matrix": MATRIX},
        {"matrix": MATRIX.tolist()},
        {"matrix": np.asfortranarray(MATRIX)},
        {"matrix": MATRIX.ravel(), "rows": 2},
        {"matrix": MATRIX.ravel(), "pairs": np.stack([MATRIX, -MATRIX], axis=-1)},
    ],
)
def test_dimensions_are_inferred_and_outputs_have_theirs(turn, backend, given):
    turned, twins = turn.on(backend)(**given)
    assert turned.dtype == ml_dtypes.bfloat16
    assert turned.astype(np.float32).tolist() == MATRIX.T.tolist()
    assert twins.tolist() == np.stack([MATRIX, -MATRIX], axis=-1).tolist()


def test_a_dimension_may_be_an_expression_or_zero(turn):
    assert turn(border=1, matrix=MATRIX)[0].shape == (5, 2)
    assert turn(matrix=np.empty((0, 3), np.float32))[0].shape == (3, 0)
    assert turn.arguments["turned"].length == "(columns + 2 * BORDER) * rows"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (
            {"rows": 3, "columns": 2},
            "matrix has a shape[0] of 2, and needs 3 (rows, with rows = 3)",
        ),
        ({"matrix": MATRIX[None]}, "matrix has 3 dimensions, and needs 2; reshape it"),
        ({"matrix": MATRIX.reshape((1,) * 9 + (6,))}, "dimensions, and needs 2"),
        ({"pairs": np.ones((2, 6), np.float32)}, "and needs 2 and one for an element"),
        ({"pairs": np.ones((3, 2, 2), np.float32)}, "with rows = 2 from matrix"),
        ({"edge": [[1, 2], [3, 4]]}, "(BORDER + 1, in border0); pass an array of that shape, or"),
        ({"matrix": MATRIX.ravel()}, "rows is missing"),
        ({"matrix": MATRIX.ravel(), "rows": -2, "columns": -3}, "matrix would have a negative"),
    ],
)
def test_another_shape_is_refused(turn, given, message):
    with pytest.raises(diecast.ArgumentError) as caught:
        turn(**{"matrix": MATRIX, **given})
    assert message in str(caught.value)
