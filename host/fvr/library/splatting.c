/* From spots to pixels, by the families splat and splat_large. */
#include <pthread.h>
#include <stdio.h>

#include "../../../kernels/fvr/profile.h"
#include "renderer.h"
#include "splat.h"
#include "splat_large.h"

typedef char term[128];

/* The name of the variant that has this value, and the basis of a variant of fourier. */
static const char *name_with(int id, const char *value, term name)
{
    const char *variant = fourier_name(id);
    (void)snprintf(name, sizeof(term), "%.*s%s", (int)strcspn(variant, "+"), variant, value);
    return name;
}

static int splat_variant(int id, const char *value)
{
    return splat_find(name_with(id, value, (term){0}));
}

static int large_variant(int id, const char *value)
{
    return splat_large_find(name_with(id, value, (term){0}));
}

dc_status check_splatting(int id)
{
    if (splat_built(splat_variant(id, "+narrow")) && splat_built(splat_variant(id, "+wide")) &&
        splat_large_built(large_variant(id, "+noslice")) &&
        splat_large_built(large_variant(id, "+slice")))
        return DC_OK;
    return dc_fail(DC_NOT_BUILT,
                   "the families splat and splat_large are not built for %s; add it to VARIANTS, "
                   "or if it is your own basis, to kernels/fvr/shapes.h",
                   name_with(id, "", (term){0}));
}

/* A profile takes a few milliseconds to fill, so each is kept. */
static const splat_profile *profile_of(int splat_id)
{
    static const struct {
        shape_function *shape;
        int order;
    } bases[SPLAT_COUNT] = {
#define SPLAT_VARIANT(id, symbol, name, basis, footprint) [id] = {basis##_shape, basis##_order},
#include "splat.def"
#undef SPLAT_VARIANT
    };
    static splat_profile profiles[SPLAT_COUNT];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (profiles[splat_id].density == 0)
        fill_profile(&profiles[splat_id], bases[splat_id].shape, bases[splat_id].order);
    pthread_mutex_unlock(&lock);
    return &profiles[splat_id];
}

static dc_status draw_small(fvr_renderer *self, int id, splat_args *args)
{
    size_t bytes = 0;
    dc_status status = splat_scratch_bytes(id, args, &bytes);
    if (status == DC_OK)
        status = reserve(args->dc, &self->scratch, bytes);
    args->dc_scratch = self->scratch;
    return status == DC_OK ? splat_kernels[id](args) : status;
}

static dc_status draw_large(fvr_renderer *self, const splat_args *like, int sign)
{
    const bool is_slice = self->plan.extent == PROJECT_SLICE;
    const int id = large_variant(self->plan.id, is_slice ? "+slice" : "+noslice");
    splat_large_args args = {.dc = like->dc,
                             .count = like->count,
                             .spots = like->spots,
                             .sign = sign,
                             .canvas = like->canvas,
                             .profile = like->profile,
                             .picture = like->picture};
    size_t bytes = 0;
    dc_status status = splat_large_scratch_bytes(id, &args, &bytes);
    if (status == DC_OK)
        status = reserve(args.dc, &self->scratch, bytes);
    args.dc_scratch = self->scratch;
    return status == DC_OK ? splat_large_kernels[id](&args) : status;
}

dc_status draw_spots(fvr_renderer *self, layer which, const splat_spot *spots, const int *counts,
                     bool wraps, bool has_negatives)
{
    const int ids[] = {splat_variant(self->plan.id, "+narrow"),
                       splat_variant(self->plan.id, "+wide")};
    splat_args args = {.dc = self->plan.on, .spots = spots, .canvas = plan_canvas(&self->plan)};
    args.canvas.wraps = wraps;
    if (!self->profile.memory &&
        !(self->profile.memory = dc_upload(args.dc, profile_of(ids[0]), sizeof(splat_profile))))
        return DC_OUT_OF_MEMORY;
    args.profile = self->profile.memory;

    dc_status status = open_layer(self, which, &args.picture);
    for (int footprint = SPLAT_NARROW; status == DC_OK && footprint < SPLAT_LARGE; footprint++) {
        if ((args.count = counts[footprint]) > 0)
            status = draw_small(self, ids[footprint], &args);
        args.spots += args.count;
    }

    /* A tile's error is judged against its sum, which weights of both signs could cancel. So each
     * sign has its own pyramid of tiles; see docs/fvr-methods.md. */
    args.count = counts[SPLAT_LARGE];
    if (status == DC_OK && args.count > 0)
        status = draw_large(self, &args, 1);
    return status == DC_OK && args.count > 0 && has_negatives ? draw_large(self, &args, -1)
                                                              : status;
}
