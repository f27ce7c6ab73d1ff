/* Particles from the HDF5 snapshots of Gadget, GIZMO, AREPO, SWIFT and Phantom. */
#include <stdio.h>
#include <stdlib.h>

#include "fields.h"

enum { ROWS_AT_ONCE = 1 << 16, MOST_TYPES = 64 };

typedef double column[ROWS_AT_ONCE];

static uint64_t types_in(const particle_group *part)
{
    particle_group other = *part;
    uint64_t types = 0;
    for (int type = 0; type < MOST_TYPES && !part->is_phantom; type++)
        types |= (uint64_t)name_group(&other, &(request){.types = ONE_TYPE, .type = type}) << type;
    return types;
}

dc_status describe_snapshot(const request *asked, provenance *found)
{
    snapshot_parts parts = {0};
    length_source lengths = LENGTHS;
    if (asked->types == ALL_TYPES || *asked->columns[Y] || *asked->columns[Z])
        return REFUSE("%s is HDF5, where one dataset has x, y and z, and each type has its own; "
                      "give --type a number, and --columns only x, m or h",
                      asked->paths[0]);
    dc_status status = find_parts(asked, &parts);
    for (int index = parts.count - 1; status == DC_OK && index >= 0; index--) {
        particle_group part = {.file = H5I_INVALID_HID};
        status = open_part(&parts, index, part.path, &part.file);
        if (status == DC_OK && name_group(&part, asked))
            lengths = find_lengths(&part, asked);
        if (status == DC_OK && index == 0)
            status = read_conventions(part.file, part.path, found);
        found->types |= types_in(&part);
        memcpy(found->group, part.group, sizeof found->group);
        H5Fclose(part.file);
    }
    found->format = HDF5;
    found->files = parts.count;
    found->paths = parts.paths;
    found->lacks_lengths = lengths == NO_LENGTHS;
    if (lengths > LENGTHS) {
        found->support = 2;
        found->convention = lengths == VOLUMES ? "SPLASH's, with h = Volume^(1/3)"
                                               : "SPLASH's, with h = (mass / density)^(1/3)";
    }
    return status;
}

/* before is the number of particles in the earlier files. */
static dc_status pass_on(const particle_group *part, hsize_t row, double values[QUANTITIES],
                         int64_t before, sink to)
{
    if (part->lengths == DENSITIES && values[LENGTH] != 0)
        values[LENGTH] = values[MASS] / values[LENGTH];
    if (part->lengths > LENGTHS)
        values[LENGTH] = cbrt(values[LENGTH]);
    for (int q = 0; q < QUANTITIES; q++) {
        const char *fault = fault_of(q, values[q]);
        if (fault)
            return REFUSE("%s: in row %llu of %s, counted from 0, %s is %g, %s", part->path,
                          (unsigned long long)row, part->group, quantity_names[q], values[q],
                          fault);
    }
    return to.take(to.context, before + (int64_t)row, values);
}

static hsize_t start_of_share(hsize_t rows, int rank, int ranks)
{
    return rows / (hsize_t)ranks * (hsize_t)rank +
           rows % (hsize_t)ranks * (hsize_t)rank / (hsize_t)ranks;
}

static hsize_t rows_from(hsize_t first, hsize_t end)
{
    return end - first < ROWS_AT_ONCE ? end - first : ROWS_AT_ONCE;
}

static dc_status read_share(const particle_group *part, const request *asked, provenance *found,
                            column *columns, sink to)
{
    const hsize_t end = start_of_share(part->rows, asked->rank + 1, asked->ranks);
    dc_status status = DC_OK;
    for (hsize_t first = start_of_share(part->rows, asked->rank, asked->ranks);
         status == DC_OK && first < end; first += ROWS_AT_ONCE) {
        const hsize_t count = rows_from(first, end);
        for (int field = X; status == DC_OK && field < FIELDS; field = field ? field + 1 : MASS)
            status = read_field(part, field, first, count, (double *)(columns + field));
        for (hsize_t k = 0; status == DC_OK && k < count; k++) {
            const double *position = (const double *)columns + 3 * k;
            double values[] = {position[X],      position[Y],        position[Z],
                               columns[MASS][k], columns[LENGTH][k], columns[AVERAGED][k]};
            if (part->datasets[ITYPE] >= 0 && columns[ITYPE][k] != part->type)
                found->other_types++;
            else
                status = pass_on(part, first + k, values, found->rows, to);
        }
    }
    return status;
}

/* GIZMO's header does not give the number of dimensions, but a run in two has one z. */
static dc_status refuse_flat_run(const particle_group *part, double *positions)
{
    double z = 0;
    for (hsize_t first = 0; first < part->rows; first += ROWS_AT_ONCE) {
        const hsize_t count = rows_from(first, part->rows);
        const dc_status status = read_field(part, X, first, count, positions);
        z = first == 0 ? positions[Z] : z;
        for (hsize_t k = 0; k < count; k++)
            if (status != DC_OK || positions[3 * k + Z] != z)
                return status;
    }
    return REFUSE("%s is from GIZMO and every z is %g, so it is a run in 2 dimensions or 1, which "
                  "has no column density; give one in 3",
                  part->path, z);
}

static dc_status read_part(particle_group *part, const request *asked, provenance *found, sink to)
{
    const bool has_group = name_group(part, asked);
    const double stated = number_in(part->file, "Header", "NumPart_ThisFile", part->type, 0);
    column *columns = calloc(FIELDS, sizeof *columns);
    dc_status status = !columns    ? out_of_memory("the particles")
                       : has_group ? open_fields(part, asked)
                                   : DC_OK;
    if (status == DC_OK && (double)part->rows < stated)
        status = REFUSE("%s has %llu particles in %s, and NumPart_ThisFile says %.0f; copy the "
                        "file again, or correct its header",
                        part->path, (unsigned long long)part->rows, part->group, stated);
    if (status == DC_OK && part->rows > 1 && is_from_gizmo(part->file))
        status = refuse_flat_run(part, (double *)columns);
    if (status == DC_OK)
        status = read_share(part, asked, found, columns, to);
    found->rows += (int64_t)part->rows;
    close_fields(part);
    free(columns);
    return status;
}

static dc_status refuse_type(const char *path, const provenance *found, int type)
{
    char list[MOST_TYPES * sizeof ", PartType63"] = "";
    if (found->rows > 0)
        return REFUSE("%s has no particles whose itype is %d; choose another with --type", path,
                      type);
    for (int other = 0; other < MOST_TYPES; other++)
        if (found->types >> other & 1 && other != type)
            (void)snprintf(list + strlen(list), sizeof list - strlen(list), "%sPartType%d",
                           *list ? ", " : "", other);
    if (!*list)
        return REFUSE("%s has no particles in %s, nor of another type; give a snapshot of Gadget, "
                      "GIZMO, AREPO, SWIFT or Phantom",
                      path, found->group);
    return REFUSE("%s has no particles in %s, only in %s; choose with --type %ld", path,
                  found->group, list, strtol(list + strlen("PartType"), NULL, 10));
}

dc_status read_snapshot(const request *asked, provenance *found, sink to)
{
    snapshot_parts parts;
    double stated = 0;
    int type = 0;
    dc_status status = find_parts(asked, &parts);
    for (int index = 0; status == DC_OK && index < parts.count; index++) {
        particle_group part = {.file = H5I_INVALID_HID};
        status = open_part(&parts, index, part.path, &part.file);
        if (status == DC_OK)
            status = read_part(&part, asked, found, to);
        type = part.type;
        stated = number_in(part.file, "Header", "NumPart_Total", type, 0);
        if (stated < 0x1p32)
            stated += 0x1p32 * number_in(part.file, "Header", "NumPart_Total_HighWord", type, 0);
        H5Fclose(part.file);
    }
    if (status != DC_OK)
        return status;
    if (parts.count > 1 && stated > 0 && stated != (double)found->rows)
        return REFUSE("the %d files of %s have %lld particles, and NumPart_Total says %.0f; check "
                      "that all are of one snapshot",
                      parts.count, parts.given, (long long)found->rows, stated);
    if ((double)found->rows < stated)
        return REFUSE("%s has %lld particles in %s, and NumPart_Total says %.0f; copy the file "
                      "again, or correct its header",
                      parts.given, (long long)found->rows, found->group, stated);
    return found->rows == found->other_types ? refuse_type(parts.given, found, type) : DC_OK;
}
