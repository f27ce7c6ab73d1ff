/* The command line. */
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

#include "command.h"

static const char usage[] =
    "Usage: fvr INPUT... -o OUT.png|OUT.npy [options]\n"
    "Renders the column density of SPH particles. INPUT has the text columns x, y, z, m and h,\n"
    "or is an HDF5 snapshot of Gadget, GIZMO, AREPO, SWIFT or Phantom; - is standard input.\n"
    "Several snapshots make the frames of a movie, as OUT_0000.png and so on.\n"
    "\n"
    "  --demo              render a built-in galaxy in place of INPUT\n"
    "  --columns x=NAME,h=5,...\n"
    "                      where x, y, z, m or h is, by name or by number from 1\n"
    "  --mass M            one mass for all\n"
    "  --smoothing H       one h for all\n"
    "  --type N|all        which particles (gas)\n"
    "  --kernel NAME       sph (or cubic), wendland (or wendland_c2), wendland_c4,\n"
    "                      wendland_c6, quartic, quintic or gaussian (the file's, or sph)\n"
    "  --support K         the kernel's support over h (the file's, or Phantom's)\n"
    "\n"
    "  --quantity NAME     draw the mass-weighted mean of this column or dataset\n"
    "  --slice Z           draw the density, or the quantity, on this plane, after turning\n"
    "  --depth D | ZMIN,ZMAX\n"
    "                      draw only a slab: this thick about the centre, or between these\n"
    "\n"
    "  --size N | NXxNY    pixels (512)\n"
    "  --centre X,Y,Z      the point to look at and turn about\n"
    "  --width W           the view's width\n"
    "  --view XMIN,XMAX,YMIN,YMAX\n"
    "                      the outer edges, after turning (the bulk of the mass)\n"
    "  --rotate Z,Y,X      degrees about z, then y, then x\n"
    "  --pivot X,Y,Z       the point to turn about (0,0,0)\n"
    "  --orbit N           write N frames of a full turn, as OUT_0000.png and so on\n"
    "  --periodic          wrap around the box\n"
    "  --box L | LX,LY,LZ  its sides (the file's, or the view's)\n"
    "  --scale log|linear  the colour scale of a PNG (log)\n"
    "  --range LOW,HIGH    the values of its darkest and lightest colours\n"
    "\n"
    "  --tolerance T       the relative error allowed (1e-5)\n"
    "  --method direct|gridded|splat\n"
    "                      how to draw (the faster Fourier sum, and splat for small kernels)\n"
    "  --widen N           widen smaller kernels to N pixels\n"
    "\n"
    "  --help, --version\n";

/* Each but --demo and --periodic takes a value, and has what that should be. */
#define OPTIONS(F)                                                         \
    F(demo, NULL)                                                          \
    F(columns, "pairs such as x=posx,h=5, for any of x, y, z, m and h")    \
    F(mass, "a number over 0")                                             \
    F(smoothing, "a number over 0")                                        \
    F(type, "a number from 0 to 63, or all")                               \
    F(kernel, "a name such as sph or wendland")                            \
    F(support, "a number over 0")                                          \
    F(size, "512 or 320x240, with each side from 1 to 16384")              \
    F(view, "XMIN,XMAX,YMIN,YMAX, each minimum below its maximum")         \
    F(rotate, "three angles in degrees, such as 30,0,60")                  \
    F(pivot, "a point, such as 0.5,0.5,0.5")                               \
    F(orbit, "a number of frames from 1 to 10000")                         \
    F(periodic, NULL)                                                      \
    F(box, "one side or all three, each over 0")                           \
    F(scale, "log or linear")                                              \
    F(range, "LOW,HIGH, with LOW below HIGH")                              \
    F(tolerance, "a number between 0 and 1, such as 1e-3")                 \
    F(method, "direct, gridded, splat or auto")                            \
    F(widen, "a number of pixels, such as 5")                              \
    F(quantity, "the name or the number of a column, or a dataset's name") \
    F(slice, "the z of a plane, such as 0")                                \
    F(depth, "a thickness over 0, or ZMIN,ZMAX with ZMIN below ZMAX")      \
    F(centre, "a point, such as 0.5,0.5,0.5")                              \
    F(center, "a point, such as 0.5,0.5,0.5")                              \
    F(width, "a number over 0")

/* Past every character, since only -o and -h have short forms. */
#define AS_CODE(name, expected) option_##name,
enum { LAST_CHARACTER = 255, OPTIONS(AS_CODE) };

#define AS_TEXT(name, expected) expected,
static const char *const expected_values[] = {OPTIONS(AS_TEXT)};

#define AS_OPTION(name, expected) \
    {#name, option_##name != option_demo && option_##name != option_periodic, NULL, option_##name},
static const struct option long_options[] = {
    OPTIONS(AS_OPTION){"output", required_argument, NULL, 'o'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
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

static bool read_positive(const char *text, double *value)
{
    return read_numbers(text, 1, value) && *value > 0;
}

static bool read_count(const char *text, int least, int most, int *count)
{
    double value = 0;
    if (!read_numbers(text, 1, &value) || value < least || value > most || value != floor(value))
        return false;
    *count = (int)value;
    return true;
}

/* The renderer refuses a size that is too large, since it knows what would fit. */
static bool read_size(const char *text, int pixels[2])
{
    char *end = NULL;
    long nx = strtol(text, &end, 10), ny = nx;
    if (*end == 'x' || *end == 'X')
        ny = strtol(end + 1, &end, 10);
    if (*end || nx < 1 || ny < 1 || nx > INT_MAX || ny > INT_MAX)
        return false;
    pixels[X] = (int)nx;
    pixels[Y] = (int)ny;
    return true;
}

static bool read_columns(const char *text, request *input)
{
    do {
        text += strspn(text, " ");
        const size_t key = strcspn(text, " =,");
        const char *name = text + key + strspn(text + key, " ");
        int q = 0;
        while (q < AVERAGED && (key != 1 || strncasecmp(text, quantity_names[q], 1) != 0))
            q++;
        if (q == AVERAGED || *name++ != '=')
            return false;
        name += strspn(name, " ");
        size_t length = strcspn(name, ",");
        text = name + length;
        while (length > 0 && name[length - 1] == ' ')
            length--;
        if (length <= strspn(name, "0") || length > LONGEST_NAME)
            return false;
        (void)snprintf(input->columns[q], sizeof input->columns[q], "%.*s", (int)length, name);
    } while (*text++);
    return true;
}

static bool read_box(const char *text, double box[3])
{
    if (read_numbers(text, 1, box))
        box[Y] = box[Z] = box[X];
    else if (!read_numbers(text, 3, box))
        return false;
    return box[X] > 0 && box[Y] > 0 && box[Z] > 0;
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

static bool is(const char *text, const char *word) { return strcasecmp(text, word) == 0; }

static bool read_method(const char *text, fvr_method *method)
{
    static const char *const names[] = {[FVR_AUTO] = "auto",
                                        [FVR_DIRECT] = "direct",
                                        [FVR_GRIDDED] = "gridded",
                                        [FVR_SPLAT] = "splat"};
    for (*method = FVR_AUTO; *method <= FVR_SPLAT; ++*method)
        if (is(text, names[*method]))
            return true;
    return false;
}

static bool read_depth(const char *text, options *chosen)
{
    double *ends = chosen->settings.depth;
    if (read_positive(text, &chosen->thickness))
        return true;
    chosen->thickness = 0;
    return read_numbers(text, 2, ends) && ends[0] < ends[1];
}

static bool read_option(int option, const char *text, options *chosen)
{
    fvr_settings *settings = &chosen->settings;
    request *input = &chosen->input;
    const double *edges = settings->view;
    switch (option) {
    case 'h':
        return (chosen->reply = usage);
    case 'v':
        return (chosen->reply = "fvr " DC_VERSION "\n");
    case 'o':
        chosen->output = text;
        return true;
    case option_demo:
        return chosen->wants_demo = true;
    case option_columns:
        return read_columns(text, input);
    case option_mass:
        return read_positive(text, &input->constants[MASS]);
    case option_smoothing:
        return read_positive(text, &input->constants[LENGTH]);
    case option_type:
        input->types = is(text, "all") ? ALL_TYPES : ONE_TYPE;
        return input->types == ALL_TYPES || read_count(text, 0, 63, &input->type);
    case option_kernel:
        return *(settings->kernel = text);
    case option_support:
        return read_positive(text, &settings->support);
    case option_size:
        return read_size(text, settings->size);
    case option_view:
        return read_numbers(text, 4, settings->view) && edges[0] < edges[1] && edges[2] < edges[3];
    case option_rotate:
        return read_numbers(text, 3, settings->rotate);
    case option_pivot:
        return chosen->has_pivot = read_numbers(text, 3, settings->pivot);
    case option_orbit:
        return read_count(text, 1, MOST_FRAMES, &chosen->frames);
    case option_periodic:
        return settings->periodic = true;
    case option_box:
        return read_box(text, settings->box);
    case option_scale:
        chosen->has_scale = true;
        return (chosen->scale.is_linear = is(text, "linear")) || is(text, "log");
    case option_range:
        return chosen->has_range = read_range(text, &chosen->scale);
    case option_tolerance:
        return read_positive(text, &settings->tolerance) && settings->tolerance < 1;
    case option_widen:
        return read_numbers(text, 1, &settings->widen) && settings->widen >= 0;
    case option_quantity:
        return strlen(text) > strspn(text, "0") &&
               snprintf(input->columns[AVERAGED], LONGEST_NAME + 1, "%s", text) <= LONGEST_NAME;
    case option_slice:
        return settings->has_slice = read_numbers(text, 1, &settings->slice);
    case option_depth:
        return read_depth(text, chosen);
    case option_centre:
    case option_center:
        return settings->has_centre = read_numbers(text, 3, settings->centre);
    case option_width:
        return read_positive(text, &settings->width);
    default:
        return read_method(text, &settings->method);
    }
}

static dc_status check_together(const options *chosen)
{
    if ((chosen->input.path_count > 0) == chosen->wants_demo)
        return dc_fail(DC_BAD_ARGUMENTS, "give either an input file or --demo; see fvr --help");
    if (!chosen->output)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "there is no output; add -o picture.png or -o picture.npy");
    if (chosen->has_range && !chosen->scale.is_linear && chosen->scale.low <= 0)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "a log scale cannot reach %g; start --range above 0, or add "
                       "--scale linear",
                       chosen->scale.low);
    if (chosen->frames && chosen->settings.periodic && !chosen->settings.has_centre &&
        !chosen->has_pivot)
        return REFUSE("a periodic box does not repeat across a slanted view; give a --centre, or "
                      "leave out --orbit or --periodic");
    if (chosen->settings.box[X] > 0 && !chosen->settings.periodic)
        return dc_fail(DC_BAD_ARGUMENTS, "--box does nothing alone; add --periodic");
    return DC_OK;
}

/* Fills in what follows from several options. */
static void combine(options *chosen)
{
    fvr_settings *settings = &chosen->settings;
    if (chosen->has_pivot && settings->width > 0 && are_zero(settings->pivot, 3))
        settings->has_centre = true;
    const double middle = settings->has_centre ? settings->centre[Z] : settings->pivot[Z];
    for (int end = 0; end < 2 && chosen->thickness > 0; end++)
        settings->depth[end] = middle + (end - 0.5) * chosen->thickness;
    chosen->input.needs_z = chosen->frames || settings->has_slice ||
                            !are_zero(settings->depth, 2) || !are_zero(settings->rotate + 1, 2);
}

dc_status read_options(int argc, char **argv, options *chosen)
{
    *chosen = (options){0};
    opterr = 0;
    for (int option, index = -1;
         (option = getopt_long(argc, argv, ":o:h", long_options, &index)) != -1; index = -1) {
        if (option == ':')
            return dc_fail(DC_BAD_ARGUMENTS, "%s needs a value; see fvr --help", argv[optind - 1]);
        if (option == '?' && optopt > 0 && optopt <= LAST_CHARACTER)
            return dc_fail(DC_BAD_ARGUMENTS, "-%c is not an option; see fvr --help", optopt);
        if (option == '?')
            return dc_fail(DC_BAD_ARGUMENTS, "%s is not an option; see fvr --help",
                           argv[optind - 1]);

        /* A new option could make an abbreviation ambiguous, and so break a script. */
        const char *word = argv[optind - 1 - (optarg == argv[optind - 1])];
        if (index >= 0 && strcspn(word + 2, "=") != strlen(long_options[index].name))
            return dc_fail(DC_BAD_ARGUMENTS, "%s is not an option; write --%s in full", word,
                           long_options[index].name);
        if (!read_option(option, optarg, chosen) && option > LAST_CHARACTER)
            return dc_fail(DC_BAD_ARGUMENTS, "--%s cannot be \"%s\"; write %s",
                           long_options[index].name, optarg, expected_values[index]);
    }
    chosen->input.paths = argv + optind;
    chosen->input.path_count = argc - optind;
    combine(chosen);
    return chosen->reply ? DC_OK : check_together(chosen);
}
