/* What fvr says of its work. */
#include <inttypes.h>

#include "command.h"

static void print_input(const options *chosen, const provenance *found)
{
    static const char *const formats[] = {
        [BUILT_IN] = "the built-in galaxy", [TEXT] = "text columns", [HDF5] = "HDF5"};
    printf("input      %s", formats[found->format]);
    for (int q = 0, said = 0; found->format == TEXT && q < AVERAGED; q++)
        if (found->columns[q] >= 0)
            printf("%c%s=%d", said++ ? ',' : ' ', quantity_names[q], found->columns[q] + 1);
    if (found->format == TEXT && found->columns[Z] < 0)
        printf("; there is no z, so it is taken to be 0");
    if (found->format == HDF5)
        printf(", %s, in %d file%s", found->group, found->files, found->files == 1 ? "" : "s");
    if (found->other_types > 0)
        printf("; %" PRId64 " of other types are left out%s", found->other_types,
               found->format == TEXT ? ", unless --type all" : "");
    if (chosen->input.ranks > 1)
        printf(", shared among %d ranks", chosen->input.ranks);
    putchar('\n');
}

void print_sources(const options *chosen, const provenance *found, const fvr_renderer *image)
{
    const recipe *plan = &image->plan;
    const char *variant = fourier_name(plan->id);
    print_input(chosen, found);
    printf("kernel     %.*s, %s\n", (int)strcspn(variant, "+"), variant,
           chosen->settings.kernel     ? "as asked"
           : found->kernel             ? "from the file"
           : found->has_unknown_kernel ? "assumed in place of the file's own, which fvr lacks"
                                       : "assumed");
    printf("support    %.7g h, ", plan->support);
    if (chosen->settings.support > 0 || !found->convention)
        puts(chosen->settings.support > 0 ? "as asked" : "from the file");
    else
        printf("assumed to be %s\n", found->convention);
    printf("device     %s\n", dc_device_name(plan->on));
    if (found->is_from_splash && chosen->settings.support == 1)
        puts("note       SPLASH has halved Gadget's h already; leave out --support");
    if (found->rows < found->rows_stated)
        printf("note       the file has %" PRId64 " rows, and its header counts %" PRId64
               "; the rest are missing from the picture\n",
               found->rows, found->rows_stated);
}

static void print_method(const char *name, int64_t count, const char *variant, double tolerance)
{
    if (count == 0)
        return;
    printf("method     %s for %" PRId64 " particle%s", name, count, count == 1 ? "" : "s");
    if (tolerance > 0)
        printf(", within %g", tolerance);
    printf("%s%s\n", variant ? ", by " : "", variant ? variant : "");
}

static void print_mass(const fvr_report *report, bool is_periodic)
{
    printf("mass       %.7g in the picture, %.7g in the particles", report->picture_mass,
           report->mass);
    if (!is_periodic && report->outside + report->on_edge > 0 && report->mass > 0)
        printf("; the frame crops %.4g (%.3g%%)", fmax(report->mass - report->picture_mass, 0),
               100 * fmax(1 - report->picture_mass / report->mass, 0));
    putchar('\n');
}

static void print_view(const recipe *plan, const double edges[4])
{
    printf("view       %.15g,%.15g,%.15g,%.15g", edges[0], edges[1], edges[2], edges[3]);
    if (plan->periods[X] > 0)
        printf(", periodic in %.9g x %.9g", plan->periods[X], plan->periods[Y]);
    if (plan->slanted_box[X] > 0)
        printf(plan->is_endless ? ", of the images nearest the pivot" : ", periodic");
    if (plan->extent == PROJECT_SLICE)
        printf(", on the plane z = %.9g", plan->depth[0]);
    if (plan->extent == PROJECT_SLAB)
        printf(", from z = %.9g to %.9g", plan->depth[0], plan->depth[1]);
    putchar('\n');
}

static const char *remedy_for_empty_view(const options *chosen, const recipe *plan)
{
    const fvr_settings *given = &chosen->settings;
    if (!are_zero(given->rotate, 3) && !chosen->has_pivot && !given->has_centre)
        return "--rotate turns them about 0,0,0, so give the object's position as --pivot, or "
               "frame it with --centre and --width";
    if (plan->extent != PROJECT_COLUMN)
        return "check --slice or --depth, whose z is after the rotation";
    return given->has_centre ? "check --centre, or leave it out to find them"
                             : "leave out --view to find them";
}

void print_picture(const options *chosen, const fvr_renderer *image)
{
    const recipe *plan = &image->plan;
    const fvr_report report = image->report;
    print_method("gridded", report.gridded, image->gridded_variant, plan->tolerance);
    print_method("direct", report.direct, image->direct_variant, 0);
    print_method("splat", report.splatted, NULL, 0);
    printf("time       %.1f ms to render\n", 1e3 * report.seconds);
    printf("particles  %" PRId64 ": %" PRId64 " outside the frame, %" PRId64
           " on its edge, %" PRId64 " widened",
           report.particles, report.outside, report.on_edge, report.widened);
    if (plan->widen > 0)
        printf(" to %g pixels", plan->widen);
    printf(", %" PRId64 " skipped for h <= 0\n", report.skipped);
    if (plan->extent != PROJECT_SLICE)
        print_mass(&report, plan->periods[X] > 0 || plan->slanted_box[X] > 0);
    print_view(plan, report.view);
    if (report.skipped == report.particles)
        puts("note       no particle has an h over 0; give all one with --smoothing");
    else if (report.skipped + report.outside == report.particles && report.picture_mass == 0)
        printf("note       no particle is in this view; %s\n", remedy_for_empty_view(chosen, plan));
}

void print_colours(const options *chosen)
{
    if (is_png(chosen->output))
        printf("colours    %s, from %.4g to %.4g\n", chosen->scale.is_linear ? "linear" : "log",
               chosen->scale.low, chosen->scale.high);
}
