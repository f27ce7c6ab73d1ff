#include "storage.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_NESTED = 8 };

static dc_status check_nested(hid_t dataset, const char *path, const char *name, int depth);

/* A dataset that stores nothing stands for a constant, if its writer chose a fill value for it. */
static bool is_constant(hid_t dataset, hid_t properties)
{
    double fill = 0;
    return H5Dget_storage_size(dataset) == 0 &&
           H5Pget_fill_value(properties, H5T_NATIVE_DOUBLE, &fill) >= 0 && fill != 0;
}

static bool is_written(hid_t dataset, hid_t properties, hid_t space)
{
    hsize_t sides[H5S_MAX_RANK], chunk[H5S_MAX_RANK], wanted = 1, stored = 0;
    const int rank = H5Sget_simple_extent_dims(space, sides, NULL);
    if (H5Pget_layout(properties) != H5D_CHUNKED)
        return H5Dget_storage_size(dataset) > 0 || H5Pget_external_count(properties) > 0;
    H5Pget_chunk(properties, rank, chunk);
    for (int d = 0; d < rank; d++)
        wanted *= (sides[d] + chunk[d] - 1) / chunk[d];
    return H5Dget_num_chunks(dataset, space, &stored) >= 0 && stored >= wanted;
}

/* Whether the source has every element that the mapping takes from it. */
static bool is_long_enough(hid_t source, hid_t properties, size_t mapping, hssize_t mapped)
{
    hsize_t sides[H5S_MAX_RANK] = {0}, first[H5S_MAX_RANK], last[H5S_MAX_RANK] = {0};
    const hid_t space = H5Dget_space(source), taken = H5Pget_virtual_srcspace(properties, mapping);
    H5Sget_simple_extent_dims(space, sides, NULL);
    if (H5Sget_select_type(taken) == H5S_SEL_HYPERSLABS)
        H5Sget_select_bounds(taken, first, last);
    const bool has_all = H5Sget_simple_extent_npoints(space) >= mapped && last[0] < sides[0];
    H5Sclose(taken);
    H5Sclose(space);
    return has_all;
}

/* NOLINTNEXTLINE(misc-no-recursion): MOST_NESTED bounds it. */
static dc_status check_source(hid_t properties, size_t mapping, hssize_t mapped, const char *path,
                              int depth)
{
    char file_name[PATH_MAX] = "", name[PATH_MAX] = "", beside[2 * PATH_MAX];
    H5Pget_virtual_filename(properties, mapping, file_name, sizeof file_name - 1);
    H5Pget_virtual_dsetname(properties, mapping, name, sizeof name - 1);
    const char *slash = strrchr(path, '/');
    const char *base = *file_name == '/' ? strrchr(file_name, '/') + 1 : file_name;
    (void)snprintf(beside, sizeof beside, "%.*s%s", slash ? (int)(slash - path) + 1 : 0, path,
                   base);
    const char *found = strcmp(file_name, ".") == 0 ? path
                        : access(beside, F_OK) == 0 ? beside
                                                    : file_name;
    const hid_t file = H5Fopen(found, H5F_ACC_RDONLY, H5P_DEFAULT);
    const hid_t source = H5Dopen2(file, name, H5P_DEFAULT);
    dc_status status = DC_OK;
    if (file < 0)
        status = REFUSE("%s takes its particles from %s, which is missing or damaged; put all the "
                        "snapshot's files in one folder",
                        path, file_name);
    else if (source < 0 || depth == MOST_NESTED ||
             !is_long_enough(source, properties, mapping, mapped))
        status = REFUSE("%s takes its particles from %s in %s, which is absent or too short; copy "
                        "that file again",
                        path, name, found);
    else
        status = check_nested(source, found, name, depth + 1);
    H5Dclose(source);
    H5Fclose(file);
    return status;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static dc_status check_nested(hid_t dataset, const char *path, const char *name, int depth)
{
    const hid_t properties = H5Dget_create_plist(dataset), space = H5Dget_space(dataset);
    hssize_t missing = H5Sget_simple_extent_npoints(space);
    dc_status status = DC_OK;
    size_t count = 0;
    if (H5Pget_layout(properties) == H5D_VIRTUAL)
        H5Pget_virtual_count(properties, &count);
    else if (is_written(dataset, properties, space) || is_constant(dataset, properties))
        missing = 0;
    for (size_t mapping = 0; status == DC_OK && mapping < count; mapping++) {
        const hid_t target = H5Pget_virtual_vspace(properties, mapping);
        const hssize_t mapped = H5Sget_select_npoints(target); /* negative if it has no limit */
        H5Sclose(target);
        missing = mapped < 0 ? 0 : missing - mapped;
        status = mapped > 0 ? check_source(properties, mapping, mapped, path, depth) : DC_OK;
    }
    H5Sclose(space);
    H5Pclose(properties);
    if (status == DC_OK && missing > 0)
        return REFUSE("%s: some of %s was never written, as when a run is stopped or is still "
                      "writing; wait for it, or take an earlier snapshot",
                      path, name);
    return status;
}

dc_status check_storage(hid_t dataset, const char *path, const char *name)
{
    return check_nested(dataset, path, name, 0);
}
