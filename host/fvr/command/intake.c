#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "command.h"

/* On the CPU, particles beyond so many bytes go to the file. */
static const size_t host_room = (size_t)1 << 29;

/* The positions come first, and then an array for each other quantity. */
static double *array_of(const intake *self, int q) { return self->buffer + q * self->capacity; }

static int quantities_of(const intake *self)
{
    return self->renderer->plan.has_quantity ? QUANTITIES : AVERAGED;
}

/* /tmp is often memory. */
static const char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/var/tmp";
}

static dc_status refuse_spill(void)
{
    return dc_fail(DC_OUT_OF_MEMORY,
                   "cannot keep the particles in %s: %s; set TMPDIR to a folder with 40 bytes for "
                   "each, or give a --view and no --orbit, which keeps none",
                   temporary_folder(), strerror(errno));
}

static bool open_spill(intake *self)
{
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "%s/fvr-XXXXXX", temporary_folder());
    const int descriptor = mkstemp(name);
    return descriptor >= 0 && unlink(name) == 0 && (self->spill = fdopen(descriptor, "w+b"));
}

/* Between the buffer and the file. */
static dc_status move_chunk(const intake *self, size_t count, bool is_read)
{
    for (int q = X; q < quantities_of(self); q = q == X ? MASS : q + 1) {
        double *array = array_of(self, q);
        const size_t size = (q == X ? 3 : 1) * sizeof *array;
        if ((is_read ? fread(array, size, count, self->spill)
                     : fwrite(array, size, count, self->spill)) != count)
            return refuse_spill();
    }
    return is_read || fflush(self->spill) == 0 ? DC_OK : refuse_spill();
}

static dc_status keep(intake *self, const chunk *part)
{
    const size_t count = (size_t)part->particles.count;
    const size_t bytes = chunk_bytes(part->particles.count, part->quantity);
    chunk *kept = realloc(self->kept, (self->kept_count + 1) * sizeof *kept);
    if (!kept)
        return out_of_memory("the particles");
    self->kept = kept;
    kept += self->kept_count++;
    if (bytes <= self->room) {
        self->room -= bytes;
        return upload_chunk(self->renderer->plan.on, part, kept);
    }
    *kept = *part;
    return self->spill || open_spill(self) ? move_chunk(self, count, false) : refuse_spill();
}

static dc_status flush(intake *self)
{
    chunk part;
    const dc_status status = measure_chunk(
        (fvr_particles){self->filled, self->buffer, array_of(self, MASS), array_of(self, LENGTH)},
        self->renderer->plan.has_quantity ? array_of(self, AVERAGED) : NULL, 0, &part);
    self->filled = 0;
    if (status != DC_OK || part.particles.count == 0)
        return status;
    return self->mode == KEEPS ? keep(self, &part) : render_chunk(self->renderer, &part);
}

static dc_status take(void *context, int64_t index, const double values[QUANTITIES])
{
    intake *self = context;
    const dc_status status =
        self->mode == DRAWS
            ? DC_OK
            : offer(&self->some, prioritize(index, values, values[MASS], values[LENGTH]));
    if (status != DC_OK || self->mode == SAMPLES)
        return status;
    memcpy(self->buffer + 3 * self->filled, values, 3 * sizeof *values);
    for (int q = MASS; q < quantities_of(self); q++)
        array_of(self, q)[self->filled] = values[q];
    return ++self->filled == self->capacity ? flush(self) : DC_OK;
}

static dc_status open_buffer(intake *self)
{
    const recipe *plan = &self->renderer->plan;
    self->capacity = CHUNK;
    const dc_status status =
        self->mode == KEEPS ? find_room(plan, &self->room, &self->capacity) : DC_OK;
    if (plan->on.backend != DC_CUDA && self->room > host_room)
        self->room = host_room;
    self->buffer = malloc(chunk_bytes(self->capacity, plan->has_quantity));
    return self->buffer ? status : out_of_memory("the particles");
}

dc_status take_in(intake *self, const request *asked, provenance *found)
{
    dc_status status = self->buffer ? DC_OK : open_buffer(self);
    if (status == DC_OK)
        status = read_input(asked, found, (sink){take, self});
    return status == DC_OK ? flush(self) : status;
}

dc_status draw_kept(intake *self)
{
    dc_status status =
        !self->spill || fseek(self->spill, 0, SEEK_SET) == 0 ? DC_OK : refuse_spill();
    for (const chunk *part = self->kept; status == DC_OK && part < self->kept + self->kept_count;
         part++) {
        if (!part->is_resident)
            status = move_chunk(self, (size_t)part->particles.count, true);
        if (status == DC_OK)
            status = render_chunk(self->renderer, part);
    }
    return status;
}

void close_intake(intake *self)
{
    for (size_t c = 0; c < self->kept_count; c++)
        release_chunk(self->renderer->plan.on, &self->kept[c]);
    if (self->spill)
        (void)fclose(self->spill);
    free(self->kept);
    free(self->buffer);
    free(self->some.items);
}
