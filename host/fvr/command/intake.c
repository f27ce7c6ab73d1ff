#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "command.h"

/* On the CPU, particles beyond so many bytes go to the file. */
static const size_t host_room = (size_t)1 << 29;

static fvr_particles buffered(const intake *self, int64_t count)
{
    return (fvr_particles){count, self->buffer, self->buffer + (ptrdiff_t)MASS * CHUNK,
                           self->buffer + (ptrdiff_t)LENGTH * CHUNK};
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
    for (int q = X; q < QUANTITIES; q = q == X ? MASS : q + 1) {
        double *array = self->buffer + (ptrdiff_t)q * CHUNK;
        const size_t size = (q == X ? 3 : 1) * sizeof *array;
        if ((is_read ? fread(array, size, count, self->spill)
                     : fwrite(array, size, count, self->spill)) != count)
            return refuse_spill();
    }
    return is_read || fflush(self->spill) == 0 ? DC_OK : refuse_spill();
}

static dc_status keep(intake *self, const chunk *part)
{
    const size_t count = (size_t)part->particles.count, bytes = count * QUANTITIES * sizeof(double);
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
    const dc_status status = measure_chunk(buffered(self, self->filled), 0, &part);
    self->filled = 0;
    if (status != DC_OK || part.particles.count == 0)
        return status;
    return self->keeps ? keep(self, &part) : render_chunk(self->renderer, &part);
}

static dc_status take(void *context, int64_t index, const double values[QUANTITIES])
{
    intake *self = context;
    memcpy(self->buffer + 3 * self->filled, values, 3 * sizeof *values);
    for (ptrdiff_t q = MASS; q < QUANTITIES; q++)
        self->buffer[q * CHUNK + self->filled] = values[q];
    const dc_status status =
        self->keeps ? offer(&self->some, draw(index, values, values[MASS], values[LENGTH])) : DC_OK;
    return status == DC_OK && ++self->filled == CHUNK ? flush(self) : status;
}

dc_status take_in(intake *self, const request *asked, provenance *found)
{
    const recipe *plan = &self->renderer->plan;
    size_t left = 0;
    dc_status status = dc_memory_left(plan->on, &left);
    const double spare = ((double)left - room_for_picture(plan)) / 2;
    self->room =
        (size_t)fmax(plan->on.backend == DC_CUDA ? spare : fmin(spare, (double)host_room), 0);
    self->buffer = malloc(sizeof(double) * QUANTITIES * CHUNK);
    if (status == DC_OK)
        status = self->buffer ? read_input(asked, found, (sink){take, self})
                              : out_of_memory("the particles");
    return status == DC_OK ? flush(self) : status;
}

dc_status draw_kept(intake *self)
{
    dc_status status =
        !self->spill || fseek(self->spill, 0, SEEK_SET) == 0 ? DC_OK : refuse_spill();
    clear_picture(self->renderer);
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
        if (self->kept[c].is_resident)
            release_chunk(self->renderer->plan.on, &self->kept[c]);
    if (self->spill)
        (void)fclose(self->spill);
    free(self->kept);
    free(self->buffer);
    free(self->some.items);
}
