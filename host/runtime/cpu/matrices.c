/* The matrix instructions: where each element of their operands lies among the lanes' registers, or
 * in shared memory. */
#include <string.h>

#include "cpu/primitive.h"
#include "cpu/tensor_core.h"

enum { CHUNK = 16, LANES_PER_ROW = 4 };

/* What one lane has given to an instruction. */
typedef struct {
    void *sums;
    const uint32_t *a, *b;
    uint64_t a_descriptor, b_descriptor;
    bool accumulates;
} operands;

static int first_thread_of_warp(const dc_block *block)
{
    return block->current_warp * DC_WARP_SIZE;
}

/* Each register of a lane is 4 bytes of a row of 16 bytes, and four lanes hold that row. */
static void read_register_row(const dc_block *block, int first_lane, bool is_b, int index,
                              unsigned char *row)
{
    for (int i = 0; i < LANES_PER_ROW; i++) {
        const operands *lane = dc_operands_of(block, first_lane + i);
        memcpy(row + i * sizeof(uint32_t), &(is_b ? lane->b : lane->a)[index], sizeof(uint32_t));
    }
}

/* Registers 0 and 2 are of the upper 8 rows of a warp's A, and 1 and 3 of the lower. */
static void read_a_from_registers(const dc_block *block, int first, dc_matrix_type type,
                                  bool is_wgmma, dc_factors a[DC_TILE_M])
{
    for (int m = 0; m < DC_TILE_M; m++) {
        dc_matrix_row row;
        for (int half = 0; half < 2; half++)
            read_register_row(block, first + m % 8 * LANES_PER_ROW, false, m / 8 + 2 * half,
                              &row.bytes[(size_t)half * CHUNK]);
        dc_read_factors(type, is_wgmma, &row, &a[m]);
    }
}

/* Updates a tile of 16 by 8 sums, of which each lane has the four from first_sum on. */
static void multiply(const dc_block *block, int first, dc_matrix_type type, bool is_wgmma,
                     int first_sum, const dc_factors a[DC_TILE_M], const dc_factors b[DC_TILE_N])
{
    for (int lane = 0; lane < DC_WARP_SIZE; lane++) {
        const operands *own = dc_operands_of(block, first + lane);
        char *place = (char *)own->sums + first_sum * sizeof(uint32_t);
        uint32_t sums[4] = {0};
        if (own->accumulates)
            memcpy(sums, place, sizeof sums);
        for (int i = 0; i < 4; i++)
            sums[i] = dc_add_products(type, is_wgmma, sums[i], &a[lane / LANES_PER_ROW + i / 2 * 8],
                                      &b[lane % LANES_PER_ROW * 2 + i % 2]);
        memcpy(place, sums, sizeof sums);
    }
}

void dc_emulate_mma(int site, dc_matrix_type type, void *d, const uint32_t *a, const uint32_t *b)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_mma");
    const operands own = {d, a, b, .accumulates = true};
    if (!dc_gather_warp(call, &own, true))
        return;
    const int first = first_thread_of_warp(call->block);
    dc_factors rows[DC_TILE_M], columns[DC_TILE_N];
    read_a_from_registers(call->block, first, type, false, rows);
    for (int n = 0; n < DC_TILE_N; n++) {
        dc_matrix_row column;
        for (int half = 0; half < 2; half++)
            read_register_row(call->block, first + n * LANES_PER_ROW, true, half,
                              &column.bytes[(size_t)half * CHUNK]);
        dc_read_factors(type, false, &column, &columns[n]);
    }
    multiply(call->block, first, type, false, 0, rows, columns);
}

/* ldmatrix and stmatrix */

typedef struct {
    char *registers, *row;
} matrix_move;

/* The lanes from 8 i on give the rows of matrix i, which is in each lane's register i. */
static void move_matrices(const dc_primitive *call, bool stores, bool transposes, int count,
                          const void *registers, const void *row)
{
    const dc_block *block = call->block;
    const matrix_move own = {(char *)registers, (char *)row};
    if (count != 1 && count != 2 && count != 4)
        dc_complain(call, " for %d matrices; move 1, 2 or 4", count);
    if (dc_running_thread(block) % DC_WARP_SIZE < 8 * count) {
        dc_find_shared(call, "its row", row, CHUNK, CHUNK);
        DC_TELL(block, begin, DC_THREAD, call->caller, 0);
        DC_TELL(block, access, row, CHUNK, stores);
    }
    if (!dc_gather_warp(call, &own, true))
        return;
    const int first = first_thread_of_warp(block);
    for (int i = 0; i < count * 64; i++) {
        const int matrix = i / 64, r = i / 8 % 8, c = i % 8,
                  place = transposes ? 8 * c + r : i % 64;
        const matrix_move *giver = dc_operands_of(block, first + 8 * matrix + r);
        const matrix_move *holder = dc_operands_of(block, first + place / 2);
        char *in_memory = giver->row + c * sizeof(uint16_t);
        char *in_register = holder->registers + (2 * matrix + place % 2) * sizeof(uint16_t);
        memcpy(stores ? in_memory : in_register, stores ? in_register : in_memory,
               sizeof(uint16_t));
    }
}

void dc_emulate_ldmatrix(int site, bool transposes, int count, uint32_t *registers, const void *row)
{
    move_matrices(DC_PRIMITIVE("dc_ldmatrix"), false, transposes, count, registers, row);
}

void dc_emulate_stmatrix(int site, bool transposes, int count, void *row, const uint32_t *registers)
{
    move_matrices(DC_PRIMITIVE("dc_stmatrix"), true, transposes, count, registers, row);
}

/* wgmma */

/* A descriptor has the fields of a GPU's, and the number of its window in bits that are reserved.
 */
enum { FIELD_BITS = 14, WINDOW_FIELD = 52, WINDOW_BITS = 10 };

uint64_t dc_emulate_descriptor(int site, const void *tile, uint32_t leading_bytes,
                               uint32_t stride_bytes, int swizzle)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_wgmma_descriptor");
    const uint32_t address = dc_find_shared(call, "its tile", tile, 1, CHUNK);
    if (swizzle != 0 && swizzle != 32 && swizzle != 64 && swizzle != 128)
        dc_complain(call, " with the swizzle %d; write 0, 32, 64 or 128", swizzle);
    if ((leading_bytes | stride_bytes) % CHUNK != 0 ||
        (leading_bytes | stride_bytes) / CHUNK >> FIELD_BITS)
        dc_complain(call, " with the offsets %u and %u; make each a multiple of 16 below 2^18",
                    leading_bytes, stride_bytes);
    return dc_describe_layout(leading_bytes, stride_bytes, swizzle) |
           (uint64_t)(address >> DC_WINDOW_SHIFT) << WINDOW_FIELD |
           address % (1U << DC_WINDOW_SHIFT) / CHUNK;
}

static uint32_t bytes_in_field(uint64_t descriptor, int shift)
{
    return (uint32_t)(descriptor >> shift) % (1U << FIELD_BITS) * CHUNK;
}

/* A chunk is 16 bytes of a row, or if the matrix is transposed, one element of each of 8 rows. */
static const char *find_chunk(const dc_primitive *call, uint64_t descriptor, bool is_transposed,
                              uint32_t row, uint32_t k)
{
    const uint32_t mode = (uint32_t)(descriptor >> 62), span = mode ? 256 >> mode : CHUNK;
    const uint32_t leading = bytes_in_field(descriptor, 16),
                   stride = bytes_in_field(descriptor, 32);
    const uint32_t along = is_transposed ? 2 * row : k * CHUNK, across = is_transposed ? k : row;
    const bool is_swapped = is_transposed && !mode;
    const uint32_t offset = bytes_in_field(descriptor, 0) + along % span + across % 8 * span +
                            along / span * (is_swapped ? stride : leading) +
                            across / 8 * (is_swapped ? leading : stride);
    const uint32_t swizzled = dc_swizzle(offset, mode ? (int)span : 0);
    const int window = (int)(descriptor >> WINDOW_FIELD) % (1 << WINDOW_BITS);
    if (window >= call->block->window_count ||
        swizzled + CHUNK > call->block->windows[window].bytes)
        dc_complain(call,
                    ", and row %u of an operand lies past the end of its shared memory; check "
                    "N, and the descriptor",
                    row);
    return call->block->windows[window].start + swizzled;
}

/* Reads 8 rows, from first_row on. If factors is NULL, only tells the observer. */
static void read_rows(const dc_primitive *call, dc_matrix_type type, uint64_t descriptor,
                      bool is_transposed, int first_row, dc_factors *factors)
{
    dc_matrix_row rows[8];
    for (uint32_t i = 0; i < 16; i++) {
        const char *chunk = find_chunk(call, descriptor, is_transposed,
                                       (uint32_t)first_row + (is_transposed ? 0 : i / 2),
                                       is_transposed ? i : i % 2);
        if (!factors)
            DC_TELL(call->block, access, chunk, CHUNK, false);
        else if (!is_transposed)
            memcpy(&rows[i / 2].bytes[(size_t)i % 2 * CHUNK], chunk, CHUNK);
        for (size_t r = 0; factors && is_transposed && r < 8; r++)
            memcpy(&rows[r].bytes[i * sizeof(uint16_t)], chunk + r * sizeof(uint16_t),
                   sizeof(uint16_t));
    }
    for (int r = 0; factors && r < 8; r++)
        dc_read_factors(type, true, &rows[r], &factors[r]);
}

typedef struct {
    const dc_primitive *call;
    dc_matrix_type type;
    int n, transposes;
    operands own;
} wgmma;

/* A warp has 16 rows of A. */
static void read_a(const wgmma *self, int warp, dc_factors *a)
{
    for (int m = 0; !self->own.a && m < DC_TILE_M; m += 8)
        read_rows(self->call, self->type, self->own.a_descriptor,
                  self->transposes & DC_TRANSPOSES_A, warp % DC_WARPGROUP_WARPS * DC_TILE_M + m,
                  a ? &a[m] : NULL);
    if (self->own.a && a)
        read_a_from_registers(self->call->block, warp * DC_WARP_SIZE, self->type, true, a);
}

static void read_b(const wgmma *self, int first_column, dc_factors *b)
{
    read_rows(self->call, self->type, self->own.b_descriptor, self->transposes & DC_TRANSPOSES_B,
              first_column, b);
}

static void perform_wgmma(const wgmma *self, int first_warp)
{
    const dc_block *block = self->call->block;
    const int first = first_warp * DC_WARP_SIZE;
    for (int thread = first; thread < first + DC_WARPGROUP_SIZE; thread++) {
        const operands *other = dc_operands_of(block, thread);
        if (block->fibers[thread].site != self->call->site ||
            other->a_descriptor != self->own.a_descriptor ||
            other->b_descriptor != self->own.b_descriptor)
            dc_complain(self->call,
                        ", but thread %d has another call or another descriptor; all "
                        "128 threads of a warpgroup must give the same",
                        thread);
    }
    dc_factors a[DC_WARPGROUP_WARPS][DC_TILE_M], b[DC_TILE_N];
    for (int i = 0; i < DC_WARPGROUP_WARPS; i++)
        read_a(self, first_warp + i, a[i]);
    for (int n = 0; n < self->n; n += DC_TILE_N) {
        read_b(self, n, b);
        for (int i = 0; i < DC_WARPGROUP_WARPS; i++)
            multiply(block, first + i * DC_WARP_SIZE, self->type, true, n / 2, a[i], b);
    }
}

/* Each warp must know that the operands are ready. The last warp to come does the work of all four,
 * so that the wait of any one covers the whole operation, as it does on a GPU. */
void dc_emulate_wgmma(int site, dc_matrix_type type, int n, void *d, const uint32_t *a_registers,
                      uint64_t a, uint64_t b, bool accumulates, int transposes)
{
    const dc_primitive *call = DC_PRIMITIVE(a_registers ? "dc_wgmma_rs" : "dc_wgmma_ss");
    const wgmma self = {call, type, n, transposes, {d, a_registers, NULL, a, b, accumulates}};
    dc_block *block = call->block;
    const int warp = block->current_warp;
    dc_counter *group = &block->warpgroups[warp / DC_WARPGROUP_WARPS];
    const uint32_t phase = group->phase;
    if (dc_gather_warp(call, &self.own, true)) {
        if (block->primitive_observer) {
            DC_TELL(block, begin, DC_WGMMA_ENGINE, call->caller, 0);
            read_a(&self, warp, NULL);
            for (int column = 0; column < n; column += DC_TILE_N)
                read_b(&self, column, NULL);
        }
        if (++group->arrived == DC_WARPGROUP_WARPS) {
            perform_wgmma(&self, warp - warp % DC_WARPGROUP_WARPS);
            *group = (dc_counter){.phase = phase + 1};
        }
    }
    if (!dc_watch(&group->phase, ~0U, phase))
        dc_complain_of_deadlock(call, true,
                                ", and only %d of the warps of its warpgroup do; a warpgroup "
                                "is the 128 threads from a multiple of 128 on, and all must "
                                "make this call",
                                group->arrived);
    DC_TELL(block, hold_sums, d, (size_t)n / 2 * sizeof(uint32_t), call->caller);
}
