/* Writes a picture as PNG or as NumPy's .npy. */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"

static bool has_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, suffix) == 0;
}

bool is_png(const char *path) { return has_suffix(path, ".png"); }

static dc_status refuse_output(const char *path, int error)
{
    return dc_fail(DC_BAD_ARGUMENTS,
                   "cannot write %s: %s; choose a folder that exists, is yours "
                   "and has room",
                   path, strerror(error));
}

/* The path of name in the folder of path. */
static bool path_beside(const char *path, const char *name, char result[PATH_MAX])
{
    char copy[PATH_MAX];
    errno = ENAMETOOLONG;
    return snprintf(copy, PATH_MAX, "%s", path) < PATH_MAX &&
           snprintf(result, PATH_MAX, "%s/%s", dirname(copy), name) < PATH_MAX;
}

dc_status check_output(const char *path)
{
    char folder[PATH_MAX];
    struct stat existing;
    if (!is_png(path) && !has_suffix(path, ".npy"))
        return dc_fail(DC_BAD_ARGUMENTS, "cannot tell the format of %s; end it in .png or .npy",
                       path);
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode))
        return dc_fail(DC_BAD_ARGUMENTS, "%s exists and is not a plain file; choose another name",
                       path);
    if (!path_beside(path, ".", folder) || access(folder, W_OK) != 0)
        return refuse_output(path, errno);
    return DC_OK;
}

/* Version 1.0: a magic string, the header's length, and the header, padded to 128 bytes in all. */
static bool write_npy(FILE *file, const fvr_renderer *image)
{
    enum { PREFIX = 10, HEADER = 128 - PREFIX };
    const unsigned char prefix[PREFIX] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER, 0};
    const int nx = image->plan.view.pixels[X], ny = image->plan.view.pixels[Y];
    const size_t count = (size_t)nx * (size_t)ny;
    char header[HEADER];
    (void)snprintf(header, sizeof header,
                   "{'descr': '%cf8', 'fortran_order': False, 'shape': (%d, %d), }",
                   __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>', ny, nx);
    return fwrite(prefix, 1, PREFIX, file) == PREFIX &&
           fprintf(file, "%-*s\n", HEADER - 1, header) == HEADER &&
           fwrite(image->picture, sizeof *image->picture, count, file) == count;
}

static bool write_png(FILE *file, const fvr_renderer *image, const colour_scale *scale)
{
    const int nx = image->plan.view.pixels[X], ny = image->plan.view.pixels[Y];
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)nx,
                     .height = (png_uint_32)ny,
                     .format = PNG_FORMAT_RGB_COLORMAP,
                     .colormap_entries = COLOURS};
    uint8_t palette[COLOURS][3], *colours = malloc((size_t)nx * (size_t)ny);
    if (!colours)
        return false;
    make_palette(palette);
    for (size_t k = 0; k < (size_t)nx * (size_t)ny; k++)
        colours[k] = colour_of(image->picture[k], scale);
    /* A negative stride puts the first row at the bottom. */
    bool ok = png_image_write_to_stdio(&png, file, 0, colours, -nx, palette);
    free(colours);
    return ok;
}

/* mkstemp makes a private file; a picture should have the usual permissions. */
static FILE *open_draft(char *name)
{
    mode_t mask = umask(0);
    umask(mask);
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return NULL;
    (void)fchmod(descriptor, 0666 & ~mask);
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        unlink(name);
    }
    return file;
}

dc_status write_picture(const char *path, const fvr_renderer *image, const colour_scale *scale)
{
    char draft[PATH_MAX];
    FILE *file = path_beside(path, ".fvr-XXXXXX", draft) ? open_draft(draft) : NULL;
    if (!file)
        return refuse_output(path, errno);

    bool ok = is_png(path) ? write_png(file, image, scale) : write_npy(file, image);
    ok = fclose(file) == 0 && ok && rename(draft, path) == 0;
    if (ok)
        return DC_OK;
    int error = errno;
    unlink(draft);
    return refuse_output(path, error);
}
