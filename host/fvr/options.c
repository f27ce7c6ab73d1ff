/* The command line. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "fvr.h"

const char usage[] =
    "Usage: fvr INPUT.csv -o OUT.png|OUT.npy [options]\n"
    "Renders the column density of SPH particles, from the columns x, y, z, m and h.\n"
    "\n"
    "  --demo              render a built-in galaxy in place of INPUT\n"
    "  --kernel NAME       sph (the default), wendland, wendland_c4, wendland_c6, quartic,\n"
    "                      quintic or gaussian; add +f64 for double precision\n"
    "  --support K         the kernel's support over h (2; quartic 2.5; quintic, gaussian 3)\n"
    "  --size N | NXxNY    pixels (512)\n"
    "  --view XMIN,XMAX,YMIN,YMAX\n"
    "                      the outer edges, after turning (the bulk of the mass)\n"
    "  --rotate Z,Y,X      degrees about z, then y, then x\n"
    "  --pivot X,Y,Z       the point to turn about (0,0,0)\n"
    "  --scale log|linear  the colour scale of a PNG (log)\n"
    "  --range LOW,HIGH    the values of its darkest and lightest colours\n";

/* Past every character, since only -o and -h have short forms. */
enum { DEMO = 256, KERNEL, SUPPORT, SIZE, VIEW, ROTATE, PIVOT, SCALE, RANGE };

static const struct option long_options[] = {{"output", required_argument, NULL, 'o'},
                                             {"help", no_argument, NULL, 'h'},
                                             {"demo", no_argument, NULL, DEMO},
                                             {"kernel", required_argument, NULL, KERNEL},
                                             {"support", required_argument, NULL, SUPPORT},
                                             {"size", required_argument, NULL, SIZE},
                                             {"view", required_argument, NULL, VIEW},
                                             {"rotate", required_argument, NULL, ROTATE},
                                             {"pivot", required_argument, NULL, PIVOT},
                                             {"scale", required_argument, NULL, SCALE},
                                             {"range", required_argument, NULL, RANGE},
                                             {0}};

/* Exactly count numbers, with commas between them. */
static bool read_numbers(const char *text, int count, double *values)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        values[i] = strtod(text, &end);
        if (end == text || !(fabs(values[i]) <= LARGEST_NUMBER))
            return false;
        text = end + strspn(end, " ");
        if (*text++ != (i + 1 < count ? ',' : '\0'))
            return false;
    }
    return true;
}

static bool read_size(const char *text, int pixels[2])
{
    char *end = NULL;
    long nx = strtol(text, &end, 10), ny = nx;
    if (*end == 'x' || *end == 'X')
        ny = strtol(end + 1, &end, 10);
    if (*end || nx < 1 || ny < 1 || nx > MOST_PIXELS_ON_A_SIDE || ny > MOST_PIXELS_ON_A_SIDE)
        return false;
    pixels[X] = (int)nx;
    pixels[Y] = (int)ny;
    return true;
}

static bool read_view(const char *text, view *frame)
{
    double edges[4];
    if (!read_numbers(text, 4, edges))
        return false;
    frame->low[X] = edges[0];
    frame->high[X] = edges[1];
    frame->low[Y] = edges[2];
    frame->high[Y] = edges[3];
    return edges[1] - edges[0] >= 1 / LARGEST_NUMBER && edges[3] - edges[2] >= 1 / LARGEST_NUMBER;
}

static bool read_range(const char *text, colour_scale *scale)
{
    double ends[2];
    if (!read_numbers(text, 2, ends))
        return false;
    scale->low = ends[0];
    scale->high = ends[1];
    return ends[0] < ends[1];
}

/* NULL if the value is good, or else what it should have been. */
static const char *read_value(int option, const char *text, options *chosen)
{
    switch (option) {
    case 'o':
        chosen->output = text;
        return NULL;
    case KERNEL:
        chosen->kernel = text;
        return *text ? NULL : "a name such as sph or wendland";
    case SUPPORT:
        return read_numbers(text, 1, &chosen->support) && chosen->support > 0 ? NULL
                                                                              : "a number over 0";
    case SIZE:
        return read_size(text, chosen->frame.pixels)
                   ? NULL
                   : "512 or 320x240, with each side from 1 to 16384";
    case VIEW:
        chosen->has_view = true;
        return read_view(text, &chosen->frame)
                   ? NULL
                   : "XMIN,XMAX,YMIN,YMAX, each minimum below its maximum";
    case ROTATE:
        return read_numbers(text, 3, chosen->degrees) ? NULL
                                                      : "three angles in degrees, such as 30,0,60";
    case PIVOT:
        return read_numbers(text, 3, chosen->pivot) ? NULL : "a point, such as 0.5,0.5,0.5";
    case SCALE:
        chosen->scale.is_linear = strcasecmp(text, "linear") == 0;
        return chosen->scale.is_linear || strcasecmp(text, "log") == 0 ? NULL : "log or linear";
    default:
        chosen->has_range = true;
        return read_range(text, &chosen->scale) ? NULL : "LOW,HIGH, with LOW below HIGH";
    }
}

static dc_status check_together(const options *chosen)
{
    const double most_aspect = 100,
                 aspect = pixel_size(&chosen->frame, X) / pixel_size(&chosen->frame, Y);
    if (!chosen->input == !chosen->wants_demo)
        return dc_fail(DC_BAD_ARGUMENTS, "give either an input file or --demo; see fvr --help");
    if (!chosen->output)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "there is no output; add -o picture.png or -o picture.npy");
    if (chosen->has_range && !chosen->scale.is_linear && chosen->scale.low <= 0)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "a log scale cannot reach %g; start --range above 0, or add "
                       "--scale linear",
                       chosen->scale.low);
    if (chosen->has_view && (aspect > most_aspect || aspect < 1 / most_aspect))
        return dc_fail(DC_BAD_ARGUMENTS,
                       "a pixel would be %g times as wide as it is high; give --size "
                       "the shape of --view, to within %g times",
                       aspect, most_aspect);
    return DC_OK;
}

dc_status read_options(int argc, char **argv, options *chosen)
{
    *chosen = (options){.kernel = "sph", .frame.pixels = {512, 512}};
    opterr = 0;
    for (int option, index = 0;
         (option = getopt_long(argc, argv, ":o:h", long_options, &index)) != -1;) {
        const char *expected = NULL;
        if (option == ':')
            return dc_fail(DC_BAD_ARGUMENTS, "%s needs a value; see fvr --help", argv[optind - 1]);
        if (option == '?' && optopt > 0 && optopt < DEMO)
            return dc_fail(DC_BAD_ARGUMENTS, "-%c is not an option; see fvr --help", optopt);
        if (option == '?')
            return dc_fail(DC_BAD_ARGUMENTS, "%s is not an option; see fvr --help",
                           argv[optind - 1]);
        if (option == 'h')
            chosen->wants_help = true;
        else if (option == DEMO)
            chosen->wants_demo = true;
        else if ((expected = read_value(option, optarg, chosen)))
            return dc_fail(DC_BAD_ARGUMENTS, "--%s cannot be \"%s\"; write %s",
                           long_options[index].name, optarg, expected);
    }
    if (chosen->wants_help)
        return DC_OK;
    if (argc - optind > 1 && chosen->output)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "both \"%s\" and \"%s\" look like inputs; give one, and join "
                       "an option's numbers with commas",
                       argv[optind], argv[optind + 1]);
    chosen->input = argv[optind];
    return check_together(chosen);
}
