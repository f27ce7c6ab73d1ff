# The test adds a case for each row of jobs.h.
FAMILY(hazards, hazards.cu)
HEADER(jobs.h)
REFERENCE(reference.c)
ONLY_ARCH(90a)
CPU_FLAGS(-O0)

TUNE(planted, sound = 0, buggy = 1)

ARG(int, job)
IN(int, x, ROWS, ROW)
OUT(int, y, ROWS, ROW)
TENSOR_MAP(whole, x, (TILE_ROWS, ROW))
TENSOR_MAP(halves, x, (TILE_ROWS / 2, ROW))
TENSOR_MAP(result, y, (TILE_ROWS, ROW))

BLOCK(THREADS)
CLUSTER(BLOCKS)
GRID(BLOCKS)
DYNAMIC_SHARED(4096)
