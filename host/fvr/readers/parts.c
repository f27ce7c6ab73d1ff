#include "parts.h"

#include <ctype.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PARTS = 1 << 20 };

/* The length of NAME, in NAME.3.hdf5 or NAME.hdf5; and where the extension starts. */
static int stem_of(const char *path, const char **extension)
{
    const char *dot = strrchr(path, '.');
    *extension = dot && !strchr(dot, '/') ? dot : path + strlen(path);
    const char *digits = *extension;
    while (digits > path && isdigit((unsigned char)digits[-1]))
        digits--;
    const bool is_numbered = digits < *extension && digits > path && digits[-1] == '.';
    return (int)((is_numbered ? digits - 1 : *extension) - path);
}

/* A snapshot in several files may be called by its stem. */
static void resolve(const char *path, char found[PATH_MAX])
{
    const char *extension = NULL;
    const int stem = stem_of(path, &extension);
    (void)snprintf(found, PATH_MAX, "%s.0.hdf5", path);
    if (access(found, F_OK) != 0 && path + stem == extension)
        (void)snprintf(found, PATH_MAX, "%.*s.0%s", stem, path, extension);
    if (access(path, F_OK) == 0 || access(found, F_OK) != 0)
        (void)snprintf(found, PATH_MAX, "%s", path);
}

/* Only a plain file is looked into, since a pipe could not be read again. */
bool is_snapshot(const char *path)
{
    char found[PATH_MAX];
    struct stat file;
    resolve(path, found);
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    return strcmp(path, "-") != 0 && stat(found, &file) == 0 && S_ISREG(file.st_mode) &&
           H5Fis_hdf5(found) > 0;
}

dc_status open_part(const snapshot_parts *parts, int index, char path[PATH_MAX], hid_t *file)
{
    const char *extension = NULL;
    const int stem = stem_of(parts->given, &extension);
    if (parts->count > 1)
        (void)snprintf(path, PATH_MAX, "%.*s.%d%s", stem, parts->given, index, extension);
    else
        memcpy(path, parts->given, PATH_MAX);
    if (access(path, F_OK) != 0)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s is missing; the snapshot has %d files, so put them all in one folder",
                       path, parts->count);
    *file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
    if (*file < 0)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "libhdf5 cannot open %s, which may be cut short, unreadable or still being "
                       "written; check it with h5ls, and copy it again",
                       path);
    return DC_OK;
}

dc_status find_parts(const request *asked, snapshot_parts *parts)
{
    char path[PATH_MAX];
    const char *extension = NULL, *other_extension = NULL;
    hid_t file = H5I_INVALID_HID;
    resolve(asked->paths[0], parts->given);
    parts->count = 1;
    const dc_status status = open_part(parts, 0, path, &file);
    if (status != DC_OK)
        return status;
    const bool is_virtual = number_in(file, "Header", "Virtual", 0, 0) != 0;
    const double count = is_virtual ? 1 : number_in(file, "Header", "NumFilesPerSnapshot", 0, 1);
    H5Fclose(file);

    const int stem = stem_of(parts->given, &extension);
    if (count > MOST_PARTS || (count > 1 && parts->given + stem == extension))
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s says that it is one of %.0f files; name them NAME.0.hdf5, NAME.1.hdf5 "
                       "and so on, or correct its NumFilesPerSnapshot",
                       path, count);
    parts->count = count > 1 ? (int)count : 1;

    /* A shell's pattern may have listed the other parts too. */
    parts->paths = 1;
    while (parts->paths < asked->path_count && (parts->count > 1 || is_virtual) &&
           stem_of(asked->paths[parts->paths], &other_extension) == stem &&
           strncmp(asked->paths[parts->paths], path, (size_t)stem) == 0)
        parts->paths++;
    return DC_OK;
}
