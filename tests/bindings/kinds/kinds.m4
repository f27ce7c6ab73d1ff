# An argument of each kind of type.
FAMILY(kinds, kinds.cu)
HEADER(kinds_types.h)

ARG(int64_t, n)
ARG(float2, offset)
ARG(dc_complex64, turn)
ARG(span, limits)
ARG(uint64_t, stamp)
ARG(bool, is_on)
MADE_OF(limits, float)

IN(float4, points, n)
OUT(float2, moved, n)
INOUT(dc_complex64, phases, n)
INOUT(tag, tags, n)
INOUT(dc_half, halves, n)
OUT(uint64_t, stamps, n)
OPTIONAL(points, phases, tags, halves)

BLOCK(32)
COVER(n)
