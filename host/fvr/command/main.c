/* fvr: Fourier volume rendering of SPH particles. docs/fvr.md is the manual. */
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <signal.h>

#include "command.h"

typedef struct {
    options *chosen;
    bool leads; /* this process writes and prints */
    provenance found;
    fvr_renderer *image;
    intake particles;
    camera eye;     /* before any swing */
    double axis[3]; /* a point on the orbit's, as it is seen */
} job;

/* picture.png gives picture_0000.png. */
static void name_frame(const char *output, int index, char path[PATH_MAX])
{
    const char *dot = strrchr(output, '.');
    (void)snprintf(path, PATH_MAX, "%.*s_%04d%s", (int)(dot - output), output, index, dot);
}

static dc_status check_outputs(const options *chosen)
{
    char path[PATH_MAX];
    dc_status status = check_output(chosen->output);
    for (int index = 0; status == DC_OK && index < chosen->frames; index++) {
        name_frame(chosen->output, index, path);
        status = check_output(path);
    }
    return status;
}

/* What the user gave comes before what the file says. */
static dc_status prepare(job *self)
{
    fvr_settings settings = self->chosen->settings;
    dc_status status = self->leads ? check_outputs(self->chosen) : DC_OK;
    if (status == DC_OK)
        status = describe_input(&self->chosen->input, &self->found);
    if (status != DC_OK)
        return status;
    if (!settings.kernel)
        settings.kernel = self->found.kernel;
    if (settings.support == 0)
        settings.support = self->found.support;
    if (settings.box[X] == 0)
        memcpy(settings.box, self->found.box, sizeof settings.box);
    return open_renderer(&settings, &self->image);
}

/* Without a pivot, an orbit turns about the middle of the view, at the middle depth of its mass. */
static dc_status aim(job *self)
{
    const options *chosen = self->chosen;
    recipe *plan = &self->image->plan;
    dc_status status = join_samples(&self->particles.some);
    self->eye = plan->eye;
    memcpy(self->axis, chosen->settings.pivot, sizeof self->axis);
    if (status == DC_OK && chosen->frames && !chosen->has_pivot) {
        status = find_middle(&self->particles.some, plan, self->axis);
        if (plan->has_view)
            self->axis[X] = (plan->view.low[X] + plan->view.high[X]) / 2;
    }
    if (status == DC_OK && !plan->has_view)
        status = frame_bulk(&self->particles.some, chosen->frames ? self->axis : NULL, plan);
    return status;
}

static dc_status finish_picture(job *self, int frame_index)
{
    if (self->chosen->frames)
        self->image->plan.eye =
            swing_camera(&self->eye, 360.0 * frame_index / self->chosen->frames, self->axis);
    const dc_status status = agree(self->particles.keeps ? draw_kept(&self->particles) : DC_OK);
    if (status == DC_OK)
        join_pictures(self->image);
    return status;
}

static dc_status write_still(job *self)
{
    options *chosen = self->chosen;
    const int *pixels = self->image->plan.view.pixels;
    dc_status status = finish_picture(self, 0);
    if (status != DC_OK || !self->leads)
        return status;
    if (!chosen->has_range)
        fit_scale(self->image, &chosen->scale);
    status = write_picture(chosen->output, self->image, &chosen->scale);
    if (status == DC_OK) {
        print_sources(chosen, &self->found, self->image);
        print_picture(self->image);
        print_colours(chosen);
        printf("wrote      %s, %d x %d\n", chosen->output, pixels[X], pixels[Y]);
    }
    return status;
}

/* Drawing each frame twice takes less than keeping them all would. */
static dc_status fit_orbit_scale(job *self)
{
    colour_scale *scale = &self->chosen->scale, own = *scale;
    scale->low = INFINITY;
    scale->high = 0;
    for (int index = 0; index < self->chosen->frames; index++) {
        const dc_status status = finish_picture(self, index);
        if (status != DC_OK)
            return status;
        if (!self->leads)
            continue;
        if (fit_scale(self->image, &own)) {
            scale->low = fmin(scale->low, own.low);
            scale->high = fmax(scale->high, own.high);
        }
        printf("measured   frame %d of %d\n", index + 1, self->chosen->frames);
    }
    if (scale->high == 0)
        *scale = own;
    return DC_OK;
}

static dc_status write_frame(job *self, int index)
{
    const options *chosen = self->chosen;
    char path[PATH_MAX];
    fvr_report report;
    name_frame(chosen->output, index, path);
    const dc_status status = write_picture(path, self->image, &chosen->scale);
    if (status != DC_OK)
        return status;
    if (index == 0) {
        print_picture(self->image);
        print_colours(chosen);
    }
    (void)fvr_read(self->image, NULL, &report);
    printf("wrote      %s, frame %d of %d, with a mass of %.7g, in %.1f ms\n", path, index + 1,
           chosen->frames, report.picture_mass, 1e3 * report.seconds);
    return DC_OK;
}

static dc_status write_orbit(job *self)
{
    const options *chosen = self->chosen;
    if (self->leads)
        print_sources(chosen, &self->found, self->image);
    dc_status status = is_png(chosen->output) && !chosen->has_range ? fit_orbit_scale(self) : DC_OK;
    for (int index = 0; status == DC_OK && index < chosen->frames; index++) {
        status = finish_picture(self, index);
        if (status == DC_OK)
            status = agree(self->leads ? write_frame(self, index) : DC_OK);
    }
    return status;
}

static dc_status run(options *chosen)
{
    job self = {.chosen = chosen, .leads = chosen->input.rank == 0};
    dc_status status = agree(prepare(&self));
    if (status == DC_OK) {
        assert(self.image);
        self.particles =
            (intake){.renderer = self.image, .keeps = chosen->frames || !self.image->plan.has_view};
        status = agree(take_in(&self.particles, &chosen->input, &self.found));
    }
    if (status == DC_OK && self.particles.keeps)
        status = agree(aim(&self));
    if (status == DC_OK)
        status = chosen->frames ? write_orbit(&self) : agree(write_still(&self));
    close_intake(&self.particles);
    fvr_close(self.image);
    return status;
}

/* The message may quote a file or an argument, which must not break the line or steer the terminal.
 */
static void print_error(void)
{
    char line[8192];
    (void)snprintf(line, sizeof line, "%s", dc_error());
    for (char *c = line; *c; c++)
        *c = (char)(iscntrl((unsigned char)*c) ? '?' : *c);
    (void)fprintf(stderr, "fvr: %s\n", line);
}

int main(int argc, char **argv)
{
    options chosen = {0};
    team all;
    (void)signal(SIGXFSZ, SIG_IGN); /* a size limit then fails the write, which cleans up */
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    dc_status status = start_team(&all);
    if (status == DC_OK)
        status = agree(read_options(argc, argv, &chosen));
    chosen.input.rank = all.rank;
    chosen.input.ranks = all.size;
    if (status == DC_OK && !chosen.reply)
        status = run(&chosen);
    if (all.rank == 0 && status != DC_OK)
        print_error();
    else if (all.rank == 0 && chosen.reply)
        (void)fputs(chosen.reply, stdout);
    stop_team();
    return status != DC_OK;
}
