#include "shared_limits.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "verdicts.h"

enum { KIB = 1024, MAX_STATIC_BYTES = 48 * KIB, OLDEST_DEFAULT_ARCH = 75 };

/* The most that a block can have, static and dynamic together, from the table of compute
 * capabilities in CUDA's programming guide. A row holds up to the next. */
static const struct {
    int arch;
    size_t kib;
} limits[] = {{0, 48},   {70, 96}, {75, 64},  {80, 163}, {86, 99},
              {87, 163}, {88, 99}, {90, 227}, {120, 99}};
enum { LIMIT_COUNT = sizeof limits / sizeof *limits };

static size_t limit_of(int arch)
{
    int row = LIMIT_COUNT - 1;
    while (row > 0 && limits[row].arch > arch)
        row--;
    return limits[row].kib * KIB;
}

/* Returns the first architecture after this one that has enough, or 0. */
static int next_that_fits(int arch, size_t bytes)
{
    for (int row = 0; row < LIMIT_COUNT; row++)
        if (limits[row].arch > arch && bytes <= limits[row].kib * KIB)
            return limits[row].arch;
    return 0;
}

/* Returns the first architecture of ARCHS that the variant is compiled for and that has too little,
 * or 0. */
static int first_too_small(const dc_variant *variant, size_t bytes)
{
    for (const char *rest = dc_named_archs; *rest; rest += strcspn(rest, " ")) {
        char *end = NULL;
        const int arch = (int)strtol(rest, &end, 10);
        const int least = variant->image->min_arch;
        if ((variant->only_arch ? arch == least : arch >= least) && bytes > limit_of(arch))
            return arch;
        rest = end;
    }
    return 0;
}

/* For the passes that were not tracked. */
static dc_status add_dynamic_needs(const dc_call *call)
{
    tracked_launch *need = call->context;
    for (const dc_geometry *pass = call->passes; pass < call->passes + call->family->pass_count;
         pass++)
        if (dc_has_blocks(pass) &&
            (size_t)pass->shared_bytes > need->static_shared + need->dynamic_shared)
            *need = (tracked_launch){.dynamic_shared = (size_t)pass->shared_bytes};
    return DC_OK;
}

bool fits_shared_memory(const group *self, int index, const tracked_launch *launch,
                        dc_message *text)
{
    const job *one = &self->all->jobs[index];
    tracked_launch need = *launch;
    trial own = self->data;
    own.id = one->id;
    if (call_on_host(&own, add_dynamic_needs, &need) != DC_OK)
        return true; /* the variant refuses the case */
    const dc_variant *variant = one->tested->family->built[one->id];
    const int min_arch = variant->image->min_arch;
    const int oldest = min_arch > OLDEST_DEFAULT_ARCH ? min_arch : OLDEST_DEFAULT_ARCH;
    const size_t bytes = need.static_shared + need.dynamic_shared;
    const int refusing = first_too_small(variant, bytes);
    dc_append(text, "too much shared memory: a block needs ");

    if (launch->most_static_shared > MAX_STATIC_BYTES) {
        dc_append(text,
                  "%zu bytes of __shared__ variables, and a GPU allows %d; use less, or use "
                  "DYNAMIC_SHARED",
                  launch->most_static_shared, MAX_STATIC_BYTES);
    } else if (!next_that_fits(0, bytes)) {
        dc_append(text, "%zu bytes (%zu static and %zu dynamic), and no GPU has over %zu; use less",
                  bytes, need.static_shared, need.dynamic_shared, limit_of(90));
    } else if (refusing) {
        dc_append(text,
                  "%zu bytes (%zu static and %zu dynamic), and sm_%d, which is in ARCHS, has %zu; "
                  "use less, or change ARCHS",
                  bytes, need.static_shared, need.dynamic_shared, refusing, limit_of(refusing));
        if (next_that_fits(refusing, bytes))
            dc_append(text, ", or give the variant MIN_ARCH(%d)", next_that_fits(refusing, bytes));
    } else {
        if (!*dc_named_archs && bytes > limit_of(oldest))
            warn_of_job(self->all, index,
                        "a block needs over %zu bytes of shared memory, which sm_%d would refuse; "
                        "set ARCHS to the GPUs that you use",
                        limit_of(oldest), oldest);
        return true;
    }
    return false;
}
