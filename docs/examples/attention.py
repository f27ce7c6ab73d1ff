"""Calls the family attention on PyTorch tensors, and compares it with scaled_dot_product_attention.

Usage: attention.py LIBATTENTION

It uses the GPU if there is one, and otherwise the emulator.
"""

import sys
from typing import Any

import torch  # type: ignore[import-not-found, unused-ignore]

import diecast


def attend(family: diecast.Family, q: Any, k: Any, v: Any, mask: str = "none") -> Any:
    """The tensors are [batch, heads, length, head size], and may be views: nothing is copied."""
    o = torch.empty_like(q)
    family(
        mask=mask,
        head_size=q.shape[-1],
        q=q,
        k=k,
        v=v,
        o=o,
        log_sums=None,
        scale=q.shape[-1] ** -0.5,
        before=0,
        after=0,
        sequences=0,
    )
    return o


def main() -> None:
    family = diecast.load(sys.argv[1])
    device, length = ("cuda", 1000) if torch.cuda.is_available() else ("cpu", 100)

    # One projection gives 4 heads of q, and 2 each of k and v.
    projected = torch.randn(2, length, 4 + 2 + 2, 64, dtype=torch.bfloat16, device=device)
    q, k, v = projected.transpose(1, 2).split([4, 2, 2], dim=1)

    got = attend(family, q, k, v, "causal")
    want = torch.nn.functional.scaled_dot_product_attention(
        q, k, v, is_causal=True, enable_gqa=True
    )
    torch.testing.assert_close(got, want, atol=1e-2, rtol=2e-2)
    print(f"It matches scaled_dot_product_attention on {device}.")


if __name__ == "__main__":
    main()
