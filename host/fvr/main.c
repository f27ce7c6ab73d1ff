/* fvr: Fourier volume rendering of SPH particles. docs/fvr.md is the manual. */
#include <ctype.h>
#include <omp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "fvr.h"

/* The slot of a variant that cannot run says why, whatever its arguments. */
static dc_status check_variant(int id)
{
    static const char remedy[] = "rebuild with ";
    const fourier_args nothing = {0};
    if (fourier_built(id))
        return DC_OK;
    dc_status status = kernels[id](&nothing);
    const char *message = dc_error(), *found = strstr(message, remedy);
    if (status != DC_NOT_BUILT || !found)
        return status;
    return dc_fail(status, "%.*srun: make %s", (int)(found - message), message,
                   found + strlen(remedy));
}

static dc_status load(const options *chosen, int id, particle_list *list, view *frame)
{
    dc_status status = chosen->wants_demo ? make_galaxy(list) : read_csv(chosen->input, list);
    if (status != DC_OK)
        return status;
    scale_sizes(list,
                chosen->support > 0 ? chosen->support : shape_of_variant(id)->default_support);
    rotate(list, chosen->degrees, chosen->pivot);
    return chosen->has_view ? DC_OK : frame_bulk(list, frame);
}

static void report(const options *chosen, const particle_list *list, const picture *image,
                   double seconds)
{
    const view *frame = &image->frame;
    const double mass = total_mass(list), shown = picture_mass(image);
    printf("variant    %s\n", fourier_name(image->variant));
    printf("device     %s\n", dc_device_name(fourier_where()));
    printf("time       %.1f ms to render, %.1f ms of it in the sum\n", 1e3 * seconds,
           1e3 * image->sum_seconds);
    printf("particles  %zu: %zu outside the frame, %zu on its edge, %zu widened to %d pixels\n",
           list->count, image->culled, image->cut, image->widened, LEAST_SUPPORT);
    printf("mass       %.7g in the picture, %.7g in the particles", shown, mass);
    if (image->culled + image->cut > 0 && mass > 0)
        printf("; the frame crops %.4g (%.3g%%)", fmax(mass - shown, 0),
               100 * fmax(1 - shown / mass, 0));
    printf("\nview       %.9g,%.9g,%.9g,%.9g\n", frame->low[X], frame->high[X], frame->low[Y],
           frame->high[Y]);
    if (image->culled == list->count)
        printf("note       no particle is in this view; leave out --view to find them\n");
    if (is_png(chosen->output))
        printf("colours    %s, from %.4g to %.4g\n", chosen->scale.is_linear ? "linear" : "log",
               chosen->scale.low, chosen->scale.high);
    printf("wrote      %s, %d x %d\n", chosen->output, frame->pixels[X], frame->pixels[Y]);
}

static dc_status run(options *chosen)
{
    const int id = fourier_find(chosen->kernel);
    particle_list list = {0};
    picture image = {.frame = chosen->frame, .variant = id};

    dc_status status = check_variant(id);
    if (status == DC_OK)
        status = check_output(chosen->output);
    if (status == DC_OK) /* starts the device, which is no part of the time to render */
        status = dc_sync(fourier_where());
    if (status == DC_OK)
        status = load(chosen, id, &list, &image.frame);

    const double start = omp_get_wtime();
    if (status == DC_OK)
        status = render(id, &list, &image);
    const double seconds = omp_get_wtime() - start;

    if (status == DC_OK && !chosen->has_range)
        fit_scale(&image, &chosen->scale);
    if (status == DC_OK)
        status = write_picture(chosen->output, &image, &chosen->scale);
    if (status == DC_OK)
        report(chosen, &list, &image, seconds);
    free(list.items);
    free(image.values);
    return status;
}

/* The message may quote a file or an argument, which must not break the line or steer the terminal.
 */
static void print_error(void)
{
    (void)fputs("fvr: ", stderr);
    for (const char *c = dc_error(); *c; c++)
        (void)fputc(iscntrl((unsigned char)*c) ? '?' : *c, stderr);
    (void)fputc('\n', stderr);
}

int main(int argc, char **argv)
{
    options chosen;
    (void)signal(SIGXFSZ, SIG_IGN); /* a size limit then fails the write, which cleans up */
    dc_status status = read_options(argc, argv, &chosen);
    if (status == DC_OK && chosen.wants_help)
        return fputs(usage, stdout) < 0;
    if (status == DC_OK)
        status = run(&chosen);
    if (status != DC_OK)
        print_error();
    return status != DC_OK;
}
