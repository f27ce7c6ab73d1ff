"""Slices and transposes, for arrays that have STRIDES."""

import gc

import numpy as np
import pytest
from conftest import needs_gpu, texts_of

import diecast

WHOLE = np.arange(12 * 20, dtype=np.float32).reshape(12, 20)
VIEWS = {
    "whole": lambda a: a,
    "block": lambda a: a[2:9, 3:8],
    "steps": lambda a: a[::3, 1::2],
    "transpose": lambda a: a.T,
    "row": lambda a: a[4:5, ::2],
    "column": lambda a: a[:, 7:8],
    "empty": lambda a: a[:0, ::2],
}


@pytest.fixture(scope="module")
def slices():
    return diecast.build(*texts_of("tests/bindings/slices"))


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_a_view_is_used_in_place_and_its_gaps_are_kept(slices, backend, view):
    x = view(WHOLE)
    rows, cols = x.shape
    w, canvas = WHOLE.ravel()[::7][:rows], np.full((25, 30), -1, np.float32)
    y = canvas[1 : 1 + rows, 2 : 2 + cols]
    assert slices.on(backend)(x=x, w=w, y=y)[0] is y
    want = np.full_like(canvas, -1)
    want[1 : 1 + rows, 2 : 2 + cols] = x + w[:, None]
    assert np.array_equal(canvas, want)


def test_broadcast_reversed_and_listed_inputs(slices):
    x = np.broadcast_to(WHOLE[0], (3, 20))
    for w in (np.float32([3, 2, 1])[::-1], [1, 2, 3]):
        assert np.array_equal(slices(x=x, w=w)[0], x + np.float32([[1], [2], [3]]))


def test_vectors_and_a_fixed_layout(slices, backend):
    pairs, columns = np.zeros((12, 23, 2), np.float32), np.zeros((12, 20), np.float32, order="F")
    slices.on(backend)(x=WHOLE, w=[0] * 12, pairs=pairs[:, 3:], columns=columns)
    assert np.array_equal(columns, WHOLE)
    assert np.array_equal(pairs[:, 3:], np.stack([WHOLE, -WHOLE], -1))
    assert not pairs[:, :3].any()


def test_a_bound_call_follows_its_view(slices):
    whole = WHOLE.copy()
    call = slices.bind(x=whole.T, w=[0] * 20)
    gc.collect()
    slices(x=whole[::2, ::3], w=[0] * 6)
    whole += 1
    assert np.array_equal(call()[0], whole.T)


def zeros(*shape):
    return np.zeros(shape, np.float32)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"y": zeros(20, 12).T}, r"y has a stride of 12 along dimension 1, and needs 1"),
        ({"y": zeros(12, 20)[::-1]}, "y has a stride that is negative"),
        ({"y": zeros(480)[::2]}, "y is not contiguous, so it needs 2 dimensions"),
        ({"y": zeros(3, 5, 20)[:, :4]}, "y has 2 leading dimensions that no one stride steps"),
        ({"x_down": 21}, r"x has a stride of 20 along dimension 0, and needs 21"),
        ({"y_down": 21}, r"y would be made with a stride of 20 along dimension 0, and needs 21"),
        ({"columns": zeros(12, 20)}, r"columns has a stride of 20 along dimension 0, and needs 1"),
        ({"pairs": zeros(12, 20, 4)[..., ::2]}, "pairs has strides that split a float2"),
        ({"pairs": zeros(12, 20, 3)[..., :2]}, "pairs has strides that split a float2"),
        (
            {"y": np.lib.stride_tricks.as_strided(zeros(240), (12, 20), (40, 4))},
            "could make elements coincide",
        ),
    ],
)
def test_a_layout_that_does_not_fit_is_refused(slices, arguments, message):
    with pytest.raises(diecast.ArgumentError, match=message):
        slices(x=WHOLE, w=[0] * 12, **arguments)


def test_an_overlap_is_found_past_the_count_of_elements(slices):
    memory = zeros(4, 100)
    with pytest.raises(diecast.ArgumentError, match="its span, with the gaps, overlaps that of w"):
        slices(x=zeros(4, 2), w=memory[3, :4], y=memory[:, :2])


@needs_gpu
@pytest.mark.parametrize("library", ["cupy", "torch"])
@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_views_on_the_device(slices, library, view):
    module = pytest.importorskip(library)
    whole = module.asarray(WHOLE, **({"device": "cuda"} if library == "torch" else {}))
    x, canvas = view(whole), module.zeros_like(module.concatenate([whole, whole]))
    y = canvas[: x.shape[0], : x.shape[1]]
    slices(x=x, w=whole.ravel()[::7][: x.shape[0]], y=y)
    assert y.tolist() == (view(WHOLE) + WHOLE.ravel()[::7][: x.shape[0], None]).tolist()
