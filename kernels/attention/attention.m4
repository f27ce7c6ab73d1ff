# O = softmax(score(Q K^T)) V, for Hopper. docs/attention.md is the manual.
FAMILY(attention, attention.cu)
REFERENCE(reference.c)
HOOKS(hooks.c)
WISDOM(attention.wisdom)
ONLY_ARCH(90a)
NVCC_FLAGS(--ftz=true)                              # makes exp2f one instruction
CPU_FLAGS(-O1)                                      # the emulator does the arithmetic

AXIS((type, allowed_error), bf16 = (dc_bfloat16, 4e-2), f16 = (dc_half, 5e-3))
AXIS(head_size, 128, 64, 256)
AXIS((mask, keys_per_query), none = (0, keys), causal = (1, keys / 2), window = (2, before + after + 1))

# The functions in scores.h. The check tries parameters near the second number; with 0, none is needed.
AXIS((score, typical_parameter),
    plain = (plain, 0), soft_cap = (soft_cap, 4), alibi = (alibi, 0.02))

SEARCH(consumers, 2, 3)                             # warpgroups, each with 64 queries
SEARCH(tile_keys, 128, 80, 64, 96, 160, 176, 192)
SEARCH(stages, 4, 5, 6)                             # tiles of K or V in shared memory
SEARCH(turns, 0, 1)                                 # whether the consumers take turns
SEARCH(late, 0, 1)                                  # whether the outputs are rescaled a step late

CONSTANT(int, tile_queries, 64 * CONSUMERS)
CONSTANT(int, shared_bytes, (TILE_QUERIES + STAGES * TILE_KEYS) * HEAD_SIZE * 2)
REQUIRE(shared_bytes <= 226 * 1024)
REQUIRE(tile_keys * 3 / 4 + head_size / 2 <= 200 - (consumers == 3) * 72)   # registers

ARG(int, batch)
ARG(int, heads)
ARG(int, kv_heads)
ARG(int, queries)
ARG(int, keys)
IN(TYPE, q, batch, heads, queries, HEAD_SIZE)
IN(TYPE, k, batch, kv_heads, keys, HEAD_SIZE)
IN(TYPE, v, batch, kv_heads, keys, HEAD_SIZE)
OUT(TYPE, o, batch, heads, queries, HEAD_SIZE)
OUT(float, log_sums, batch, heads, queries)
ARG(float, scale)
IN(float, parameters, heads)                        # of the score function
ARG(int, before)                                    # the window
ARG(int, after)
ARG(int, sequences)                                 # that are packed into each entry of the batch
IN(int, query_starts, sequences + 1)
IN(int, key_starts, sequences + 1)
OPTIONAL(log_sums, parameters, query_starts, key_starts)
SCRATCH(unsigned, jobs_taken, 1)

ARG(int64_t, q_batch_stride) ARG(int64_t, q_head_stride) ARG(int64_t, q_row_stride)
ARG(int64_t, k_batch_stride) ARG(int64_t, k_head_stride) ARG(int64_t, k_row_stride)
ARG(int64_t, v_batch_stride) ARG(int64_t, v_head_stride) ARG(int64_t, v_row_stride)
ARG(int64_t, o_batch_stride) ARG(int64_t, o_head_stride) ARG(int64_t, o_row_stride)
STRIDES(q, q_batch_stride, q_head_stride, q_row_stride, 1)
STRIDES(k, k_batch_stride, k_head_stride, k_row_stride, 1)
STRIDES(v, v_batch_stride, v_head_stride, v_row_stride, 1)
STRIDES(o, o_batch_stride, o_head_stride, o_row_stride, 1)
ALIGNED(q, 16)
ALIGNED(k, 16)
ALIGNED(v, 16)
ALIGNED(o, 16)

PRECONDITION(heads == 0 || (kv_heads > 0 && heads % kv_heads == 0),
    "heads is not a multiple of kv_heads; give each head of k and v equally many of q")
PRECONDITION(min(sequences, min(queries, keys)) >= 0 && max(sequences, max(queries, keys)) <= 1 << 28,
    "queries, keys or sequences is out of range; keep each from 0 to 2^28")
PRECONDITION(min(batch, heads) >= 0, "batch or heads is negative; correct it")
PRECONDITION(((batch > 1) * o_batch_stride | (heads > 1) * o_head_stride | (queries > 1) * o_row_stride) % 8 == 0,
    "a stride of o is not a multiple of 8; pad its rows")
PRECONDITION(batch * heads == 0 || ((q_row_stride || queries <= 1) && ((k_row_stride && v_row_stride) || keys <= 1)),
    "a row stride of q, k or v is 0; set all twelve strides, also for dense arrays")
PRECONDITION(scale >= 1e-18 && scale <= 1e18,
    "scale is not from 1e-18 to 1e18; the usual one is 1 / sqrt(head size)")
PRECONDITION(parameters || heads == 0 || TYPICAL_PARAMETER == 0,
    "parameters is NULL; pass one for each head, such as its cap or its slope")
PRECONDITION(!query_starts == !key_starts && (!query_starts == !sequences || queries == 0),
    "sequences, query_starts and key_starts go together; pass all three, or 0 and NULL")

# jobs.h explains these.
DERIVED(int, tiles, sequences ? queries / TILE_QUERIES + sequences : (queries + TILE_QUERIES - 1) / TILE_QUERIES)
DERIVED(int, jobs, queries ? min(batch * heads, INT32_MAX + 1LL) * tiles : 0)
DERIVED(int, group, heads / max(kv_heads, 1))
DERIVED(int, band, min(group * max((4 << 20) / HEAD_SIZE / (keys / max(sequences, 1) + 1), 1), jobs / max(tiles, 1)))
DERIVED(int, blocks, min(jobs, DC_MULTIPROCESSORS))

TENSOR_MAP(q_map, q, (1, 1, 64, 64), 128)
TENSOR_MAP(k_map, k, (1, 1, TILE_KEYS, 64), 128)
TENSOR_MAP(v_map, v, (1, 1, TILE_KEYS, 64), 128)

BLOCK(1)
GRID(jobs > blocks)
DEPENDENT()

PASS(attend)
BLOCK(128 * (1 + CONSUMERS))
GRID(blocks)
DYNAMIC_SHARED(SHARED_BYTES)
DEPENDENT()

# Scores of these inputs have a spread of about 1, as they do in a trained model.
RANDOM(q, -1.7, 1.7)
RANDOM(k, -1.7, 1.7)
RANDOM(parameters, TYPICAL_PARAMETER / 2.0, TYPICAL_PARAMETER * 2.0)

# Errors count against the typical output, which many keys make far smaller than a first row's.
TOLERANCE(ALLOWED_ERROR * (keys > 1000 ? 4 : 1))
SIZE(batch * heads * max(sequences, 1), queries / max(sequences, 1), keys / max(sequences, 1))
WORK(4.0 * batch * heads * queries * HEAD_SIZE * min(KEYS_PER_QUERY, keys), flop)

CHECK_CASE(grouped, batch = 2, heads = 2, kv_heads = 1, queries = 70, keys = 300, scale = 0.1,
    before = 150, after = 20, query_starts = NULL, key_starts = NULL)
CHECK_CASE(few_keys, batch = 1, heads = 1, kv_heads = 1, queries = 260, keys = 9, scale = 0.1,
    before = 3, after = -1, query_starts = NULL, key_starts = NULL, log_sums = NULL)
CHECK_CASE(ragged, batch = 1, heads = 2, kv_heads = 2, queries = 230, keys = 340, scale = 0.1,
    before = 40, sequences = 4)
CHECK_CASE(many_jobs, batch = 40, heads = 8, kv_heads = 2, queries = 10, keys = 200, scale = 0.1,
    before = 150, query_starts = NULL, key_starts = NULL)
CASE(long, batch = 4, heads = 2048 / HEAD_SIZE, kv_heads = heads, queries = 4096, keys = 4096,
    scale = 1 / sqrt(HEAD_SIZE), before = 1023, query_starts = NULL, key_starts = NULL)
ONLY_IF(many_jobs, dc_on == DC_CUDA)
ONLY_IF(long, dc_on == DC_CUDA)
