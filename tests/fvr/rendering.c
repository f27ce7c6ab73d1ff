#include "rendering.h"

#include <stdio.h>

double printed_after(const char *label)
{
    assert_has(output, label);
    return strtod(strstr(output, label) + strlen(label), NULL);
}

double picture_difference(const char *path, const char *right_path)
{
    FILE *files[] = {fopen(path, "rb"), fopen(right_path, "rb")};
    char headers[2][128];
    double got = 0, want = 0, worst = 0, peak = 0;
    for (int f = 0; f < 2; f++)
        ck_assert(files[f] && fread(headers[f], sizeof *headers, 1, files[f]) == 1);
    ck_assert_mem_eq(headers[0], headers[1], sizeof *headers);
    while (fread(&want, sizeof want, 1, files[1]) == 1) {
        if (fread(&got, sizeof got, 1, files[0]) != 1 || isnan(got - want))
            ck_abort_msg("%s is short, or has a NaN", path);
        worst = fmax(worst, fabs(got - want));
        peak = fmax(peak, want);
    }
    ck_assert(fclose(files[0]) == 0 && fclose(files[1]) == 0);
    return worst / peak;
}

static void put_attribute(hid_t file, const char *group, const char *name, hid_t type,
                          hsize_t count, hid_t given_type, const void *values)
{
    if (H5Lexists(file, group, H5P_DEFAULT) <= 0)
        H5Gclose(H5Gcreate2(file, group, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    if (H5Aexists_by_name(file, group, name, H5P_DEFAULT) > 0)
        H5Adelete_by_name(file, group, name, H5P_DEFAULT);
    const hid_t space = count ? H5Screate_simple(1, &count, NULL) : H5Screate(H5S_SCALAR);
    const hid_t owner = H5Gopen2(file, group, H5P_DEFAULT);
    const hid_t attribute = H5Acreate2(owner, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    ck_assert(H5Awrite(attribute, given_type, values) >= 0);
    H5Aclose(attribute);
    H5Gclose(owner);
    H5Sclose(space);
}

void put_numbers(hid_t file, const char *group, const char *name, hid_t type, hsize_t count,
                 const double *numbers)
{
    put_attribute(file, group, name, type, count, H5T_NATIVE_DOUBLE, numbers);
}

/* As in SWIFT's files, a fixed string leaves no room for its end. */
void put_text(hid_t file, const char *group, const char *name, const char *text, bool is_variable)
{
    const hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, is_variable ? H5T_VARIABLE : strlen(text));
    put_attribute(file, group, name, type, 0, type, is_variable ? (const void *)&text : text);
    H5Tclose(type);
}

void put_dataset(hid_t file, const char *path, hsize_t rows, hsize_t columns, const double *values,
                 double fill)
{
    const int rank = columns > 1 ? 2 : 1;
    const hid_t space = H5Screate_simple(rank, (hsize_t[]){rows, columns}, NULL);
    const hid_t links = H5Pcreate(H5P_LINK_CREATE), storage = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_create_intermediate_group(links, 1);
    H5Pset_fill_value(storage, H5T_NATIVE_DOUBLE, &fill);
    if (values && rows > 7) {
        H5Pset_chunk(storage, rank, (hsize_t[]){7, columns});
        H5Pset_shuffle(storage);
        H5Pset_deflate(storage, 4);
        H5Pset_fletcher32(storage);
    }
    const hid_t dataset = H5Dcreate2(file, path, columns > 1 ? H5T_IEEE_F64BE : H5T_IEEE_F32LE,
                                     space, links, storage, H5P_DEFAULT);
    ck_assert(dataset >= 0 && (!values || H5Dwrite(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL,
                                                   H5P_DEFAULT, values) >= 0));
    H5Dclose(dataset);
    H5Pclose(storage);
    H5Pclose(links);
    H5Sclose(space);
}

some_particles make_particles(void)
{
    unsigned short seed[] = {2, 7, 1};
    some_particles all;
    for (int p = 0; p < SOME; p++) {
        for (int c = 0; c < 3; c++)
            all.positions[p][c] = (float)erand48(seed);
        all.masses[p] = 0.25;
        all.lengths[p] = (float)(0.02 + 0.3 * erand48(seed));
    }
    return all;
}

void write_csv(const char *path, const some_particles *all)
{
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs("x,y,z,m,h\n", file) >= 0);
    for (int p = 0; p < SOME; p++)
        (void)fprintf(file, "%.17g,%.17g,%.17g,%.17g,%.17g\n", all->positions[p][0],
                      all->positions[p][1], all->positions[p][2], all->masses[p], all->lengths[p]);
    ck_assert_int_eq(fclose(file), 0);
}

hid_t write_snapshot(const char *path, const some_particles *all, int first, int count, int files)
{
    const hid_t file = H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    put_numbers(file, "Header", "NumPart_ThisFile", H5T_STD_I32LE, 6, (double[6]){count});
    put_numbers(file, "Header", "NumPart_Total", H5T_STD_U32LE, 6, (double[6]){SOME});
    put_numbers(file, "Header", "MassTable", H5T_IEEE_F64LE, 6, (double[6]){0});
    put_numbers(file, "Header", "NumFilesPerSnapshot", H5T_STD_I32LE, 0, &(double){files});
    put_numbers(file, "Header", "BoxSize", H5T_IEEE_F64LE, 0, &(double){1});
    if (count > 0) {
        put_dataset(file, "PartType0/Coordinates", (hsize_t)count, 3, all->positions[first], 0);
        put_dataset(file, "PartType0/Masses", (hsize_t)count, 1, all->masses + first, 0);
        put_dataset(file, "PartType0/SmoothingLength", (hsize_t)count, 1, all->lengths + first, 0);
    }
    return file;
}
