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

/* Follows symbolic links to the file that they name, which need not exist. */
static bool find_target(const char *path, char target[PATH_MAX])
{
    enum { MOST_LINKS = 40 };
    errno = ENAMETOOLONG;
    if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX)
        return false;
    for (int links = 0; links < MOST_LINKS; links++) {
        char next[PATH_MAX] = "";
        if (readlink(target, next, sizeof next - 1) < 0)
            return true;
        if (*next == '/')
            memcpy(target, next, sizeof next);
        else if (!path_beside(target, next, target))
            return false;
    }
    errno = ELOOP;
    return false;
}

dc_status check_output(const char *path)
{
    char target[PATH_MAX], folder[PATH_MAX];
    struct stat existing;
    if (!is_png(path) && !has_suffix(path, ".npy"))
        return dc_fail(DC_BAD_ARGUMENTS, "cannot tell the format of %s; end it in .png or .npy",
                       path);
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode))
        return dc_fail(DC_BAD_ARGUMENTS, "%s exists and is not a plain file; choose another name",
                       path);
    if (!find_target(path, target) || !path_beside(target, ".", folder) ||
        access(folder, W_OK) != 0)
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

/* Each text is what the option of that name would take. */
static void describe_png(png_structp png, png_infop info, const fvr_renderer *image,
                         const colour_scale *scale)
{
    const double *edges = image->report.view;
    char view[128], range[64];
    (void)snprintf(view, sizeof view, "%.15g,%.15g,%.15g,%.15g", edges[0], edges[1], edges[2],
                   edges[3]);
    (void)snprintf(range, sizeof range, "%.15g,%.15g", scale->low, scale->high);
    const char *const pairs[][2] = {{"Software", "fvr " DC_VERSION},
                                    {"view", view},
                                    {"range", range},
                                    {"scale", scale->is_linear ? "linear" : "log"}};
    for (size_t k = 0; k < sizeof pairs / sizeof *pairs; k++)
        png_set_text(png, info,
                     &(png_text){.compression = PNG_TEXT_COMPRESSION_NONE,
                                 .key = (char *)pairs[k][0],
                                 .text = (char *)pairs[k][1]},
                     1);
}

/* libpng's own handler would print. The cause is in errno. */
static void leave_png(png_structp png, const char *message DC_UNUSED) { png_longjmp(png, 1); }

static bool fill_png(png_structp png, png_infop info, const fvr_renderer *image,
                     const colour_scale *scale)
{
    const size_t nx = (size_t)image->plan.view.pixels[X], ny = (size_t)image->plan.view.pixels[Y];
    uint8_t palette[COLOURS][3], row[MOST_PIXELS_ON_A_SIDE];
    if (setjmp(png_jmpbuf(png)))
        return false;
    make_palette(palette);
    png_set_IHDR(png, info, (png_uint_32)nx, (png_uint_32)ny, 8, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, (png_const_colorp)palette, COLOURS);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    describe_png(png, info, image, scale);
    png_write_info(png, info);
    for (size_t y = ny; y-- > 0; png_write_row(png, row))
        for (size_t x = 0; x < nx; x++)
            row[x] = colour_of(image, y * nx + x, scale);
    png_write_end(png, NULL);
    return true;
}

static bool write_png(FILE *file, const fvr_renderer *image, const colour_scale *scale)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, leave_png, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    const bool is_written = info && fill_png(png, info, image, scale);
    png_destroy_write_struct(&png, &info);
    return is_written;
}

/* mkstemp makes a private file. A picture keeps the permissions of the file that it replaces, or
 * else gets the usual ones. */
static FILE *open_draft(char *name, const char *target)
{
    const mode_t mask = umask(0);
    struct stat old;
    umask(mask);
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return NULL;
    (void)fchmod(descriptor, stat(target, &old) == 0 ? old.st_mode & 07777 : 0666 & ~mask);
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        unlink(name);
    }
    return file;
}

dc_status write_picture(const char *path, const fvr_renderer *image, const colour_scale *scale)
{
    char target[PATH_MAX], draft[PATH_MAX];
    FILE *file = find_target(path, target) && path_beside(target, ".fvr-XXXXXX", draft)
                     ? open_draft(draft, target)
                     : NULL;
    if (!file)
        return refuse_output(path, errno);

    bool ok = is_png(path) ? write_png(file, image, scale) : write_npy(file, image);
    ok = fclose(file) == 0 && ok && rename(draft, target) == 0;
    if (ok)
        return DC_OK;
    int error = errno;
    unlink(draft);
    return refuse_output(path, error);
}
