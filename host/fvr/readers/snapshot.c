/* Particles from the HDF5 snapshots of Gadget, GIZMO and SWIFT. */
#include <stdio.h>
#include <stdlib.h>

#include "parts.h"

enum { ROWS_AT_ONCE = 1 << 16, CACHE_BYTES = 64 << 20, CACHE_SLOTS = 4099 };

/* The three coordinates share a dataset, which goes under X. */
static const int fields[] = {X, MASS, LENGTH};
static const struct {
    const char *names[4], *remedy;
} usual[QUANTITIES] = {[X] = {{"Coordinates"}, "--columns x=NAME"},
                       [MASS] = {{"Masses", "Mass"}, "--columns m=NAME, or give all one --mass"},
                       [LENGTH] = {{"SmoothingLength", "SmoothingLengths", "KernelMaxRadius"},
                                   "--columns h=NAME, or give all one --smoothing"}};

typedef struct {
    char path[PATH_MAX], group[32];
    hid_t file, datasets[QUANTITIES]; /* negative for a constant */
    double constants[QUANTITIES];
    hsize_t rows;
} part;

dc_status describe_snapshot(const request *asked, provenance *found)
{
    snapshot_parts parts;
    char path[PATH_MAX];
    hid_t file = H5I_INVALID_HID;
    if (asked->types == ALL_TYPES || *asked->columns[Y] || *asked->columns[Z])
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s is HDF5, where one dataset has x, y and z, and each type has its own; "
                       "give --type a number, and --columns only x, m or h",
                       asked->paths[0]);
    dc_status status = find_parts(asked, &parts);
    for (int index = parts.count - 1; status == DC_OK && index >= 0; index--) {
        status = open_part(&parts, index, path, &file);
        if (status == DC_OK && index == 0)
            status = read_conventions(file, path, found);
        H5Fclose(file);
    }
    found->format = HDF5;
    found->files = parts.count;
    return status;
}

/* The cache must hold a compressed chunk, or it would be unpacked again for each read. */
static hid_t open_dataset(const part *own, const char *name)
{
    char path[sizeof own->group + LONGEST_NAME + 1];
    const hid_t access = H5Pcreate(H5P_DATASET_ACCESS);
    (void)snprintf(path, sizeof path, "%s/%s", own->group, name);
    H5Pset_chunk_cache(access, CACHE_SLOTS, CACHE_BYTES, 1);
    const hid_t dataset = H5Dopen2(own->file, path, access);
    H5Pclose(access);
    return dataset;
}

static dc_status check_shape(part *own, int q, const char *name)
{
    hsize_t sides[H5S_MAX_RANK] = {0, 1};
    const hid_t space = H5Dget_space(own->datasets[q]);
    const int rank = H5Sget_simple_extent_dims(space, sides, NULL);
    H5Sclose(space);
    if (q == X)
        own->rows = sides[0];
    if (rank < 1 || rank > 2 || sides[0] != own->rows || sides[1] != (q == X ? 3 : 1))
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s: %s/%s does not have %s for each of %llu particles; check the file",
                       own->path, own->group, name, q == X ? "three numbers" : "one number",
                       (unsigned long long)own->rows);
    return check_sources(own->datasets[q], own->path);
}

static dc_status open_field(part *own, const request *asked, int type, int q)
{
    const char *const given[] = {asked->columns[q], NULL};
    const char *const *names = *asked->columns[q] ? given : usual[q].names;
    if ((own->constants[q] = asked->constants[q]) != 0)
        return DC_OK;
    for (const char *const *name = names; *name; name++)
        if ((own->datasets[q] = open_dataset(own, *name)) >= 0)
            return check_shape(own, q, *name);
    if (q == MASS && names != given &&
        (own->constants[q] = number_in(own->file, "Header", "MassTable", type, 0)) != 0)
        return DC_OK;
    return dc_fail(DC_BAD_ARGUMENTS, "%s: %s has no dataset %s%s; name it, as in %s", own->path,
                   own->group, *names, q == MASS && names != given ? ", and MassTable is 0" : "",
                   usual[q].remedy);
}

static dc_status read_rows(const part *own, int q, hsize_t first, hsize_t count, double *values)
{
    if (own->datasets[q] < 0)
        return DC_OK;
    const hsize_t start[] = {first, 0}, sides[] = {count, q == X ? 3 : 1};
    const hid_t from = H5Dget_space(own->datasets[q]);
    const hid_t to = H5Screate_simple(H5Sget_simple_extent_ndims(from), sides, NULL);
    const bool is_read =
        H5Sselect_hyperslab(from, H5S_SELECT_SET, start, NULL, sides, NULL) >= 0 &&
        H5Dread(own->datasets[q], H5T_NATIVE_DOUBLE, to, from, H5P_DEFAULT, values) >= 0;
    H5Sclose(from);
    H5Sclose(to);
    if (!is_read)
        return dc_fail(
            DC_BAD_ARGUMENTS,
            "%s: libhdf5 cannot read %c from %s as numbers; the file is damaged, or needs "
            "a filter from HDF5_PLUGIN_PATH, so check it with h5dump",
            own->path, quantity_letters[q], own->group);
    return DC_OK;
}

static dc_status pass_on(const part *own, hsize_t row, double values[QUANTITIES], int64_t before,
                         sink to)
{
    for (int q = 0; q < QUANTITIES; q++) {
        if (q >= MASS && own->datasets[q] < 0)
            values[q] = own->constants[q];
        const char *fault = fault_of(q, values[q]);
        if (fault)
            return dc_fail(DC_BAD_ARGUMENTS, "%s: in row %llu of %s, counted from 0, %c is %g, %s",
                           own->path, (unsigned long long)row, own->group, quantity_letters[q],
                           values[q], fault);
    }
    return to.take(to.context, before + (int64_t)row, values);
}

static hsize_t start_of_share(hsize_t rows, int rank, int ranks)
{
    return rows / (hsize_t)ranks * (hsize_t)rank +
           rows % (hsize_t)ranks * (hsize_t)rank / (hsize_t)ranks;
}

static dc_status read_share(const part *own, const request *asked, int64_t before, sink to)
{
    const hsize_t end = start_of_share(own->rows, asked->rank + 1, asked->ranks);
    double(*columns)[ROWS_AT_ONCE] = calloc(QUANTITIES, sizeof *columns);
    if (!columns)
        return out_of_memory("the particles");
    dc_status status = DC_OK;
    for (hsize_t first = start_of_share(own->rows, asked->rank, asked->ranks);
         status == DC_OK && first < end; first += ROWS_AT_ONCE) {
        const hsize_t count = end - first < ROWS_AT_ONCE ? end - first : ROWS_AT_ONCE;
        for (size_t f = 0; status == DC_OK && f < sizeof fields / sizeof *fields; f++)
            status = read_rows(own, fields[f], first, count, (double *)(columns + fields[f]));
        for (hsize_t k = 0; status == DC_OK && k < count; k++) {
            const double *position = (const double *)columns + 3 * k;
            double values[] = {position[X], position[Y], position[Z], columns[MASS][k],
                               columns[LENGTH][k]};
            status = pass_on(own, first + k, values, before, to);
        }
    }
    free(columns);
    return status;
}

/* A part with none of the type has no group, or an empty one. */
static dc_status read_part(part *own, const request *asked, int type, int64_t before, sink to)
{
    dc_status status = DC_OK;
    H5G_info_t group = {0};
    (void)snprintf(own->group, sizeof own->group, "PartType%d", type);
    if (H5Gget_info_by_name(own->file, own->group, &group, H5P_DEFAULT) < 0 || group.nlinks == 0)
        return DC_OK;
    for (size_t f = 0; status == DC_OK && f < sizeof fields / sizeof *fields; f++)
        status = open_field(own, asked, type, fields[f]);
    if (status == DC_OK)
        status = read_share(own, asked, before, to);
    for (int q = 0; q < QUANTITIES; q++)
        H5Dclose(own->datasets[q]);
    return status;
}

dc_status read_snapshot(const request *asked, sink to)
{
    const int type = asked->types == ONE_TYPE ? asked->type : 0;
    snapshot_parts parts;
    int64_t count = 0;
    double stated = 0;
    dc_status status = find_parts(asked, &parts);
    for (int index = 0; status == DC_OK && index < parts.count; index++) {
        part own = {.file = H5I_INVALID_HID, .datasets = {-1, -1, -1, -1, -1}};
        status = open_part(&parts, index, own.path, &own.file);
        if (status == DC_OK)
            status = read_part(&own, asked, type, count, to);
        count += (int64_t)own.rows;
        stated = number_in(own.file, "Header", "NumPart_Total", type, 0);
        if (stated < 0x1p32)
            stated += 0x1p32 * number_in(own.file, "Header", "NumPart_Total_HighWord", type, 0);
        H5Fclose(own.file);
    }
    if (status == DC_OK && count == 0)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s has no particles in PartType%d; give a snapshot of Gadget, GIZMO or "
                       "SWIFT that has gas, or choose other particles with --type",
                       parts.given, type);
    if (status == DC_OK && parts.count > 1 && stated > 0 && stated != (double)count)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "the %d files of %s have %lld particles, and NumPart_Total says %.0f; check "
                       "that all are of one snapshot",
                       parts.count, parts.given, (long long)count, stated);
    return status;
}
