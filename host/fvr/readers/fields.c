#include "fields.h"

#include <stdio.h>
#include <stdlib.h>

#include "storage.h"

enum { CACHE_BYTES = 64 << 20, CACHE_SLOTS = 4099, PATH_SIZE = 32 + LONGEST_NAME + 2 };

static const struct {
    const char *names[5], *remedy;
} usual[FIELDS] = {[X] = {{"Coordinates", "xyz"}, "--columns x=NAME"},
                   [MASS] = {{"Masses", "Mass"}, "--columns m=NAME, or give all one --mass"},
                   [LENGTH] = {{"SmoothingLength", "SmoothingLengths", "KernelMaxRadius", "h"},
                               "--columns h=NAME, or give all one --smoothing, or let "
                               "diecast.read find it from the neighbours"},
                   [ITYPE] = {{"itype"}, ""}};
static const char *const volume_names[] = {"Volume", NULL};
static const char *const density_names[] = {"Density", "Densities", NULL};

bool name_group(particle_group *self, const request *asked)
{
    H5G_info_t info = {0};
    self->is_phantom = is_from_phantom(self->file);
    self->type = asked->types == ONE_TYPE ? asked->type : self->is_phantom;
    (void)snprintf(self->group, sizeof self->group, self->is_phantom ? "particles" : "PartType%d",
                   self->type);
    for (int field = 0; field < FIELDS; field++)
        self->datasets[field] = H5I_INVALID_HID;
    return H5Gget_info_by_name(self->file, self->group, &info, H5P_DEFAULT) >= 0 && info.nlinks > 0;
}

/* Returns the first of the names that the group has, or NULL. */
static const char *first_present(const particle_group *self, const char *const *names)
{
    char path[PATH_SIZE];
    for (; *names; names++) {
        (void)snprintf(path, sizeof path, "%s/%s", self->group, *names);
        if (H5Lexists(self->file, path, H5P_DEFAULT) > 0)
            break;
    }
    return *names;
}

length_source find_lengths(const particle_group *self, const request *asked)
{
    if (asked->constants[LENGTH] != 0 || *asked->columns[LENGTH] ||
        first_present(self, usual[LENGTH].names))
        return LENGTHS;
    return first_present(self, volume_names)    ? VOLUMES
           : first_present(self, density_names) ? DENSITIES
                                                : NO_LENGTHS;
}

/* Cuts the index from a name such as Velocities[2]. Returns it, or -1 if there is none. */
static int cut_component(char *name)
{
    char *open = strrchr(name, '['), *end = NULL;
    const long index = open ? strtol(open + 1, &end, 10) : -1;
    if (index < 0 || index > INT_MAX || end == open + 1 || strcmp(end, "]") != 0)
        return -1;
    *open = '\0';
    return (int)index;
}

static dc_status check_shape(particle_group *self, int field, const char *path)
{
    hsize_t sides[H5S_MAX_RANK] = {0, 1};
    const hid_t space = H5Dget_space(self->datasets[field]);
    const int rank = H5Sget_simple_extent_dims(space, sides, NULL);
    H5Sclose(space);
    if (field == X)
        self->rows = sides[0];
    if (field == AVERAGED && rank == 2 &&
        (self->component < 0 ? sides[1] > 1 : (hsize_t)self->component >= sides[1]))
        return REFUSE("%s: %s has %llu numbers for each particle; choose one, counted from 0, as "
                      "in --quantity '%s[0]'",
                      self->path, path, (unsigned long long)sides[1], strchr(path, '/') + 1);
    if (rank < 1 || rank > 2 || sides[0] != self->rows ||
        (field == AVERAGED ? self->component >= (int)sides[1] : sides[1] != (field == X ? 3 : 1)))
        return REFUSE("%s: %s does not have %s for each of %llu particles; check the file",
                      self->path, path, field == X ? "three numbers" : "one number",
                      (unsigned long long)self->rows);
    return DC_OK;
}

/* The cache must hold a compressed chunk, or it would be unpacked again for each read. */
static dc_status open_dataset(particle_group *self, int field, const char *name)
{
    char path[PATH_SIZE];
    const hid_t access = H5Pcreate(H5P_DATASET_ACCESS);
    (void)snprintf(path, sizeof path, "%s/%s", self->group, name);
    H5Pset_chunk_cache(access, CACHE_SLOTS, CACHE_BYTES, 1);
    self->datasets[field] = H5Dopen2(self->file, path, access);
    H5Pclose(access);
    const dc_status status = check_shape(self, field, path);
    return status == DC_OK ? check_storage(self->datasets[field], self->path, path) : status;
}

static dc_status refuse_quantity(const particle_group *self, const char *name)
{
    char list[1500] = "", other[LONGEST_NAME + 1];
    for (hsize_t k = 0; strlen(list) + sizeof other + 2 < sizeof list &&
                        H5Lget_name_by_idx(self->file, self->group, H5_INDEX_NAME, H5_ITER_INC, k,
                                           other, sizeof other, H5P_DEFAULT) > 0;
         k++)
        (void)snprintf(list + strlen(list), sizeof list - strlen(list), ", %s", other);
    return REFUSE("%s: %s has no dataset %s; give --quantity one of %s", self->path, self->group,
                  name, list + strlen(", "));
}

static dc_status open_field(particle_group *self, const request *asked, int field)
{
    char given[LONGEST_NAME + 1] = "";
    if (field < QUANTITIES) {
        memcpy(given, asked->columns[field], sizeof given);
        self->constants[field] = asked->constants[field];
    }
    if (field == AVERAGED)
        self->component = cut_component(given);
    const char *const only[] = {given, NULL};
    const char *const *names = *given                                          ? only
                               : field == LENGTH && self->lengths == VOLUMES   ? volume_names
                               : field == LENGTH && self->lengths == DENSITIES ? density_names
                                                                               : usual[field].names;
    const char *name = first_present(self, names);
    if (self->constants[field] != 0 || !*names || (field == ITYPE && !(name && self->is_phantom)))
        return DC_OK;
    if (name)
        return open_dataset(self, field, name);

    const bool has_table = field == MASS && !*given;
    if (has_table)
        self->constants[MASS] = self->is_phantom
                                    ? number_at(self->file, "header/massoftype", self->type - 1, 0)
                                    : number_in(self->file, "Header", "MassTable", self->type, 0);
    if (self->constants[field] != 0)
        return DC_OK;
    if (field == AVERAGED)
        return refuse_quantity(self, given);
    return REFUSE("%s: %s has no dataset %s%s; name it, as in %s", self->path, self->group, *names,
                  !has_table         ? ""
                  : self->is_phantom ? ", and massoftype is 0"
                                     : ", and MassTable is 0",
                  usual[field].remedy);
}

dc_status open_fields(particle_group *self, const request *asked)
{
    static const char *const integers[] = {"IntCoordinates", NULL};
    if (first_present(self, integers) &&
        (strcmp(asked->columns[X], *integers) == 0 ||
         (!*asked->columns[X] && !first_present(self, usual[X].names))))
        return REFUSE("%s: %s has IntCoordinates, which fvr cannot scale; write the snapshot "
                      "without OUTPUT_COORDINATES_AS_INTEGERS, or scale them and call "
                      "diecast.render",
                      self->path, self->group);
    self->lengths = find_lengths(self, asked);
    dc_status status = open_field(self, asked, X);
    for (int field = MASS; status == DC_OK && field < FIELDS; field++)
        status = open_field(self, asked, field);
    return status;
}

void close_fields(const particle_group *self)
{
    for (int field = 0; field < FIELDS; field++)
        H5Dclose(self->datasets[field]);
}

dc_status read_field(const particle_group *self, int field, hsize_t first, hsize_t count,
                     double *values)
{
    const hid_t dataset = self->datasets[field];
    if (dataset < 0) {
        for (hsize_t k = 0; k < count; k++)
            values[k] = self->constants[field];
        return DC_OK;
    }
    const hsize_t column = field == AVERAGED && self->component > 0 ? (hsize_t)self->component : 0;
    const hsize_t start[] = {first, column}, sides[] = {count, field == X ? 3 : 1};
    const hid_t from = H5Dget_space(dataset);
    const hid_t to = H5Screate_simple(H5Sget_simple_extent_ndims(from), sides, NULL);
    const bool is_read = H5Sselect_hyperslab(from, H5S_SELECT_SET, start, NULL, sides, NULL) >= 0 &&
                         H5Dread(dataset, H5T_NATIVE_DOUBLE, to, from, H5P_DEFAULT, values) >= 0;
    H5Sclose(from);
    H5Sclose(to);
    if (!is_read)
        return REFUSE(
            "%s: libhdf5 cannot read %s from %s as numbers; the file is damaged, or needs "
            "a filter from HDF5_PLUGIN_PATH, so check it with h5dump",
            self->path, field == ITYPE ? "itype" : quantity_names[field], self->group);
    return DC_OK;
}
