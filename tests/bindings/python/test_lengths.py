"""Inference, and manifests whose expressions are awkward for it."""

import numpy as np
import pytest

import diecast

# Each array is optional, so that a call can give one alone. The kernel reports its integers.
MANIFEST = """
FAMILY(lengths, lengths.cu)
HEADER(helpers.h)
AXIS(index, wide = int64_t, narrow = uint8_t)
ARG(INDEX, N)
ARG(int, K)
IN(char, affine, 3 * N + K)
IN(char, pairs, N * (N - 1) / 2)
IN(char, power, (int64_t)1 << N)
IN(char, sized, N * sizeof spare[0] + sizeof(*spare))
IN(char, valley, (N - K) * (N - K))
IN(char, halved, N / 2)
IN(char, wrapped, N % 8)
IN(char, quotient, N / K)
IN(char, called, twice(N))
OPTIONAL(affine, pairs, power, sized, valley, halved, wrapped, quotient, called)
OUT(int64_t, seen, 1)
SCRATCH(double, spare, 1)
BLOCK(1)
GRID(1)
"""

SPARSE = """
FAMILY(sparse, sparse.cu)
ARG(int, n)
IN(int, start, n + 1)
IN(uint64_t, values, start[n])
OUT(uint64_t, first, n)
PRECONDITION(*start == 0, "start must begin with 0")
PRECONDITION((const void *)values != first, "they must differ")
BLOCK(1)
GRID(n)
"""


@pytest.fixture(scope="module")
def lengths():
    files = {"helpers.h": "#pragma once\n#include <stdint.h>\n"}
    files["helpers.h"] += "int64_t twice(int64_t n) { return 2 * n; }\n"
    return diecast.build(MANIFEST, "DC_KERNEL { *seen = N; }", files)


@pytest.fixture(scope="module")
def sparse():
    return diecast.build(SPARSE, "DC_KERNEL { first[blockIdx.x] = values[start[blockIdx.x]]; }")


def chars(count):
    return np.zeros(count, np.int8)


@pytest.mark.parametrize("index", ["wide", "narrow"])
@pytest.mark.parametrize(
    ("array", "length"),
    [
        ("affine", lambda n: 3 * n + 4),
        ("pairs", lambda n: n * (n - 1) // 2),
        ("power", lambda n: 1 << n),
        ("sized", lambda n: 8 * n + 8),
    ],
)
def test_a_growing_length_gives_its_integer(lengths, index, array, length):
    for n in range(2, 21):
        assert lengths[index](K=4, **{array: chars(length(n))}).tolist() == [n]


@pytest.mark.parametrize(
    ("array", "count"),
    [("valley", 16), ("valley", 1), ("pairs", 0), ("halved", 3), ("wrapped", 3), ("called", 4)],
)
def test_any_other_length_settles_nothing(lengths, array, count):
    with pytest.raises(diecast.ArgumentError, match="N is missing, and the arrays' lengths do not"):
        lengths(K=4, **{array: chars(count)})


def test_a_divisor_is_not_guessed(lengths):
    with pytest.raises(diecast.ArgumentError, match="K is missing"):
        lengths(N=12, quotient=chars(4))


def test_an_integer_that_the_variant_cannot_hold_is_not_inferred(lengths):
    with pytest.raises(diecast.ArgumentError, match="affine has 772 elements, and no N makes"):
        lengths["narrow"](K=4, affine=chars(3 * 256 + 4))


@pytest.mark.parametrize("start", [[0, 2, 3], np.array([0, 2, 3], np.int32)])
def test_expressions_read_arrays_and_lists(sparse, backend, start):
    first = sparse.on(backend)(start=start, values=[2**63 + 1, 1, 7])
    assert first.tolist() == [2**63 + 1, 7]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"start": [0, 2, 3], "n": 2**31 - 2}, "start has 3 elements, and needs 2147483647"),
        ({"start": [0, 2, 3], "n": -(2**30)}, "start has 3 elements"),
        ({"start": [1, 2, 3]}, "start must begin with 0"),
        ({"start": range(100_001)}, "values has 3 elements, and needs 100000"),
    ],
)
def test_they_never_read_past_one(sparse, backend, arguments, message):
    with pytest.raises(diecast.ArgumentError, match=message):
        sparse.on(backend)(**arguments, values=[1, 2, 3])


class OnGpu:
    def __init__(self):
        self.__cuda_array_interface__ = {"typestr": "<i4", "shape": (3,), "data": (256, True)}


def test_they_do_not_read_the_gpus_memory(sparse):
    with pytest.raises(diecast.ArgumentError, match="start is on the GPU, and the manifest reads"):
        sparse(start=OnGpu(), values=[1, 2, 3])


@pytest.mark.parametrize(
    "statements",
    [
        'PRECONDITION(*start == 0, "it must begin with 0")\nGRID(1)',
        "OUT(int, y, *start)\nGRID(1)",
        "GRID(*start)",
        "AXIS(count, last = start[2])\nGRID(COUNT)",
        "AXIS(count, one = 1, first = *start)\nGRID(COUNT)",
    ],
)
def test_nor_do_they_by_a_leading_star_or_a_macro(statements):
    manifest = f"FAMILY(reads, reads.cu)\nIN(int, start, 3)\nBLOCK(1)\n{statements}"
    family = diecast.build(manifest, "DC_KERNEL {}")
    with pytest.raises(diecast.ArgumentError, match="start is on the GPU, and the manifest reads"):
        family(start=OnGpu())


def test_an_output_that_is_too_large():
    manifest = "FAMILY(link, link.cu)\nARG(int64_t, n)\nOUT(char, y, n)\nBLOCK(1)\nGRID(1)"
    with pytest.raises(diecast.OutOfMemoryError, match="link: there is no room for y"):
        diecast.build(manifest, "DC_KERNEL {}")(n=2**58)
