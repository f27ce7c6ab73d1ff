#include "tracker/phrases.h"

#include <inttypes.h>

#include "tracker/lines.h"

const char *verb_of(party who)
{
    static const char *const verbs[] = {
        [READ] = "reads", [WRITE] = "writes", [ATOMIC] = "atomically updates"};
    static const char *const through_engines[][2] = {
        [DC_CP_ASYNC_ENGINE] = {"starts a cp.async that reads", "starts a cp.async that writes"},
        [DC_WGMMA_ENGINE] = {"starts a wgmma that reads"},
        [DC_TMA_LOAD_ENGINE] = {"starts a TMA load that reads", "starts a TMA load that writes"},
        [DC_TMA_STORE_READER] = {"starts a TMA store that reads"},
        [DC_TMA_STORE_WRITER] = {[WRITE] = "starts a TMA store that writes"}};
    return who.engine == DC_THREAD ? verbs[who.access] : through_engines[who.engine][who.access];
}

static void append_place(dc_message *text, int64_t index, dc_extent size)
{
    const dc_extent place = dc_unflatten(index, size);
    if (size.y * size.z == 1)
        dc_append(text, "%" PRId64, place.x);
    else if (size.z == 1)
        dc_append(text, "(%" PRId64 ", %" PRId64 ")", place.x, place.y);
    else
        dc_append(text, "(%" PRId64 ", %" PRId64 ", %" PRId64 ")", place.x, place.y, place.z);
}

void append_party(dc_message *text, const finding *one, party who, const char *does,
                  const char *object)
{
    dc_append(text, "thread ");
    append_place(text, who.thread, one->geometry.block);
    dc_append(text, " of block ");
    append_place(text, who.block, one->geometry.grid);
    dc_append(text, " %s%s at %s", does, object, line_of(who.code));
}

static ptrdiff_t divide_down(ptrdiff_t a, ptrdiff_t b) { return a / b - (a % b < 0); }

void append_memory(dc_message *text, const finding *one)
{
    const variable *about = one->about;
    const ptrdiff_t size = about->element_size ? (ptrdiff_t)about->element_size : 1;
    ptrdiff_t index = about->rank ? divide_down(one->offset, size) : 0, count = 1;
    if (one->offset != index * size)
        dc_append(text, "byte %td of ", one->offset - index * size);
    dc_append(text, "%s", about->name);
    for (int i = 1; i < about->rank; i++)
        count *= (ptrdiff_t)about->dimensions[i];
    for (int i = 0; i < about->rank; i++) {
        dc_append(text, "[%td]", divide_down(index, count));
        index -= divide_down(index, count) * count;
        count /= i + 1 < about->rank ? (ptrdiff_t)about->dimensions[i + 1] : 1;
    }
    dc_append(text, "%s", about->kind == SHARED_MEMORY ? " in shared memory" : "");
}

void explain_access(const finding *one, const char *kind, dc_message *text)
{
    dc_append(text, "%s: ", kind);
    dc_message memory = {0};
    dc_append(&memory, " ");
    append_memory(&memory, one);
    append_party(text, one, one->first, verb_of(one->first), memory.text);
}

void append_both_accesses(dc_message *text, const finding *one)
{
    append_memory(text, one);
    if (one->kind == RACE && one->about->kind == SHARED_MEMORY &&
        (one->owner != one->first.block || one->owner != one->second.block)) {
        dc_append(text, " of block ");
        append_place(text, one->owner, one->geometry.grid);
    }
    dc_append(text, ": ");
    append_party(text, one, one->first, verb_of(one->first), " it");
    dc_append(text, ", and ");
    append_party(text, one, one->second, verb_of(one->second), " it");
}
