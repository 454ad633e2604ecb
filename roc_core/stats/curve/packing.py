"""A row's key and class in one integer, which sorts as the key does.

NumPy sorts values three times as fast as positions, so the class travels in the last bit. The room for it comes from
the exponent's first bit, which is zero in any float below 2. Scaling by a power of two gets there and loses nothing.
"""

import math

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.parallel import in_slices, run_both, slices


def packed(is_positive: Array, scores: Array, sign: float) -> tuple[Array, float] | None:
    """Integers as wide as the scores, and the scale that `unpacked` needs.

    None if a score is not finite, or if scaling would round the smallest.
    """
    low, high = run_both(scores.min, scores.max, size=len(scores))
    if not (math.isfinite(low) and math.isfinite(high)):
        return None
    scale = 2.0 ** max(0, math.frexp(max(-low, high))[1] - 1)
    codes = np.empty(len(scores), f"i{scores.itemsize}")

    def pack(part: slice) -> None:
        bits = codes[part]
        np.multiply(scores[part], sign / scale, out=bits.view(scores.dtype))
        # From a sign and a magnitude to two's complement, in which -0.0 is 0.
        negative = bits >> (8 * bits.itemsize - 1)
        bits <<= 1
        bits ^= negative
        bits -= negative
        bits |= is_positive[part]

    try:
        with np.errstate(under="raise"):
            in_slices(pack, len(codes))
    except FloatingPointError:
        return None
    return codes, scale


def unpacked(codes: Array, scale: float) -> Array:
    """The keys, in double precision."""
    keys = np.empty(len(codes))
    for part in slices(len(codes)):
        signed = codes[part] >> 1
        bits = np.abs(signed)
        signed &= np.iinfo(codes.dtype).min
        bits |= signed
        np.multiply(bits.view(f"f{codes.itemsize}"), scale, out=keys[part])
    return keys


def key_edges(codes: Array) -> Array:
    """A mask of where a new key begins in sorted codes, and of their end."""
    is_edge = np.ones(len(codes) + 1, bool)

    def mark(part: slice) -> None:
        differing = codes[1:][part] ^ codes[:-1][part]
        np.greater(differing.view(f"u{codes.itemsize}"), 1, out=is_edge[1:-1][part])

    in_slices(mark, len(codes) - 1)
    return is_edge
