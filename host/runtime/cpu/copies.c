/* The asynchronous copies: cp.async, and the TMA's loads and stores. */
#include <string.h>

#include "core/arrays.h"
#include "core/tensor_maps.h"
#include "cpu/mbarrier.h"
#include "cpu/team.h"
#include "cpu/tensor_map.h"

enum { CHUNK = 16, BOX_ALIGNMENT = 128 };

void dc_emulate_cp_async(int site, int bytes, void *to, const void *from, int valid_bytes)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_cp_async");
    if (bytes != 4 && bytes != 8 && bytes != 16)
        dc_complain(call, " for %d bytes; copy 4, 8 or 16", bytes);
    if (valid_bytes < 0 || valid_bytes > bytes)
        dc_complain(call, " with %d valid bytes; pass from 0 to %d", valid_bytes, bytes);
    dc_find_shared(call, "its target", to, (size_t)bytes, (size_t)bytes);
    for (int i = 0; i < call->block->window_count; i++)
        if ((uintptr_t)from - (uintptr_t)call->block->windows[i].start <
            call->block->windows[i].bytes)
            dc_complain(call, ", and its source is in shared memory; copy from global memory");
    if (valid_bytes > 0 && (uintptr_t)from % (size_t)bytes != 0)
        dc_complain(call,
                    ", and its source starts %d bytes past a multiple of %d; check the index, "
                    "and give the array an ALIGNED statement",
                    (int)((uintptr_t)from % (size_t)bytes), bytes);

    DC_TELL(call->block, begin, DC_CP_ASYNC_ENGINE, call->caller, 0);
    DC_TELL(call->block, access, to, (size_t)bytes, true);
    memset(to, 0, (size_t)bytes);
    if (valid_bytes > 0) {
        DC_TELL(call->block, access, from, (size_t)valid_bytes, false);
        memcpy(to, from, (size_t)valid_bytes);
    }
}

/* A box of an array, and its tile in shared memory. */
typedef struct {
    const dc_primitive *call;
    const dc_map_request *map;
    int corner[DC_MAX_MAP_RANK];
    int64_t rows, row_bytes;
    int64_t first_byte, array_row_bytes; /* where a row of the box starts in a row of the array */
    uint32_t tile;                       /* a shared address */
} box;

static const dc_map_request *open_map(const dc_primitive *call, const dc_tensor_map *map, int rank)
{
    dc_cpu_map contents;
    memcpy(&contents, map, sizeof contents);
    if (contents.home != map)
        dc_complain(call, " with a tensor map that is not a parameter of the kernel; pass the "
                          "pointer that TENSOR_MAP gives, and never a copy of the map");
    const dc_map_request *request = contents.request;
    if (dc_is_blank(request))
        dc_complain(call, " with the tensor map %s, but %s; skip the copy then", request->name,
                    request->is_wanted ? "its array is empty or NULL" : "its condition is false");
    if (rank != request->rank)
        dc_complain(call, " with %d coordinates; give one for each of the %d dimensions of %s",
                    rank, request->rank, request->array->name);
    return request;
}

static void open_box(box *self, const dc_tensor_map *map, int rank, const void *tile)
{
    const dc_map_request *request = self->map = open_map(self->call, map, rank);
    const int64_t element = (int64_t)request->array->element_size;
    self->row_bytes = request->box[rank - 1] * element;
    self->first_byte = self->corner[rank - 1] * element;
    self->array_row_bytes = request->dimensions[rank - 1] * element;
    self->rows = 1;
    for (int i = 0; i < rank - 1; i++)
        self->rows *= request->box[i];
    self->tile = dc_find_shared(self->call, "its tile", tile,
                                (size_t)(self->rows * self->row_bytes), BOX_ALIGNMENT);
    if (self->first_byte % CHUNK != 0)
        dc_complain(self->call,
                    " with %d as its last coordinate; make that a multiple of %d, so "
                    "that the box starts at a multiple of 16 bytes",
                    self->corner[rank - 1], (int)(CHUNK / element));
}

/* Where a row of the box lies in the array. Returns NULL if it is outside. */
static char *find_row(const box *self, int64_t row)
{
    const dc_map_request *map = self->map;
    int64_t offset = 0;
    for (int i = DC_MAX_MAP_RANK - 2; i >= 0; i--) {
        if (i >= map->rank - 1)
            continue;
        const int64_t index = self->corner[i] + row % map->box[i];
        if (index < 0 || index >= map->dimensions[i])
            return NULL;
        offset += index * dc_map_stride(map, i);
        row /= map->box[i];
    }
    return (char *)dc_array_pointer(map->array) + offset;
}

typedef enum { LOAD, READ_FOR_STORE, STORE } step;

/* A load fills with zeros what lies outside the array, and a store leaves that out. */
static void copy_box(const box *self, const dc_block *owner, step doing)
{
    const dc_block *block = self->call->block;
    const dc_map_request *map = self->map;
    const int64_t first = self->first_byte, end = self->array_row_bytes;
    for (int64_t row = 0; row < self->rows; row++) {
        char *line = find_row(self, row);
        for (int64_t at = first; at < first + self->row_bytes; at += CHUNK) {
            const uint32_t address = self->tile + (uint32_t)(row * self->row_bytes + at - first);
            char *chunk =
                dc_shared_memory_of(self->call, owner, dc_swizzle(address, (int)map->swizzle));
            const size_t valid = !line || at < 0 || at >= end ? 0
                                 : end - at < CHUNK           ? (size_t)(end - at)
                                                              : CHUNK;
            if (doing == LOAD) {
                DC_TELL(block, access, chunk, CHUNK, true);
                memset(chunk, 0, CHUNK);
            }
            if (valid == 0)
                continue;
            DC_TELL(block, access, doing == READ_FOR_STORE ? chunk : line + at, valid,
                    doing == STORE);
            if (doing != READ_FOR_STORE)
                memcpy(doing == LOAD ? chunk : line + at, doing == LOAD ? line + at : chunk, valid);
        }
    }
}

void dc_emulate_tma_load(int site, void *to, const dc_tensor_map *map, uint64_t *barrier, int ranks,
                         int rank, int a, int b, int c, int d, int e)
{
    const dc_primitive *call = DC_PRIMITIVE(ranks < 0 ? "dc_tma_load" : "dc_tma_load_multicast");
    box self = {call, .corner = {a, b, c, d, e}};
    open_box(&self, map, rank, to);
    const uint32_t address = dc_find_mbarrier(call, barrier);
    DC_EACH_LANE (target, ranks < 0 ? 1U << call->block->rank : (uint32_t)ranks) {
        const dc_block *owner = dc_block_of_rank(call, (int)target, true);
        DC_TELL(call->block, begin, DC_TMA_LOAD_ENGINE, call->caller, dc_channel(owner, address));
        copy_box(&self, owner, LOAD);
        dc_update_mbarrier(call, owner, address, 0, -(int)(self.rows * self.row_bytes));
    }
}

void dc_emulate_tma_store(int site, const dc_tensor_map *map, const void *from, int rank, int a,
                          int b, int c, int d, int e)
{
    const dc_primitive *call = DC_PRIMITIVE("dc_tma_store");
    box self = {call, .corner = {a, b, c, d, e}};
    open_box(&self, map, rank, from);
    if (self.map->array->access == DC_IN)
        dc_complain(call, " for the input %s; declare it with OUT or INOUT", self.map->array->name);
    for (int i = 0; i < rank; i++)
        if (self.corner[i] < 0)
            dc_complain(call, " with the coordinate %d; only a load may start before its array",
                        self.corner[i]);
    DC_TELL(call->block, begin, DC_TMA_STORE_READER, call->caller, 0);
    copy_box(&self, call->block, READ_FOR_STORE);
    DC_TELL(call->block, begin, DC_TMA_STORE_WRITER, call->caller, 0);
    copy_box(&self, call->block, STORE);
}
