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


@pytest.mark.parametrize("leading", [(1, 2), (2, 1), (2, 2, 3), (0, 2)])
def test_leading_dimensions_fold_and_outputs_unfold(turn, backend, leading):
    matrix = np.arange(3 * np.prod(leading), dtype=np.float32).reshape(*leading, 3)
    turned, twins = turn.on(backend)(matrix=matrix)
    assert turned.astype(np.float32).tolist() == matrix.reshape(-1, 3).T.tolist()
    assert np.array_equal(twins, np.stack([matrix, -matrix], axis=-1))


def test_too_many_dimensions_to_unfold_stay_folded(turn):
    assert turn(matrix=MATRIX.reshape(2, *[1] * 9, 3))[1].shape == (2, 3, 2)


@pytest.mark.parametrize("shape", [(2, 6), (2, 3, 2), (2, 1, 6), (1, 2, 3, 2), (12,)])
def test_the_items_of_an_element_may_be_packed_into_a_row(turn, backend, shape):
    pairs = np.arange(12, dtype=np.float32)
    assert turn.on(backend)(matrix=MATRIX, pairs=pairs.reshape(shape))[1].ravel().tolist() == [
        *pairs
    ]


def test_rows_of_bytes_serve_for_structs(backend):
    manifest = """
        FAMILY(sum, sum.cu) HEADER(block.h) ARG(int, rows) ARG(int, blocks)
        IN(block, weights, rows, blocks) OUT(int, sums, rows) BLOCK(1) GRID(rows)"""
    source = """DC_KERNEL { sums[blockIdx.x] = 0;
        for (int i = 0; i < blocks; i++)
            sums[blockIdx.x] += weights[blockIdx.x * blocks + i].last; }"""
    files = {"block.h": "typedef struct { unsigned char others[2], last; } block;"}
    family = diecast.build(manifest, source, files).on(backend)
    weights = np.arange(24, dtype=np.uint8).reshape(2, 12)
    assert family(weights=weights).tolist() == weights[:, 2::3].sum(axis=1).tolist()
    with pytest.raises(diecast.ArgumentError, match="has rows of 4 elements, and needs 5"):
        family(weights=weights, blocks=5)
    with pytest.raises(diecast.ArgumentError, match="rows of 8 items, and each block takes 3"):
        family(weights=weights.reshape(3, 8))


def test_an_array_of_no_elements_may_be_left_out(backend):
    manifest = """
        FAMILY(add, add.cu) FLAG(bias) ARG(int, n) ARG(int, m) IN(float, biases, BIAS ? n : 0)
        IN(float, x, n) IN(float, unread, abs(m)) OUT(float, y, n) BLOCK(1) GRID(n) HEADER(c.h)"""
    source = "DC_KERNEL { y[blockIdx.x] = x[blockIdx.x] + (BIAS ? biases[blockIdx.x] : !biases); }"
    add = diecast.build(manifest, source, {"c.h": "#include <stdlib.h>"}).on(backend)
    assert add(x=[1, 2], m=0).tolist() == add(x=[1, 2], m=0, biases=None).tolist() == [2, 3]
    assert add(bias=True, x=[1, 2], m=0, biases=[5, 6]).tolist() == [6, 8]
    for given, missing in (({"bias": True}, "biases"), ({"m": -1}, "unread")):
        with pytest.raises(diecast.ArgumentError, match=f"{missing} is missing; pass an array"):
            add(**{"x": [1, 2], "m": 0, **given})
    with pytest.raises(diecast.ArgumentError, match=r"(x|biases) is missing; pass an array"):
        add(m=0)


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
        ({"matrix": np.stack([MATRIX] * 2), "rows": 2}, "2 leading dimensions with a product of 4"),
        ({"matrix": MATRIX[None], "columns": 2}, "matrix has a shape[2] of 3, and needs 2"),
        ({"pairs": np.ones((2, 4), np.float32)}, "pairs has rows of 2 elements, and needs 3"),
        ({"pairs": np.ones((3, 2, 2), np.float32)}, "with rows = 2 from matrix"),
        ({"edge": [[1, 2], [3, 4]]}, "(BORDER + 1, in border0); pass an array of that shape, or"),
        ({"matrix": MATRIX.ravel()}, "for it, or give matrix its 2 dimensions"),
        ({"matrix": MATRIX.ravel(), "rows": -2, "columns": -3}, "matrix would have a negative"),
    ],
)
def test_another_shape_is_refused(turn, given, message):
    with pytest.raises(diecast.ArgumentError) as caught:
        turn(**{"matrix": MATRIX, **given})
    assert message in str(caught.value)
