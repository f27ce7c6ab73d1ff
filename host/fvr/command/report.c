/* What fvr says of its work. */
#include <inttypes.h>

#include "command.h"

static void print_input(const options *chosen, const provenance *found)
{
    static const char *const formats[] = {
        [BUILT_IN] = "the built-in galaxy", [TEXT] = "text columns", [HDF5] = "HDF5"};
    printf("input      %s", formats[found->format]);
    for (int q = 0, said = 0; found->format == TEXT && q < QUANTITIES; q++)
        if (found->columns[q] >= 0)
            printf("%c%c=%d", said++ ? ',' : ' ', quantity_letters[q], found->columns[q] + 1);
    if (found->format == HDF5)
        printf(", PartType%d, in %d file%s", chosen->input.type, found->files,
               found->files == 1 ? "" : "s");
    if (found->other_types > 0)
        printf("; %" PRId64 " of other types are left out, unless --type all", found->other_types);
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

void print_picture(const fvr_renderer *image)
{
    const recipe *plan = &image->plan;
    fvr_report report;
    (void)fvr_read(image, NULL, &report);
    print_method("gridded", report.gridded, image->gridded_variant, plan->tolerance);
    print_method("direct", report.direct, image->direct_variant, 0);
    printf("time       %.1f ms to render\n", 1e3 * report.seconds);
    printf("particles  %" PRId64 ": %" PRId64 " outside the frame, %" PRId64
           " on its edge, %" PRId64 " widened to %d pixels, %" PRId64 " skipped for h <= 0\n",
           report.particles, report.outside, report.on_edge, report.widened, LEAST_SUPPORT,
           report.skipped);
    print_mass(&report, plan->box[X] > 0);
    printf("view       %.15g,%.15g,%.15g,%.15g", report.view[0], report.view[1], report.view[2],
           report.view[3]);
    if (plan->box[X] > 0)
        printf(", periodic in %.9g x %.9g", plan->box[X], plan->box[Y]);
    putchar('\n');
    if (report.skipped == report.particles)
        puts("note       no particle has an h over 0; give all one with --smoothing");
    else if (report.skipped + report.outside == report.particles)
        puts("note       no particle is in this view; leave out --view to find them");
}

void print_colours(const options *chosen)
{
    if (is_png(chosen->output))
        printf("colours    %s, from %.4g to %.4g\n", chosen->scale.is_linear ? "linear" : "log",
               chosen->scale.low, chosen->scale.high);
}
