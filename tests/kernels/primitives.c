/* The primitives, against their definitions in the PTX ISA, and the emulator against a GPU. */
#include <stdio.h>

#include "boxes.h"
#include "fragments.h"
#include "multiplying.h"
#include "signalling.h"
#include "support.h"

static unsigned short seed[3] = {19};
static uint32_t random_bits(void) { return (uint32_t)jrand48(seed); }

/* A GPU may lack an instruction, or ARCHS may lack the GPU. */
#define RUN_OR_SKIP(call, where)                            \
    const dc_status status = (call);                        \
    if (status == DC_NO_CODE && (where).backend == DC_CUDA) \
        continue;                                           \
    assert_ok(status)

/* Products */

typedef struct {
    int size, fraction_bits, exponent_bits; /* no exponent for an integer */
} format;

static const format formats[] = {
    [MULTIPLYING_TYPE_F16] = {2, 10, 5},  [MULTIPLYING_TYPE_BF16] = {2, 7, 8},
    [MULTIPLYING_TYPE_TF32] = {4, 23, 8}, [MULTIPLYING_TYPE_E4M3] = {1, 3, 4},
    [MULTIPLYING_TYPE_E5M2] = {1, 2, 5},  [MULTIPLYING_TYPE_S8] = {1, 0, 0},
    [MULTIPLYING_TYPE_U8] = {1, 0, 0}};

enum { MOST_BLOCKS = 16, MOST_N = 256 };

typedef struct {
    multiplying_args args;
    int id, rows;
    format is;
    uint8_t a[MOST_BLOCKS * 64 * 32], b[MOST_BLOCKS * MOST_N * 32];
    uint32_t c[MOST_BLOCKS * 64 * MOST_N], d[MOST_BLOCKS * 64 * MOST_N];
} product;

static _Alignas(16) product self;

static void set_up(int id, int blocks, int n, int swizzle)
{
    const bool is_mma = multiplying_form_of(id) == MULTIPLYING_FORM_MMA;
    self.id = id;
    self.rows = is_mma ? 16 : 64;
    self.is = formats[multiplying_type_of(id)];
    self.args = (multiplying_args){.blocks = blocks,
                                   .n = is_mma ? 8 : n,
                                   .swizzle = swizzle,
                                   .accumulates = is_mma || swizzle != 32,
                                   .a = (void *)self.a,
                                   .b = (void *)self.b,
                                   .d = self.d};
}

/* A number with a random sign and the top `kept` bits of a random fraction, whose exponent is from
 * `least` to `least + spread`, as far as the format has those. */
static uint32_t random_number(format is, int kept, int least, int spread)
{
    const int bias = (1 << is.exponent_bits) / 2 - 1, dropped = is.fraction_bits - kept;
    const int field = bias + least + (int)(random_bits() % (uint32_t)(spread + 1));
    const uint32_t fraction = random_bits() % (1U << is.fraction_bits);
    if (!is.exponent_bits)
        return random_bits();
    return (random_bits() % 2 << is.exponent_bits | (uint32_t)(field < 0          ? 0
                                                               : field > 2 * bias ? 2 * bias
                                                                                  : field))
               << is.fraction_bits |
           (dropped > 0 ? fraction >> dropped << dropped : fraction);
}

static void fill(int kept, int least, int spread)
{
    const int size = self.is.size, blocks = self.args.blocks;
    const format sums = self.is.exponent_bits ? formats[MULTIPLYING_TYPE_TF32] : self.is;
    for (int i = 0; i < blocks * self.rows * 32; i += size)
        memcpy(&self.a[i], &(uint32_t){random_number(self.is, kept, least, spread)}, (size_t)size);
    for (int i = 0; i < blocks * self.args.n * 32; i += size)
        memcpy(&self.b[i], &(uint32_t){random_number(self.is, kept, least, spread)}, (size_t)size);
    for (int i = 0; i < blocks * self.rows * self.args.n; i++)
        self.c[i] = random_number(sums, kept, 2 * least, 2 * spread);
}

static dc_status multiply(dc_where where)
{
    memcpy(self.d, self.c, sizeof *self.c * (size_t)(self.args.blocks * self.rows * self.args.n));
    self.args.dc = where;
    return multiplying_run(self.id, &self.args);
}

/* For a normal number. */
static double element_of(const uint8_t *matrix, int row, int k)
{
    const format is = self.is;
    uint32_t bits = 0;
    memcpy(&bits, &matrix[row * 32 + k * is.size], (size_t)is.size);
    if (!is.exponent_bits)
        return multiplying_type_of(self.id) == MULTIPLYING_TYPE_S8 ? (int8_t)bits : (int)bits;
    const int field = (int)(bits >> is.fraction_bits) % (1 << is.exponent_bits);
    return (bits >> (8 * is.size - 1) ? -1 : 1) *
           ldexp(1 + ldexp(bits % (1U << is.fraction_bits), -is.fraction_bits),
                 field + 1 - (1 << is.exponent_bits) / 2);
}

static void expect_exact_product(void)
{
    const int n = self.args.n;
    for (int i = 0; i < self.rows * n; i++) {
        double sum = 0;
        for (int k = 0; k < 32 / self.is.size; k++)
            sum += element_of(self.a, i / n, k) * element_of(self.b, i % n, k);
        const uint32_t c = self.args.accumulates ? self.c[i] : 0;
        const uint32_t want = self.is.exponent_bits
                                  ? dc_float_to_bits((float)(sum + dc_bits_to_float(c)))
                                  : c + (uint32_t)(int32_t)sum;
        assert_near(self.d[i], want, 0, "%s, N %d, swizzle %d, row %d, column %d",
                    multiplying_name(self.id), n, self.args.swizzle, i / n, i % n);
    }
}

/* With few bits in each number, no sum is rounded. */
START_TEST(each_type_and_layout_gives_the_product)
{
    const dc_where where = enter(_i);
    for (int id = 1; id < MULTIPLYING_COUNT; id++) {
        const bool has_every_n = multiplying_form_of(id) == MULTIPLYING_FORM_EVERY;
        for (int i = 0; i < (has_every_n ? 32 : 4); i++) {
            set_up(id, 1, has_every_n ? 8 + 8 * i : 80, i % 4 ? 16 << i % 4 : 0);
            fill(2, 0, 1);
            RUN_OR_SKIP(multiply(where), where);
            expect_exact_product();
        }
    }
}
END_TEST

/* These values were recorded on an H100. */
START_TEST(sums_are_cut_and_not_rounded)
{
    static const struct {
        float c, a, b; /* every one of the 16 products is a b */
        uint32_t want;
    } rows[] = {{1, 0x1p-12F, 0x1p-13F, 0x3f800004},   {1, 0x1p-13F, 0x1p-13F, 0x3f800000},
                {1, 0x1.8p-13F, 0x1p-12F, 0x3f800004}, {-1, 0x1p-13F, 0x1p-13F, 0xbf800000},
                {INFINITY, -INFINITY, 1, 0x7fffffff},  {0, INFINITY, -1, 0xff800000}};
    const dc_where where = enter(_i);
    for (int i = 0; i < COUNT(rows); i++) {
        set_up(MULTIPLYING_ID_F16_MMA, 1, 8, 0);
        for (int k = 0; k < 16; k++) {
            ((dc_half *)self.a)[k] = dc_float_to_half(rows[i].a);
            ((dc_half *)self.b)[k] = dc_float_to_half(rows[i].b);
        }
        self.c[0] = dc_float_to_bits(rows[i].c);
        RUN_OR_SKIP(multiply(where), where);
        ck_assert_msg(self.d[0] == rows[i].want, "row %d gave 0x%08x", i, self.d[0]);
    }
}
END_TEST

/* The ranges are near 1, wide, down among the subnormals, and up to overflow. */
START_TEST(the_emulator_has_the_bits_of_an_h100)
{
    static uint32_t emulated[COUNT(self.d)];
    const dc_where gpu = enter(_i);
    char report[3000] = "";
    if (!strstr(dc_device_name(gpu), "H100") && !strstr(dc_device_name(gpu), "H200"))
        return;
    for (int id = 1; id < MULTIPLYING_COUNT; id++) {
        for (int range = 0; range < 4 && multiplying_form_of(id) <= MULTIPLYING_FORM_RS; range++) {
            set_up(id, MOST_BLOCKS, 80, 128);
            const int top = self.is.exponent_bits == 8 ? 64 : (1 << self.is.exponent_bits) / 2;
            const int ranges[][2] = {{-1, 2}, {-6, 12}, {-top - 6, 9}, {top - 5, 4}};
            fill(23, ranges[range][0], ranges[range][1]);
            assert_ok(multiply((dc_where){.backend = DC_EMULATE}));
            memcpy(emulated, self.d, sizeof emulated);
            assert_ok(multiply(gpu));
            int differing = 0, last = 0;
            for (int i = 0; i < MOST_BLOCKS * self.rows * self.args.n; i++)
                differing += self.d[i] != emulated[i] && (last = i, true);
            if (differing)
                (void)snprintf(report + strlen(report), sizeof report - strlen(report),
                               "\n%s, range %d: %d differ, such as 0x%08x for the GPU's 0x%08x",
                               multiplying_name(id), range, differing, emulated[last],
                               self.d[last]);
        }
    }
    ck_assert_msg(!*report, "%s", report);
}
END_TEST

/* ldmatrix, stmatrix and cp.async */

START_TEST(matrices_move_between_rows_and_registers)
{
    const dc_where where = enter(_i);
    for (int i = 0; i < 12; i++) {
        const bool stores = i % 2, transposes = i / 2 % 2;
        const int count = 1 << i / 4;
        _Alignas(16) uint16_t in[32][8], out[32][8], want[32][8];
        for (int k = 0; k < 256; k++) {
            in[k / 8][k % 8] = (uint16_t)k;
            want[k / 8][k % 8] = out[k / 8][k % 8] = 999;
        }
        for (int k = 0; k < 64 * count; k++) {
            const int lane = k % 32, part = k / 32, along = lane % 4 * 2 + part % 2;
            const int row = 31 - (part / 2 * 8 + (transposes ? along : lane / 4));
            const int column = transposes ? lane / 4 : along;
            *(stores ? &want[row][column] : &want[lane][part]) =
                stores ? in[lane][part] : in[row][column];
        }
        RUN_OR_SKIP(
            fragments_run(stores ? FRAGMENTS_ID_STORE : FRAGMENTS_ID_LOAD,
                          &(fragments_args){where, count, transposes, (void *)in, (void *)out}),
            where);
        ck_assert_mem_eq(out, want, sizeof want);
    }
}
END_TEST

START_TEST(a_copy_fills_the_rest_with_zeros)
{
    const dc_where where = enter(_i);
    for (int bytes = 4; bytes <= 16; bytes *= 2) {
        _Alignas(16) uint8_t in[32][16], out[32][16], want[32][16];
        for (int i = 0; i < 512; i++) {
            const int lane = i / 16, k = i % 16;
            in[lane][k] = (uint8_t)(i % 200 + 1);
            out[lane][k] = 255;
            want[31 - lane][k] = k >= bytes ? 255 : k < lane % (bytes + 1) ? in[lane][k] : 0;
        }
        RUN_OR_SKIP(fragments_run(FRAGMENTS_ID_COPY,
                                  &(fragments_args){where, bytes, false, (void *)in, (void *)out}),
                    where);
        ck_assert_mem_eq(out, want, sizeof want);
    }
}
END_TEST

START_TEST(a_pair_has_its_first_number_in_the_low_half)
{
    _Alignas(16) float in[128] = {1 + 0x3p-11F, -1e9F, 1 + 0x1p-8F, -2};
    uint32_t out[128] = {0};
    assert_ok(
        fragments_run(FRAGMENTS_ID_PACK, &(fragments_args){enter(_i), 0, false, (void *)in, out}));
    ck_assert_uint_eq(out[0], 0xfc003c02);
    ck_assert_uint_eq(out[1], 0xc0003f80);
}
END_TEST

/* The TMA */

enum { OUTER = 5, BOX_OUTER = 3, INNER_BYTES = 208, ARRAY_BYTES = 625 * INNER_BYTES };

/* The row of the array from which a row of the box comes, or -1. See boxes.cu. */
static int source_row(int rank, int y, int row)
{
    const int first = y + (rank > 3 ? row / BOX_OUTER : row), last = row % BOX_OUTER;
    if (rank > 1 && (first < 0 || first >= OUTER))
        return -1;
    return rank == 1   ? 0
           : rank == 2 ? first
           : rank == 3 ? first * OUTER + 1
                       : (((rank == 5 ? 2 * OUTER : 0) + first) * OUTER + 1) * OUTER + last;
}

START_TEST(boxes_are_swizzled_clipped_and_multicast)
{
    static _Alignas(16) uint8_t in[ARRAY_BYTES], out[ARRAY_BYTES], stored[ARRAY_BYTES];
    const dc_where where = enter(_i);
    for (int i = 0; i < ARRAY_BYTES; i++)
        in[i] = (uint8_t)(random_bits() | 1);
    for (int trial = 0; trial < 5 * 4 * 3; trial++) {
        const int rank = trial % 5 + 1, swizzle = trial % 4 ? 16 << trial % 4 : 0,
                  place = trial % 3;
        const int size = 1 << trial / 7 % 4, row_bytes = swizzle ? swizzle : 48;
        const int rows = rank == 1 ? 1 : rank > 3 ? BOX_OUTER * BOX_OUTER : BOX_OUTER;
        const int y = (int[]){1, -1, 3}[place], x = (int[]){32, -16, INNER_BYTES - 16}[place];
        const int blocks = trial / 2 % 2 ? 3 : 1, bytes = rows * row_bytes;
        uint8_t tiles[3 * 9 * 128], want[9 * 128] = {0};
        memset(out, 0, sizeof out);
        memset(stored, 0, sizeof stored);
        for (int i = 0; i < bytes; i++) {
            const int row = source_row(rank, y, i / row_bytes), column = x + i % row_bytes;
            const int chunk = swizzle ? i / 16 ^ i / 128 % (swizzle / 16) : i / 16;
            if (row < 0 || column < 0 || column >= INNER_BYTES)
                continue;
            want[chunk * 16 + i % 16] = in[row * INNER_BYTES + column];
            if ((rank == 2 || rank == 5) && x >= 0)
                stored[row * INNER_BYTES + column] = in[row * INNER_BYTES + column];
        }
        const int id =
            (int[]){[1] = BOXES_ID_U8, BOXES_ID_U16, [4] = BOXES_ID_U32, [8] = BOXES_ID_U64}[size];
        const boxes_args args = {where,     rank,
                                 swizzle,   blocks,
                                 OUTER,     INNER_BYTES / size,
                                 BOX_OUTER, row_bytes / size,
                                 y,         x / size,
                                 bytes,     in,
                                 in,        in,
                                 in,        in,
                                 out,       out,
                                 tiles};
        if (where.backend == DC_CUDA &&
            !fragments_can_run(FRAGMENTS_ID_STORE, &(fragments_args){.dc = where}))
            continue; /* this GPU, or ARCHS, is older than sm_90 */
        assert_ok(boxes_run(id, &args));
        for (int block = 0; block < blocks; block++)
            ck_assert_msg(memcmp(&tiles[(size_t)block * bytes], want, (size_t)bytes) == 0,
                          "trial %d, block %d", trial, block);
        ck_assert_msg(memcmp(out, stored, sizeof out) == 0, "trial %d", trial);
    }
}
END_TEST

/* Barriers */

START_TEST(barriers_hand_over_each_row_once)
{
    enum { ROUNDS = 9 };
    const dc_where where = enter(_i);
    int in[ROUNDS][128], out[2 * 256];
    for (int i = 0; i < ROUNDS * 128; i++)
        in[i / 128][i % 128] = (int)(random_bits() % 1000);
    for (int id = 1; id < SIGNALLING_COUNT; id++) {
        RUN_OR_SKIP(signalling_run(id, &(signalling_args){where, ROUNDS, in[0], out}), where);
        for (int i = 0; i < (id == SIGNALLING_ID_REMOTE ? 512 : 256); i++) {
            int total = 0;
            for (int round = 0; round < ROUNDS; round++)
                total = total % 1000 * 3 + in[round][(i + round) % 128];
            assert_near(out[i], total, 0, "%s, thread %d", signalling_name(id), i);
        }
    }
}
END_TEST

/* A call, and all the instructions that it may add to a kernel's PTX besides those that move data.
 */
static const char *const instructions[][2] = {
    {"dc_mma(dc_fp8_e4m3, d, r, r)", "mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32"},
    {"dc_ldmatrix_transposed(2, r, s)", "ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16"},
    {"dc_stmatrix(4, s, r)", "stmatrix.sync.aligned.m8n8.x4.shared.b16"},
    {"dc_cp_async(8, s, r, 8)", "cp.async.ca.shared.global"},
    {"dc_bar_arrive(3, 64)", "bar.arrive"},
    {"dc_mbarrier_arrive_expect(s, 8)", "mbarrier.arrive.expect_tx.shared.b64"},
    {"dc_tma_store(map, s, 1, 2, 3)", "cp.async.bulk.tensor.3d.global.shared::cta.bulk_group"},
    {"dc_wgmma_rs(dc_tf32, 2 * 12, d, r, 5, 1)",
     "wgmma.mma_async.sync.aligned.m64n24k8.f32.tf32.tf32"},
    {"dc_setmaxnreg_dec(40)", "setmaxnreg.dec.sync.aligned.u32"},
    {"dc_cluster_arrive()", "barrier.cluster.arrive"}};

START_TEST(a_primitive_is_one_instruction)
{
    char wanted[1024] = "";
    enter_scratch();
    FILE *source = fopen("k.cu", "w");
    ck_assert_ptr_nonnull(source);
    (void)fputs("#include \"diecast/unit.h\"\n#include \"diecast/builtins.h\"\n__global__ void "
                "k(float *d, uint32_t *r, uint64_t *s, dc_tensor_map *map) {\n",
                source);
    for (int i = 0; i < COUNT(instructions); i++) {
        (void)fprintf(source, "%s;\n", instructions[i][0]);
        (void)snprintf(wanted + strlen(wanted), sizeof wanted - strlen(wanted), "%s\n",
                       instructions[i][1]);
    }
    ck_assert(fputs("}\n", source) >= 0 && fclose(source) == 0);
    assert_prints(TESTED_NVCC
                  " -I\"$ROOT/kernels/include\" -I\"$ROOT/host/include\" -ptx "
                  "-arch=compute_90a k.cu && sed -n '/^{/,$p' k.ptx | tr ';' '\\n' | "
                  "awk '$1 ~ /^[a-z]/ && $1 !~ /^(ld|st|mov|cvta?|setp|ret)(\\.|$)/ { print $1 }'",
                  wanted);
}
END_TEST

void add_tests(void)
{
    add_with_nvcc(a_primitive_is_one_instruction, 1);
    add_on(each_type_and_layout_gives_the_product, CPU_AND_GPU);
    add_on(sums_are_cut_and_not_rounded, CPU_AND_GPU);
    add_on(the_emulator_has_the_bits_of_an_h100, GPU_ONLY);
    add_on(matrices_move_between_rows_and_registers, CPU_AND_GPU);
    add_on(a_copy_fills_the_rest_with_zeros, CPU_AND_GPU);
    add_on(a_pair_has_its_first_number_in_the_low_half, CPU_AND_GPU);
    add_on(boxes_are_swizzled_clipped_and_multicast, CPU_AND_GPU);
    add_on(barriers_hand_over_each_row_once, CPU_AND_GPU);
}
