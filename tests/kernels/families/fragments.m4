# One warp moves 256 halves with ldmatrix, stmatrix or cp.async.
FAMILY(fragments, fragments.cu)
BATCH()

AXIS(job, load, store, copy, pack)
MIN_ARCH(80, job == copy)
MIN_ARCH(90, job == store)

ARG(int, count)                                 # of the matrices, or of the bytes of a copy
ARG(bool, transposes)
IN(uint32_t, in, 128)
INOUT(uint32_t, out, 128)
ALIGNED(in, 16)

BLOCK(32)
GRID(1)
