"""The family attention, against softmax as NumPy and PyTorch compute it."""

import itertools
import os
import subprocess
import sys

import numpy as np
import pytest
from conftest import ROOT, needs_gpu, texts_of

import diecast

ANSWERS = (
    "f16+head_size64+none+plain",
    "f16+head_size64+window+alibi",
    "bf16+head_size64+causal+plain",
)


@pytest.fixture(scope="module")
def family():
    return diecast.build(*texts_of("kernels/attention"), VARIANTS=",".join(ANSWERS))


@pytest.fixture
def attend(family, backend):
    def call(q, k, v, **others):
        defaults = {"scale": 0.125, "before": 0, "after": 0, "sequences": 0, "head_size": 64}
        return family.on(backend)(q=q, k=k, v=v, **(defaults | others))

    return call


def normal(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).standard_normal(shape).astype(np.float16)


def exact(q, k, v, bias=0.0):
    k, v = (np.repeat(x.astype(float), q.shape[1] // x.shape[1], 1) for x in (k, v))
    scores = q.astype(float) @ k.swapaxes(-1, -2) / 8 + bias
    log_sums = np.logaddexp.reduce(scores, -1, initial=-np.inf)
    return np.exp(scores - np.nan_to_num(log_sums)[..., None]) @ v, log_sums


def assert_close(got, want):
    for own, right in zip(got, want, strict=True):
        np.testing.assert_allclose(own, right, rtol=2e-3, atol=2e-3, equal_nan=False)


def test_slices_of_one_projection_with_grouped_queries(attend):
    q, k, v = np.split(normal(2, 70, 6, 64).swapaxes(1, 2), [4, 5], 1)
    o = np.empty((2, 70, 4, 64), np.float16).swapaxes(1, 2)
    assert_close(attend(q, k, v, o=o), exact(q, k, v))


def test_keys_that_are_shared_by_the_batch_and_cut_from_a_cache(attend):
    cache = normal(1, 2, 300, 64)
    cache[:, :, 200:] = np.nan
    q, k = normal(3, 2, 1, 64), np.broadcast_to(cache[:, :, :200], (3, 2, 200, 64))
    assert_close(attend(q, k, k), exact(q, k, k))


@pytest.mark.parametrize(("before", "after"), [(20, 0), (2**31 - 1, -150), (-(2**31), 5), (3, 140)])
def test_a_window_with_alibi(attend, before, after):
    q, k, v = normal(1, 2, 200, 64), normal(1, 2, 290, 64), normal(1, 2, 290, 64, seed=1)
    slopes, distance = np.float32([0.25, 0.01]), np.arange(290) - np.arange(90, 290)[:, None]
    is_seen = (distance >= -before) & (distance <= after)
    want = exact(q, k, v, np.where(is_seen, -slopes[:, None, None] * abs(distance), -np.inf))
    got = attend(
        q, k, v, mask="window", score="alibi", parameters=slopes, before=before, after=after
    )
    assert_close(got, want)
    assert not got[0][:, :, ~is_seen.any(1)].any()


def test_ragged_sequences(attend):
    query_starts, key_starts = [0, 0, 130, 131, 140, 200], [0, 5, 20, 290, 290, 300]
    q, k = normal(1, 200, 2, 64).swapaxes(1, 2), normal(1, 300, 1, 64).swapaxes(1, 2)
    got = attend(q, k, k, sequences=5, query_starts=query_starts, key_starts=key_starts)
    for rows, keys in zip(*map(itertools.pairwise, (query_starts, key_starts)), strict=True):
        own_q, own_k = q[:, :, slice(*rows)], k[:, :, slice(*keys)]
        assert_close([x[:, :, slice(*rows)] for x in got], exact(own_q, own_k, own_k))


def test_starts_that_make_no_sense_write_nothing_outside(attend):
    q, canvas = normal(1, 1, 40, 64), np.full((1, 1, 440, 64), 7, np.float16)
    starts = [-(2**31), 20, 2**31 - 1, -5]
    attend(q, q, q, o=canvas[:, :, 200:240], sequences=3, query_starts=starts, key_starts=starts)
    assert (np.delete(canvas, slice(200, 240), 2) == 7).all()


def test_no_keys_give_zeros_and_no_queries_nothing(attend):
    some, none = normal(1, 2, 5, 64), normal(1, 2, 0, 64)
    o, log_sums = attend(some, none, none)
    assert not o.any()
    assert (log_sums == -np.inf).all()
    assert attend(none, some, some)[0].shape == none.shape


@pytest.mark.parametrize("size", [30, 1000, 15000])
def test_large_scores_do_not_overflow(attend, size):
    q, k, v = np.sign(normal(1, 1, 16, 64)), normal(1, 1, 150, 64), normal(1, 1, 150, 64, seed=1)
    q, k = q * np.float16(size), k * np.float16(size)
    assert_close(attend(q, k, v), exact(q, k, v))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"q": normal(1, 3, 8, 64)}, "heads is not a multiple of kv_heads"),
        ({"q": normal(1, 2, 8, 32)}, r"q has a shape\[3\] of 32, and needs 64"),
        ({"q": normal(1, 2, 8, 68)[..., :64]}, "q has a stride of 136 bytes"),
        (
            {"q": normal(1, 2, 64, 64).swapaxes(2, 3)},
            r"stride of 64 along dimension 3, and needs 1",
        ),
        ({"o": normal(1, 2, 8, 68)[..., :64]}, "a stride of o is not a multiple of 8"),
        ({"k": np.broadcast_to(normal(64), (1, 2, 8, 64))}, "a row stride of q, k or v is 0"),
        ({"key_starts": np.int64([0, 8])}, "must hold int32; convert it$"),
        ({"keys": -1}, "keys or sequences is out of range"),
        ({"sequences": -1, "query_starts": [], "key_starts": []}, "sequences is out of range"),
        ({"scale": 0}, "scale is not from"),
        ({"scale": float("nan")}, "scale is not from"),
        ({"mask": "window", "score": "alibi"}, "parameters is NULL"),
        ({"sequences": 1, "query_starts": [0, 8]}, "go together"),
    ],
)
def test_bad_arguments_are_refused(attend, arguments, message):
    x = normal(1, 2, 8, 64)
    with pytest.raises(diecast.ArgumentError, match=message):
        attend(**({"q": x, "k": x, "v": x} | arguments))


def test_the_example_matches_pytorch(family):
    pytest.importorskip("torch")
    command = [sys.executable, ROOT / "docs/examples/attention.py", family.path]
    printed = subprocess.check_output(command, env=os.environ, text=True)
    assert printed.startswith("It matches scaled_dot_product_attention")


@needs_gpu
def test_a_graph_replays_more_jobs_than_blocks(family):
    torch = pytest.importorskip("torch")
    q, k, v = torch.randn(3, 5, 16, 700, 64, dtype=torch.bfloat16, device="cuda")
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        o, _ = family["head_size64+causal"](
            q=q, k=k, v=v, scale=0.125, before=0, after=0, sequences=0
        )
    for _ in range(2):
        v.normal_()
        graph.replay()
        want = torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
        torch.testing.assert_close(o, want, atol=1e-2, rtol=2e-2)
