/* From the options to the files: a still picture, the frames of an orbit, or a frame for each of
 * several snapshots. */
#include <assert.h>
#include <limits.h>
#include <stdlib.h>

#include "command.h"

typedef struct {
    options *chosen;
    bool leads;  /* this process writes and prints */
    int *starts; /* for each snapshot, the index of its first path */
    int snapshots;
    provenance found; /* of the snapshot that was read last */
    fvr_renderer *image;
    intake particles;
    camera eye;     /* before any swing */
    double axis[3]; /* a point on the orbit's axis, as it is seen */
} job;

/* 0 for a still picture. */
static int frames_of(const job *self)
{
    return self->snapshots > 1 ? self->snapshots : self->chosen->frames;
}

static request request_from(const job *self, int path_index)
{
    request own = self->chosen->input;
    own.paths += path_index;
    own.path_count -= path_index;
    return own;
}

/* What the user gave comes before what the file says. */
static fvr_settings settings_with(const options *chosen, const provenance *found)
{
    fvr_settings settings = chosen->settings;
    if (!settings.kernel)
        settings.kernel = found->kernel ? found->kernel : "sph";
    if (settings.support == 0)
        settings.support = found->support;
    if (settings.box[X] == 0 && settings.periodic)
        memcpy(settings.box, found->box, sizeof settings.box);
    return settings;
}

static dc_status check_frame_input(const job *self, const char *path, const provenance *found)
{
    const fvr_settings first = settings_with(self->chosen, &self->found);
    const fvr_settings own = settings_with(self->chosen, found);
    if (self->chosen->frames)
        return REFUSE("%s is a second snapshot, and an orbit is of one; leave out either", path);
    if (strcmp(path, "-") == 0 || strcmp(self->chosen->input.paths[0], "-") == 0)
        return REFUSE("standard input cannot be a frame of a movie; save it in a file");
    if (strcmp(own.kernel, first.kernel) != 0 || own.support != first.support ||
        own.box[X] != first.box[X] || own.box[Y] != first.box[Y] || own.box[Z] != first.box[Z])
        return REFUSE("%s has another kernel, support or box than %s; draw them separately, or "
                      "give --kernel, --support or --box",
                      path, self->chosen->input.paths[0]);
    return DC_OK;
}

/* Checks every input before any is read. */
static dc_status find_snapshots(job *self)
{
    const request *all = &self->chosen->input;
    if (!(self->starts = calloc((size_t)all->path_count + 1, sizeof *self->starts)))
        return out_of_memory("the inputs");
    dc_status status = describe_input(all, &self->found);
    provenance found = self->found;
    self->snapshots = 1;
    for (int next = found.paths; status == DC_OK && next < all->path_count; next += found.paths) {
        const request own = request_from(self, self->starts[self->snapshots++] = next);
        status = describe_input(&own, &found);
        if (status != DC_OK)
            return dc_fail(status,
                           "%s. Every word that is not an option is an input, so join an "
                           "option's numbers with commas",
                           dc_error());
        status = check_frame_input(self, own.paths[0], &found);
    }
    return status;
}

/* picture.png gives picture_0000.png. */
static void name_frame(const char *output, int index, char path[PATH_MAX])
{
    const char *dot = strrchr(output, '.');
    (void)snprintf(path, PATH_MAX, "%.*s_%04d%s", (int)(dot - output), output, index, dot);
}

static dc_status prepare(job *self)
{
    const options *chosen = self->chosen;
    char path[PATH_MAX];
    recipe plan;
    dc_status status = self->leads ? check_output(chosen->output) : DC_OK;
    if (status == DC_OK)
        status = find_snapshots(self);
    for (int index = 0; status == DC_OK && self->leads && index < frames_of(self); index++) {
        name_frame(chosen->output, index, path);
        status = check_output(path);
    }
    const fvr_settings settings = settings_with(chosen, &self->found);
    const intent use = {*chosen->input.columns[AVERAGED] != '\0', chosen->frames > 0};
    if (status == DC_OK)
        status = check_settings(&settings, use, &plan);
    if (status != DC_OK)
        return status;

    /* The box of a file's header starts at 0, so its particles need not be kept. */
    if (plan.lacks == BOX_CORNER && chosen->settings.box[X] == 0)
        plan.lacks = NOTHING;
    return open_renderer(&plan, &self->image);
}

static dc_status read_snapshot_number(job *self, int index)
{
    const request own = request_from(self, self->starts[index]);
    const dc_status status = self->snapshots > 1 ? describe_input(&own, &self->found) : DC_OK;
    return agree(status == DC_OK ? take_in(&self->particles, &own, &self->found) : status);
}

/* Without a pivot, an orbit turns about the middle of the view, at the middle depth of its mass. */
static dc_status aim(job *self)
{
    const options *chosen = self->chosen;
    const fvr_settings *given = &chosen->settings;
    recipe *plan = &self->image->plan;
    dc_status status = join_samples(&self->particles.some);
    self->eye = plan->eye;
    memcpy(self->axis, given->has_centre ? given->centre : given->pivot, sizeof self->axis);
    if (status == DC_OK && chosen->frames && !chosen->has_pivot && !given->has_centre) {
        status = find_middle(&self->particles.some, plan, self->axis);
        if (plan->lacks == NOTHING)
            self->axis[X] = (plan->view.low[X] + plan->view.high[X]) / 2;
    }
    if (status == DC_OK)
        status = complete_view(&self->particles.some, chosen->frames ? self->axis : NULL, plan);
    if (chosen->frames)
        plan->eye = swing_camera(&self->eye, 0, self->axis);
    return status == DC_OK ? check_slant(plan) : status;
}

/* A movie's view is chosen from all of its snapshots, none of which is kept. */
static dc_status read_ahead(job *self)
{
    dc_status status = DC_OK;
    self->particles.renderer = self->image;
    if (!self->chosen->frames && self->image->plan.lacks == NOTHING)
        return DC_OK;
    self->particles.mode = self->snapshots > 1 ? SAMPLES : KEEPS;
    for (int index = 0; status == DC_OK && index < self->snapshots; index++)
        status = read_snapshot_number(self, index);
    if (self->snapshots > 1)
        self->particles.mode = DRAWS;
    return status == DC_OK ? agree(aim(self)) : status;
}

static dc_status draw_frame(job *self, int index)
{
    if (self->chosen->frames)
        self->image->plan.eye =
            swing_camera(&self->eye, 360.0 * index / self->chosen->frames, self->axis);
    clear_picture(self->image);
    dc_status status = self->particles.mode == KEEPS ? agree(draw_kept(&self->particles))
                                                     : read_snapshot_number(self, index);
    if (status == DC_OK)
        status = join_pictures(self->image);
    return status == DC_OK ? agree(self->leads ? finish_picture(self->image) : DC_OK) : status;
}

/* Draws every frame, since drawing each twice takes less room than keeping them all. A still
 * picture is left in the renderer. */
static dc_status choose_colours(job *self)
{
    options *chosen = self->chosen;
    const int frames = frames_of(self);
    const bool needs_range = is_png(chosen->output) && !chosen->has_range;
    value_range range = {0};
    for (int index = 0; index < (frames == 0 ? 1 : needs_range ? frames : 0); index++) {
        const dc_status status = draw_frame(self, index);
        if (status != DC_OK)
            return status;
        if (self->leads && needs_range)
            measure_picture(self->image, &range);
        if (self->leads && frames > 0)
            printf("measured   frame %d of %d\n", index + 1, frames);
    }
    if (needs_range)
        fit_scale(range, self->image->plan.has_quantity && !chosen->has_scale, &chosen->scale);
    return DC_OK;
}

static dc_status write_frame(job *self, int index)
{
    const options *chosen = self->chosen;
    const fvr_renderer *image = self->image;
    char path[PATH_MAX];
    name_frame(chosen->output, index, path);
    const dc_status status =
        write_picture(frames_of(self) ? path : chosen->output, image, &chosen->scale);
    if (status != DC_OK)
        return status;
    if (index == 0) {
        print_sources(chosen, &self->found, image);
        print_picture(chosen, image);
        print_colours(chosen);
    }
    if (frames_of(self) == 0) {
        printf("wrote      %s, %d x %d\n", chosen->output, image->plan.view.pixels[X],
               image->plan.view.pixels[Y]);
        return DC_OK;
    }
    printf("wrote      %s, frame %d of %d", path, index + 1, frames_of(self));
    if (image->plan.extent != PROJECT_SLICE)
        printf(", with a mass of %.7g", image->report.picture_mass);
    printf(", in %.1f ms\n", 1e3 * image->report.seconds);
    return DC_OK;
}

dc_status run_job(options *chosen)
{
    job self = {.chosen = chosen, .leads = chosen->input.rank == 0};
    dc_status status = agree(prepare(&self));
    if (status == DC_OK) {
        assert(self.image);
        status = read_ahead(&self);
    }
    if (status == DC_OK)
        status = choose_colours(&self);
    for (int index = 0; status == DC_OK && (index == 0 || index < frames_of(&self)); index++) {
        status = frames_of(&self) ? draw_frame(&self, index) : DC_OK;
        if (status == DC_OK)
            status = agree(self.leads ? write_frame(&self, index) : DC_OK);
    }
    close_intake(&self.particles);
    fvr_close(self.image);
    free(self.starts);
    return status;
}
