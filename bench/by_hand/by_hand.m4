# What the chains family races against: the same functions and consumer, with no CHOICE or CHAIN.
FAMILY(by_hand, by_hand.cu)
HEADER(../../kernels/chains/chains_types.h)
REFERENCE(../../kernels/chains/reference.c)
BASELINE_FOR(chains)

TUNE(call, switches = true, pointers = false)   # CALL: a switch for each stage, or a table?
CONSTANT(int, threads, 1 << 22)
CONSTANT(int64_t, chain_count, 5159780352)

ARG(uint64_t, first)
ARG(uint64_t, end)
ARG(uint32_t, seed)
ARG(uint32_t, target)
OUT(chains_match, nearest, 1)
SCRATCH(chains_match, matches, THREADS)

BLOCK(1)
GRID(1)

PASS(search)
BLOCK(128)
COVER(THREADS)

PASS(choose)
BLOCK(256)
COVER(THREADS)

MADE_OF(nearest, uint64_t)
SIZE(end - first)
WORK(end - first, chains)
BYTES(0)
CHECK_CASE(ragged, first = 4294900001, end = 4295300003, seed = 12345, target = 3000000000)
CASE(whole, end = CHAIN_COUNT, seed = 12345, target = 3000000000)
ONLY_IF(whole, dc_on == DC_CUDA)
