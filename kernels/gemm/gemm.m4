# C = epilogue(A B^T + bias), with sums in float. docs/families.md is the manual.
FAMILY(gemm, wgmma.cu)
REFERENCE(reference.c)
WISDOM(gemm.wisdom)

AXIS(type, bf16 = dc_bfloat16, f16 = dc_half)
FLAG(bias)
AXIS(epilogue, none = identity, relu, gelu, silu)   # the functions in epilogues.h

TUNE((method, uses_tma, workspace), wgmma = (0, 1, 0), mma = (1, 0, 0), cublas = (2, 0, 32 << 20))
ONLY_ARCH(90a, method == wgmma)
SOURCE(mma.cu, method == mma)
MIN_ARCH(80, method == mma)
HOST_FUNCTION(cublas.c, cuda, method == cublas)
PEER(method == cublas)
CPU_FLAGS(-O1)                                      # the emulator does the arithmetic

SEARCH(tile_m, 128, 16, 32, 64, 256)
SEARCH(tile_n, 256, 64, 128, 192)
SEARCH(stages, 4, 3, 5, 6, 8, 11)
SEARCH((cluster, cluster_m, cluster_n), tall = (2, 2, 1), wide = (2, 1, 2), single = (1, 1, 1))
SEARCH(split, 1, 2, 4, 8)                           # parts of k, which different blocks sum
SEARCH(band, 8, 2, 4, 16)                           # the order of the tiles; see tiles.h

CONSTANT(int, tile_k, USES_TMA ? 64 : 32)
CONSTANT(int, consumers, TILE_M <= 64 ? 1 : 2)      # of wgmma: the warpgroups that multiply
CONSTANT(int, threads, USES_TMA ? 128 * (1 + CONSUMERS) : TILE_M * TILE_N / 128)
CONSTANT(int, shared_bytes, STAGES * (TILE_M + TILE_N) * TILE_K * 2 + USES_TMA * CONSUMERS * 16384)

REQUIRE(tile_m * tile_n <= 128 * 256)               # the sums must fit the registers
REQUIRE(shared_bytes <= 99 * 1024 || method == wgmma && shared_bytes <= 226 * 1024)
REQUIRE(method == wgmma || cluster == single && tile_m >= 64 && tile_n != 192)
REQUIRE(method != cublas || epilogue == none || epilogue == relu || epilogue == gelu)
REQUIRE(method != cublas || tile_m == 128 && tile_n == 256 && stages == 4 && split == 1 && band == 8)

ARG(int, m)
ARG(int, n)
ARG(int, k)
IN(TYPE, a, m, k)
IN(TYPE, b, n, k)
IN(TYPE, biases, BIAS ? n : 0)
OUT(TYPE, c, m, n)
SCRATCH(float, partials, SPLIT > 1 ? SPLIT * m * n : WORKSPACE / 4)
ALIGNED(a, 16)
ALIGNED(b, 16)
ALIGNED(c, n % 8 == 0 ? 16 : 2)

PRECONDITION(k % 8 == 0, "k is not a multiple of 8; pad the rows of a and b with zeros")
PRECONDITION(max(m, max(n, k)) <= INT32_MAX - 1024, "m, n or k is too large; keep each 1024 below 2^31")
PRECONDITION(SPLIT == 1 || m * n <= (1 << 23) / SPLIT, "c is too large to split; choose split=1")
PRECONDITION(m * n < 1LL << 39, "c is too large; keep it below 2^39 elements")

DERIVED(int, tiles_m, (m + CLUSTER_M * TILE_M - 1) / (CLUSTER_M * TILE_M))
DERIVED(int, tiles_n, (n + CLUSTER_N * TILE_N - 1) / (CLUSTER_N * TILE_N))
DERIVED(int, jobs, tiles_m * tiles_n * SPLIT)

# The blocks of a cluster each load a part of the tile that they have in common.
TENSOR_MAP(a_map, a, (TILE_M / CLUSTER_N, TILE_K), 128, USES_TMA)
TENSOR_MAP(b_map, b, (TILE_N / CLUSTER_M, TILE_K), 128, USES_TMA)
TENSOR_MAP(c_map, c, (16, 64), 128, USES_TMA && n % 8 == 0)

BLOCK(THREADS)
CLUSTER(CLUSTER)
GRID(USES_TMA ? min(jobs * CLUSTER, DC_RESIDENT_BLOCKS) : jobs)
DYNAMIC_SHARED(SHARED_BYTES)
DEPENDENT()

PASS(finish)
BLOCK(256)
COVER(SPLIT > 1 ? m * n : 0)
DEPENDENT()

# This range keeps the sums near 1, where the epilogues bend.
RANDOM(b, -3 / sqrt(k + 1.0), 3 / sqrt(k + 1.0))
SIZE(m, n, k)
WORK(2.0 * m * n * k, flop)
CHECK_CASE(odd, m = 131, n = 69, k = 136)
CHECK_CASE(tiled, m = 260, n = 264, k = 72)
CHECK_CASE(long, m = 3, n = 8, k = 64 * 7)
CHECK_CASE(no_sum, m = 5, n = 8, k = 0)
CASE(cube1024, m = 1024, n = 1024, k = 1024)
CASE(cube2048, m = 2048, n = 2048, k = 2048)
CASE(cube4096, m = 4096, n = 4096, k = 4096)
CASE(cube8192, m = 8192, n = 8192, k = 8192)
CASE(batch4096, m = 4096, n = 14336, k = 4096)
CASE(batch128, m = 128, n = 14336, k = 4096)
CASE(batch16, m = 16, n = 14336, k = 4096)
CASE(narrow, m = 16, n = 1024, k = 14336)
ONLY_IF(cube1024, dc_on == DC_CUDA) CHECK_AGAINST(cube1024, mma)
ONLY_IF(cube2048, dc_on == DC_CUDA) CHECK_AGAINST(cube2048, mma)
ONLY_IF(cube4096, dc_on == DC_CUDA) CHECK_AGAINST(cube4096, mma)
ONLY_IF(cube8192, dc_on == DC_CUDA) CHECK_AGAINST(cube8192, mma)
ONLY_IF(batch4096, dc_on == DC_CUDA) CHECK_AGAINST(batch4096, mma)
ONLY_IF(batch128, dc_on == DC_CUDA) CHECK_AGAINST(batch128, mma)
ONLY_IF(batch16, dc_on == DC_CUDA) CHECK_AGAINST(batch16, mma)
ONLY_IF(narrow, dc_on == DC_CUDA) CHECK_AGAINST(narrow, mma)
