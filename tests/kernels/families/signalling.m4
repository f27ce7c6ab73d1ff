# In each round the first 128 threads hand a row of numbers to the others, which fold them in order.
FAMILY(signalling, signalling.cu)

AXIS((job, blocks), named = (0, 1), ring = (1, 1), remote = (2, 2), registers = (3, 1))
MIN_ARCH(80, job == ring)
MIN_ARCH(90, job == remote)
ONLY_ARCH(90a, job == registers)

ARG(int, rounds)
IN(int, in, rounds, 128)
OUT(int, out, BLOCKS, 256)

BLOCK(384)
CLUSTER(BLOCKS)
GRID(BLOCKS)
