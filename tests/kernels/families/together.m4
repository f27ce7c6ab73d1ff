# Kernels whose threads cooperate. Each job is a function of together.cu.
FAMILY(together, together.cu)

AXIS(job, reverse, reverse_dynamic, block_sum, leave_early, shuffles, votes, intrinsics, deadlock)

ARG(int, blocks)
ARG(int, threads)
ARG(int, padding)                               # ints of dynamic shared memory to skip
IN(int, in, blocks * threads)
OUT(int, out, 8 * blocks * threads)             # eight results for each thread

BLOCK(threads)
GRID(blocks)
DYNAMIC_SHARED(sizeof(int) * (padding + threads))
