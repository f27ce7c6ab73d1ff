"""Calls on NumPy arrays that are to succeed."""

import copy
import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import diecast

MATRIX = np.arange(6.0).reshape(2, 3)
ROWS = {"shift": 1, "lambda_": 2, "matrix": MATRIX, "weights": np.array([1.0, 10, 100])}
SUMS = [421, 1087]
KINDS = {"offset": (1, 2), "turn": 1j, "limits": [0, 8], "stamp": 2**64 - 1, "is_on": True}


def test_a_family_describes_itself(rows, reduce):
    assert (rows.name, len(rows), rows.path.name) == ("rows", 8, "librows.so")
    assert rows.axes["threads"] == diecast.Axis("threads", "TUNE", ("threads32", "threads64"))
    assert rows.arguments["bias"] == diecast.Argument("bias", "IN", "REAL", "height", True)
    assert list(reduce.arguments) == ["n", "values", "result"]
    assert "sum+f64+threads256+items16" in reduce
    assert "min+f64+threads256+items16" not in reduce
    assert repr(reduce["sum"]) == (
        "<diecast.Kernel reduce['sum'](n: int64_t, values: IN TYPE[n], result: OUT TYPE[1])>"
    )


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_axpby_updates_its_array(axpby, backend, dtype):
    a, b = np.array([1, 2, 3], dtype), np.array([10, 20, 30], dtype)
    assert axpby.on(backend)(alpha=2, a=a, beta=3, b=b) is a
    assert (a.tolist(), b.tolist()) == ([32, 64, 96], [10, 20, 30])


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32"])
def test_reduce_takes_its_type_and_length_from_the_array(reduce, backend, dtype):
    result = reduce["sum"].on(backend)(values=np.array([1, 2, 3, 4], dtype))
    assert (result.tolist(), result.dtype) == ([10], dtype)


def test_lengths_are_inferred_from_one_another(rows, backend):
    sums, blocks = rows["threads64"].on(backend)(**ROWS)
    assert (sums.tolist(), blocks.tolist()) == (SUMS, [64, 64])
    assert (sums.dtype, blocks.dtype) == (np.float64, np.int32)


@pytest.mark.parametrize(
    ("term", "axes", "variant"),
    [
        ("", {}, "f64+nonegate+threads32"),
        (" Negate + threads=64", {}, "f64+negate+threads64"),
        ("negate", {"threads": 64}, "f64+negate+threads64"),
        ("", {"negate": True, "real": "f64", "threads": "threads64"}, "f64+negate+threads64"),
        ("", {"negate": np.False_, "threads": np.int16(64)}, "f64+nonegate+threads64"),
    ],
)
def test_axes_come_from_the_term_or_from_keywords(rows, term, axes, variant):
    assert rows[term].bind(**ROWS, **axes).variant == variant


def test_arguments_may_be_positional_or_named_as_keywords_of_python(rows):
    assert rows(2, 3, 1, 2, MATRIX, weights=ROWS["weights"])[0].tolist() == SUMS
    assert rows(shift=1, matrix=MATRIX, weights=[1, 10, 100], **{"lambda": 2})[0].tolist() == SUMS


def test_optional_arrays(rows, backend):
    sums, blocks = rows.on(backend)(**ROWS, bias=[1, 2], blocks=None)
    assert (sums.tolist(), blocks) == ([423, 1091], None)
    given = np.zeros(2)
    assert rows.on(backend)(**ROWS, bias=None, sums=given)[0] is given
    assert given.tolist() == SUMS


def misaligned(array):
    shifted = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype)
    shifted[:] = array.ravel()
    return shifted


@pytest.mark.parametrize(
    "matrix",
    [
        np.asfortranarray(MATRIX),
        np.repeat(MATRIX, 2, axis=1)[:, ::2],
        MATRIX[::-1].copy()[::-1],
        np.frombuffer(MATRIX.tobytes()),
        misaligned(MATRIX),
        MATRIX.tolist(),
        list(np.asfortranarray(MATRIX)),
        range(6),
    ],
)
def test_inputs_are_copied_as_needed(rows, backend, matrix):
    assert rows.on(backend)(**ROWS | {"matrix": matrix})[0].tolist() == SUMS


def test_a_misaligned_output_is_written(rows, backend):
    sums = misaligned(np.zeros(2))
    rows.on(backend)(**ROWS, sums=sums)
    assert sums.tolist() == SUMS


@pytest.mark.parametrize("two", [2.0, np.float16(2), np.uint64(2), np.array(2), 2 + 0j])
def test_any_kind_of_number_will_do(rows, two):
    assert rows(**ROWS | {"lambda_": two})[0].tolist() == SUMS


def test_empty_arrays(axpby, reduce, backend):
    assert axpby.on(backend)(alpha=1, a=np.zeros(0), beta=1, b=[]).size == 0
    assert reduce.on(backend)(values=np.zeros(0, np.int32)).tolist() == [0]


def test_vectors_structs_halves_and_complex_numbers(kinds, backend):
    tags = np.array([(2, 1.5), (3, 2)], [("count", "i4"), ("weight", "f4")])
    moved, phases, _, halves, stamps = kinds.on(backend)(
        **KINDS,
        points=np.array([[-5, 0, 0, 1], [2, 0, 0, 9]], np.float32),
        phases=np.array([1, 2 + 3j], np.complex64),
        tags=tags,
        halves=np.array([0.5, -3], np.float16),
    )
    assert moved.tolist() == [[0, 3], [3, 8]]
    assert phases.tolist() == [1j, -3 + 2j]
    assert tags.tolist() == [(3, 3), (4, 6)]
    assert halves.tolist() == [1, -6]
    assert stamps.tolist() == [2**64 - 1] * 2


def test_a_struct_by_value_may_be_a_record(kinds):
    limits = np.array((5, 1), [("low", "f4"), ("high", "f4")])[()]
    assert kinds(**KINDS | {"limits": limits}, n=1)[0].tolist() == [[5, 1]]


def test_a_bound_call_sees_its_arrays_as_they_are(axpby, backend):
    a, b = np.zeros(2), np.ones(2)
    step = axpby.on(backend).bind(alpha=1, a=a, beta=1, b=b)
    assert a.tolist() == [0, 0]
    step()
    b[1] = 10
    del b
    assert step() is a
    assert a.tolist() == [2, 11]


def test_threads_share_a_kernel(reduce, backend):
    kernel = reduce["sum"].on(backend)
    with ThreadPoolExecutor(4) as pool:
        sums = pool.map(lambda n: kernel(values=np.arange(n, dtype=np.int32))[0], range(300))
    assert list(sums) == [n * (n - 1) // 2 for n in range(300)]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_call_after_its_parent(axpby):
    def call():
        assert axpby.on("cpu")(alpha=1, a=np.ones(9999), beta=1, b=np.ones(9999)).sum() == 19998

    call()
    child = multiprocessing.get_context("fork").Process(target=call, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_kernels_can_be_pickled_and_copied(rows):
    assert pickle.loads(pickle.dumps(rows)).variants == rows.variants
    assert copy.deepcopy(rows["negate"].on("cpu"))(**ROWS)[0].tolist() == [-419, -1085]
    with pytest.raises(diecast.ArgumentError, match="a bound call cannot be copied"):
        copy.copy(rows.bind(**ROWS))


def test_random_calls_agree_with_numpy(rows, backend):
    random = np.random.default_rng(1)
    for _ in range(100):
        height, width = random.integers(1, 70, 2)
        dtype = random.choice(["float32", "float64"])
        matrix, weights = (
            random.integers(-9, 9, s).astype(dtype) for s in ((height, width), width)
        )
        negate = bool(random.integers(2))
        sums, _ = rows.on(backend)(
            shift=7, lambda_=3, matrix=matrix, weights=weights, negate=negate
        )
        assert sums.dtype == dtype
        assert np.array_equal(sums, (-3 if negate else 3) * (matrix @ weights) + 7)
