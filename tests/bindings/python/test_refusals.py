"""Calls that are to fail, with the argument's name, before anything is written."""

import numpy as np
import pytest
from conftest import HAS_GPU
from test_calls import KINDS, MATRIX, ROWS

import diecast


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"matrix": MATRIX.astype(int)}, "matrix holds int64, and must hold float32 or float64"),
        ({"weights": np.ones(3, "f4")}, "weights holds float32, and must hold float64"),
        ({"matrix": MATRIX.astype(complex)}, "matrix holds complex128.*view it as pairs of reals"),
        ({"real": "f32"}, "matrix holds float64, and must hold float32"),
        ({"blocks": np.zeros(2, "u4")}, "blocks holds uint32, and must hold int32"),
        ({"blocks": np.zeros(8, "u1")}, "blocks holds uint8"),
        ({"matrix": MATRIX.astype(">f8")}, "matrix holds >f8, in a foreign byte order"),
        ({"matrix": MATRIX.astype(object)}, "matrix holds object"),
        ({"matrix": MATRIX.astype("m8[s]")}, "matrix holds timedelta64"),
        ({"matrix": np.zeros(6, [("x", "f8")])}, "matrix holds structs of 8 bytes"),
        ({"matrix": np.ma.masked_equal(MATRIX, 0)}, "matrix is a masked array"),
        ({"matrix": b"123456"}, "matrix got a bytes"),
        ({"matrix": [[1, 2, 3], [4, 5]]}, "matrix must have only numbers"),
        ({"matrix": ["1"] * 6}, "matrix must have only numbers"),
        ({"matrix": [1j] * 6}, "matrix"),
        ({"matrix": 3}, "matrix is an array, and got a number"),
        ({"matrix": None}, "matrix is not OPTIONAL"),
        ({"matrix": np.zeros(7)}, "matrix has 7 .* 6 .*2 from sums, width = 3 from weights"),
        ({"height": 3, "width": 3}, r"matrix has 6 elements, and needs 9 \(height \* width, with"),
        ({"height": 3}, "weights has 3 elements, and needs 2 .*width = 2 from matrix"),
        ({"bias": [1, 2, 3]}, "bias has 3 elements, and needs 2"),
        ({"sums": read_only(np.zeros(2))}, "sums is read-only"),
        ({"sums": np.zeros(4)[::2]}, "sums is not C-contiguous"),
        ({"sums": [0, 0]}, "sums is written, and got a list"),
        ({"sums": MATRIX[1, 1:]}, "sums is written, and shares memory with matrix"),
        ({"shift": 256}, "shift.*256"),
        ({"shift": -1}, "shift.*-1"),
        ({"shift": np.int64(256)}, "shift.*256"),
        ({"height": 2**32 + 2}, "height.*4294967298"),
        ({"height": 2**64}, "height does not fit in 64 bits"),
        ({"height": 2.0}, "height is of the type int32_t, and got a floating-point number"),
        ({"shift": "1"}, "shift got a str; pass a number"),
        ({"shift": np.str_("1")}, "shift holds str"),
        ({"shift": np.ones(1, "u1")}, "shift is one uint8_t, and got an array"),
        ({"lambda_": 1j}, "lambda"),
        ({"lambda": 2}, "lambda_ is given twice"),
        ({"lamda": 2}, "no argument or axis is called lamda; the arguments are height, width,"),
    ],
)
def test_a_bad_argument_is_named(rows, backend, change, message):
    sums = np.full(2, -1.0)
    with pytest.raises(diecast.ArgumentError, match=f"^rows.*{message}"):
        rows.on(backend)(**ROWS | {"sums": sums} | change)
    assert sums.tolist() == [-1, -1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"points": np.zeros((4, 3), "f4")}, "points has rows of 3 items, and each float4 takes 4"),
        ({"points": np.zeros(6, "f4")}, "points has 6 items"),
        ({"points": [1e39, 0, 0, 0]}, "points has a number that is too large for float4"),
        ({"tags": np.zeros(2, "f8")}, "tags holds float64, and must hold structs of 8 bytes"),
        ({"tags": np.zeros(2, "i4,f8")}, "tags holds structs of 12 bytes"),
        ({"phases": np.zeros(4, "f4")}, "phases holds float32, and must hold complex64"),
        ({"halves": np.zeros(4, "u2")}, "halves holds uint16, and must hold float16"),
        ({"n": 1, "offset": 1}, "offset is one float2; pass a list of 2"),
        ({"n": 1, "limits": [1, 2, 3]}, "limits is one span; pass a list of 2"),
        ({"n": 1, "stamp": -1}, "stamp"),
        ({"n": 1, "is_on": 2}, "is_on"),
        ({"n": -1}, "would have a negative length"),
        ({}, "n is missing, and the arrays' lengths do not settle it"),
    ],
)
def test_nothing_is_reinterpreted(kinds, change, message):
    with pytest.raises(diecast.ArgumentError, match=f"^kinds.*{message}"):
        kinds(**KINDS | change)


def test_a_length_that_nothing_explains(rows):
    with pytest.raises(diecast.ArgumentError, match="matrix has 7 elements, and no height makes"):
        rows(**ROWS | {"matrix": np.zeros(7)})


def test_missing_and_surplus_arguments(axpby):
    with pytest.raises(TypeError, match="axpby: beta is missing"):
        axpby(alpha=1, a=np.zeros(1), b=[1])
    with pytest.raises(ValueError, match="axpby: b is missing"):
        axpby(alpha=1, a=np.zeros(1), beta=1)
    with pytest.raises(diecast.ArgumentError, match="axpby takes 5 arguments, and got 6"):
        axpby(*range(6))
    with pytest.raises(diecast.ArgumentError, match="n is given twice"):
        axpby(1, n=1)


@pytest.mark.parametrize(
    ("term", "axes", "message"),
    [
        ("f16", {}, 'no value is called "f16"'),
        ("sum\0", {}, "no value is called"),
        (1, {}, "1 is not a name"),
        ("sum", {"op": "max"}, "sum and max are both values of op"),
        ("", {"op": "sum+i32"}, r"op cannot be 'sum\+i32'; write one of sum, min, max"),
        ("", {"op": "f32"}, "op cannot be 'f32'"),
        ("", {"op": ["sum"]}, "op cannot be"),
        ("", {"threads": 7}, "threads cannot be 7"),
        ("min", {}, "VARIANTS"),
    ],
)
def test_a_bad_variant(reduce, term, axes, message):
    with pytest.raises(diecast.VariantError, match=message):
        reduce[term](values=[1], **axes)


def test_a_type_that_was_not_built(reduce):
    with pytest.raises(diecast.ArgumentError, match=r"must hold float32; .*VARIANTS left out"):
        reduce["max"](values=np.zeros(1))
    with pytest.raises(diecast.VariantError, match="if the arrays need another type, build that"):
        reduce["min"](values=np.zeros(1))


def test_back_ends(axpby):
    call = {"alpha": 1, "a": np.zeros(1), "beta": 1, "b": [1]}
    with pytest.raises(diecast.ArgumentError, match="'gpu' is not a back end"):
        axpby.on("gpu")
    with pytest.raises(diecast.VariantError, match="GPU" if HAS_GPU else "BACKENDS"):
        axpby["cublas"].on("cpu" if HAS_GPU else "cuda")(**call)


def test_a_copy_is_not_bound(rows):
    with pytest.raises(diecast.ArgumentError, match="matrix is not C-contiguous"):
        rows.bind(**ROWS | {"matrix": np.asfortranarray(MATRIX)})


def test_files_that_are_no_family(tmp_path):
    (tmp_path / "text.so").write_text("This is no library. " * 9)
    for path, message in (
        (tmp_path / "absent.so", "there is no file"),
        (tmp_path, "there is no file"),
        (tmp_path / "text.so", r"text.so cannot be loaded \(invalid ELF header\)"),
        (np.random.mtrand.__file__, "is not a family"),
    ):
        with pytest.raises(diecast.LoadError, match=message):
            diecast.load(path)
