/* fvr's HDF5 reader. Each snapshot must give the picture of the same particles as text. */
#include <stdio.h>

#include "rendering.h"

#define SMALL FVR "--size 40x32 "

static some_particles all;

static hid_t start(void)
{
    enter(ON_PORTABLE);
    enter_scratch();
    all = make_particles();
    write_csv("in.csv", &all);
    return write_snapshot("in.hdf5", &all, 0, SOME, 1);
}

/* Leaves what the snapshot's run printed in output. */
static void assert_same(const char *as_snapshot, const char *as_text)
{
    assert_runs(SMALL "in.csv %s -o text.npy >/dev/null && " SMALL "%s -o snapshot.npy", as_text,
                as_snapshot);
    assert_near(picture_difference("snapshot.npy", "text.npy"), 0, 1e-6, "%s", as_snapshot);
}

static void rename_dataset(hid_t file, const char *from, const char *to)
{
    ck_assert(H5Lmove(file, from, file, to, H5P_DEFAULT, H5P_DEFAULT) >= 0);
}

START_TEST(gadget_s_convention_is_assumed_and_said)
{
    H5Fclose(start());
    assert_same("in.hdf5", "--support 1");
    assert_has(output, "kernel     sph, assumed\nsupport    1 h, assumed to be Gadget's\n");
    assert_same("in.hdf5 --periodic --rotate 90,0,0",
                "--support 1 --periodic --box 1 --rotate 90,0,0");
    assert_same("in.hdf5 --kernel quartic --support 3 --mass 2 --smoothing 0.1",
                "--kernel quartic --support 3 --mass 2 --smoothing 0.1");
    assert_has(output, "kernel     quartic, as asked\nsupport    3 h, as asked\n");
}
END_TEST

START_TEST(swift_s_kernel_and_gamma_are_taken)
{
    hid_t file = start();
    put_text(file, "HydroScheme", "Kernel function", "Wendland C4", _i);
    H5Fflush(file, H5F_SCOPE_GLOBAL);
    H5Fclose(file);
    assert_same("in.hdf5", "--kernel wendland_c4 --support 2.207940");
    assert_has(output, "wendland_c4, from the file\nsupport    2.20794 h, assumed to be SWIFT's\n");

    file = H5Fopen("in.hdf5", H5F_ACC_RDWR, H5P_DEFAULT);
    put_text(file, "Header", "Code", "SWIFT", _i);
    put_text(file, "HydroScheme", "Kernel function", "Quintic spline (M6)", _i);
    put_numbers(file, "HydroScheme", "Kernel gamma", H5T_IEEE_F32LE, 1, &(double){2.25});
    put_numbers(file, "Header", "BoxSize", H5T_IEEE_F64LE, 3, (double[]){1.25, 1, 2});
    rename_dataset(file, "PartType0/SmoothingLength", "PartType0/SmoothingLengths");
    H5Lcreate_soft("/PartType0", file, "GasParticles", H5P_DEFAULT, H5P_DEFAULT);
    H5Fclose(file);
    assert_same("in.hdf5 --periodic",
                "--kernel quintic --support 2.25 --periodic --view 0,1.25,0,1");
    assert_has(output, "quintic, from the file\nsupport    2.25 h, from the file\n");
}
END_TEST

START_TEST(the_kernels_of_gizmo_and_gadget_4_are_taken)
{
    static const char *const said[] = {"wendland, from the file", "wendland_c6, from the file",
                                       "sph, assumed in place of the file's own"};
    const hid_t file = start();
    if (_i == 1)
        put_text(file, "Config", "WENDLAND_C6_KERNEL", " ", false);
    else
        put_numbers(file, "Header", "Kernel_Function_ID", H5T_STD_I32LE, 0, &(double){_i ? 8 : 6});
    rename_dataset(file, "PartType0/SmoothingLength", "PartType0/KernelMaxRadius");
    H5Fclose(file);
    char options[64];
    (void)snprintf(options, sizeof options, "--support 1 --kernel %.*s",
                   (int)strcspn(said[_i], ","), said[_i]);
    assert_same("in.hdf5", options);
    assert_has(output, said[_i]);
}
END_TEST

START_TEST(the_mass_table_other_types_and_other_names_serve)
{
    const hid_t file = start();
    H5Ldelete(file, "PartType0/Masses", H5P_DEFAULT);
    put_numbers(file, "Header", "MassTable", H5T_IEEE_F64LE, 2, (double[]){0.25, 3});
    put_dataset(file, "PartType1/Coordinates", SOME, 3, all.positions[0], 0);
    put_dataset(file, "PartType1/Softening", SOME, 1, all.lengths, 0);
    H5Fclose(file);
    assert_same("in.hdf5", "--support 1");
    assert_same("in.hdf5 --type 1 --columns h=Softening", "--support 1 --mass 3");
    assert_refused("PartType1 has no dataset SmoothingLength; name it, as in --columns h=NAME, or "
                   "give all one --smoothing",
                   SMALL "in.hdf5 --type 1 -o out.npy");
}
END_TEST

static void write_parts(void)
{
    H5Fclose(write_snapshot("snap_7.0.hdf5", &all, 0, 0, 3));
    H5Fclose(write_snapshot("snap_7.1.hdf5", &all, 0, 5, 3));
    H5Fclose(write_snapshot("snap_7.2.hdf5", &all, 5, SOME - 5, 3));
}

START_TEST(a_snapshot_in_several_files_is_read_whole_and_once)
{
    static const char *const spellings[] = {"snap_7.0.hdf5", "./snap_7.2.hdf5", "snap_7",
                                            "snap_7.hdf5", "snap_7.*.hdf5"};
    H5Fclose(start());
    write_parts();
    for (int s = 0; s < COUNT(spellings); s++)
        assert_same(spellings[s], "--support 1");
    assert_has(output, "PartType0, in 3 files");
    assert_runs("for n in 0 1 2; do cp snap_7.$n.hdf5 L0.5_snap.$n.hdf5; done");
    assert_same("L0.5_snap", "--support 1");
    assert_runs(SMALL "snap_7.*.hdf5 in.hdf5 -o out.npy");
    assert_has(output, "frame 2 of 2");
    assert_refused("in.csv has another kernel, support or box", SMALL "in.hdf5 in.csv -o out.npy");
    assert_refused("says that it is one of 3 files",
                   "cp snap_7.1.hdf5 one.hdf5; " SMALL "one.hdf5 -o out.npy");
    assert_refused("have 10 particles, and NumPart_Total says 90",
                   "cp one.hdf5 snap_7.2.hdf5; " SMALL "snap_7 -o out.npy");
    assert_refused("snap_7.1.hdf5 is missing", "rm snap_7.1.hdf5; " SMALL "snap_7 -o out.npy");
}
END_TEST

static void put_virtual(hid_t file, const char *path, hsize_t columns)
{
    const int rank = columns > 1 ? 2 : 1;
    const hid_t whole = H5Screate_simple(rank, (hsize_t[]){SOME, columns}, NULL);
    const hid_t storage = H5Pcreate(H5P_DATASET_CREATE);
    for (int part = 0; part < 2; part++) {
        const hsize_t sides[] = {part ? SOME - 5 : 5, columns};
        const hid_t source = H5Screate_simple(rank, sides, NULL);
        H5Sselect_hyperslab(whole, H5S_SELECT_SET, (hsize_t[]){part ? 5 : 0, 0}, NULL, sides, NULL);
        H5Pset_virtual(storage, whole, part ? "snap_7.2.hdf5" : "snap_7.1.hdf5", path, source);
    }
    ck_assert(H5Dclose(H5Dcreate2(file, path, H5T_IEEE_F64LE, whole, H5P_DEFAULT, storage,
                                  H5P_DEFAULT)) >= 0);
}

START_TEST(a_virtual_file_stands_for_its_parts)
{
    H5Fclose(start());
    write_parts();
    const hid_t file = write_snapshot("snap_7.hdf5", &all, 0, 0, 3);
    put_numbers(file, "Header", "Virtual", H5T_STD_I32LE, 1, &(double){1});
    put_numbers(file, "PartType0", "NumberOfFields", H5T_STD_I32LE, 1, &(double){3});
    put_virtual(file, "PartType0/Coordinates", 3);
    put_virtual(file, "PartType0/Masses", 1);
    put_virtual(file, "PartType0/SmoothingLength", 1);
    H5Fclose(file);
    assert_runs("mkdir run && mv snap_7* run");
    assert_same("run/snap_7.hdf5", "--support 1");
    assert_same("run/snap_7*", "--support 1");
    assert_refused("takes its particles from snap_7.2.hdf5, which is missing",
                   "rm run/snap_7.2.hdf5; " SMALL "run/snap_7.hdf5 -o out.npy");
}
END_TEST

START_TEST(a_virtual_file_needs_all_of_its_data)
{
    H5Fclose(start());
    write_parts();
    hid_t file = write_snapshot("snap_7.hdf5", &all, 0, 0, 1);
    put_numbers(file, "PartType0", "NumberOfFields", H5T_STD_I32LE, 1, &(double){1});
    put_virtual(file, "PartType0/Coordinates", 3);
    H5Fclose(file);
    file = H5Fopen("snap_7.2.hdf5", H5F_ACC_RDWR, H5P_DEFAULT);
    H5Ldelete(file, "PartType0/Coordinates", H5P_DEFAULT);
    if (_i > 0)
        put_dataset(file, "PartType0/Coordinates", SOME - 4 - _i, 3,
                    _i > 1 ? all.positions[0] : NULL, 0);
    H5Fclose(file);
    assert_refused(_i == 1 ? "snap_7.2.hdf5: some of PartType0/Coordinates was never written"
                           : "in snap_7.2.hdf5, which is absent or too short",
                   SMALL "snap_7.hdf5 --mass 1 --smoothing 1 -o out.npy");
}
END_TEST

START_TEST(arepo_s_h_comes_from_the_density_or_the_volume)
{
    const hid_t file = start();
    double values[SOME];
    for (int p = 0; p < SOME; p++)
        values[p] = _i ? pow(all.lengths[p], 3) : all.masses[p] / pow(all.lengths[p], 3);
    H5Ldelete(file, "PartType0/SmoothingLength", H5P_DEFAULT);
    put_dataset(file, _i ? "PartType0/Volume" : "PartType0/Density", SOME, 1, values, 0);
    H5Fclose(file);
    assert_same("in.hdf5 --view -1,2,-1,2", "--view -1,2,-1,2");
    assert_has(output, _i ? "with h = Volume^(1/3)" : "with h = (mass / density)^(1/3)");
}
END_TEST

START_TEST(phantom_s_gas_is_read)
{
    H5Fclose(start());
    double types[SOME];
    for (int p = 0; p < SOME; p++)
        types[p] = p < 10 ? 1 : 2;
    const hid_t file = H5Fcreate("in.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    put_dataset(file, "header/massoftype", 2, 1, (double[]){0.25, 0.5}, 0);
    put_dataset(file, "particles/xyz", SOME, 3, all.positions[0], 0);
    put_dataset(file, "particles/h", SOME, 1, all.lengths, 0);
    put_dataset(file, "particles/itype", SOME, 1, types, 0);
    H5Fclose(file);
    assert_runs(SMALL "in.h5 --type 2 -o out.npy");
    assert_has(output, " 40 in the particles");
    assert_runs("sed -i '12,$d' in.csv");
    assert_same("in.h5", "");
    assert_refused("no particles whose itype is 3", SMALL "in.h5 --type 3 --mass 1 -o out.npy");
}
END_TEST

START_TEST(any_dataset_is_a_quantity_and_a_stretched_box_is_read)
{
    const hid_t file = start();
    put_text(file, "Config", "LONG_Y_BITS", "1", false);
    put_numbers(file, "Config", "LONG_X_BITS", H5T_IEEE_F64LE, 0, &(double){2});
    H5Fclose(file);
    assert_same("in.hdf5 --quantity SmoothingLength", "--support 1 --quantity h");
    assert_same("in.hdf5 --quantity 'Coordinates[2]'", "--support 1 --quantity z");
    assert_same("in.hdf5 --periodic", "--support 1 --periodic --box 0.25,0.5,1");
    assert_refused("as in --quantity 'Coordinates[0]'",
                   SMALL "in.hdf5 --quantity Coordinates -o out.npy");
    assert_refused("one of Coordinates, Masses, SmoothingLength",
                   SMALL "in.hdf5 --quantity T -o out.npy");
}
END_TEST

/* Only its first chunk is written. */
static void put_unfinished(hid_t file, const char *path)
{
    const hsize_t sides[] = {SOME, 3}, chunk[] = {7, 3};
    const hid_t space = H5Screate_simple(2, sides, NULL), part = H5Screate_simple(2, chunk, NULL);
    const hid_t storage = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_chunk(storage, 2, chunk);
    H5Ldelete(file, path, H5P_DEFAULT);
    const hid_t dataset =
        H5Dcreate2(file, path, H5T_IEEE_F64LE, space, H5P_DEFAULT, storage, H5P_DEFAULT);
    H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){0, 0}, NULL, chunk, NULL);
    ck_assert(H5Dwrite(dataset, H5T_NATIVE_DOUBLE, part, space, H5P_DEFAULT, all.positions) >= 0);
    H5Dclose(dataset);
}

static void replace_dataset(hid_t file, const char *path, hsize_t rows, hsize_t columns,
                            const double *values)
{
    H5Ldelete(file, path, H5P_DEFAULT);
    put_dataset(file, path, rows, columns, values, 0);
}

START_TEST(a_wrong_snapshot_gets_one_line)
{
    static const char *const causes[] = {
        "in.hdf5: in row 41 of PartType0, counted from 0, z is nan",
        "PartType0 has no dataset Masses, and MassTable is 0; name it",
        "PartType0/Masses does not have one number for each of 90 particles",
        "PartType0/Coordinates does not have three numbers",
        "in.hdf5 has 0 particles in PartType0, and NumPart_ThisFile says 90",
        "in.hdf5 is a run in 2 dimensions",
        "libhdf5 cannot open in.hdf5, which may be cut short",
        "in.hdf5 is a run in 1 dimension,",
        "in.hdf5 is a run in 2 dimensions"};
    const hid_t file = start();
    all.positions[41][2] = NAN;
    if (_i == 0 || _i == 3)
        replace_dataset(file, "PartType0/Coordinates", SOME, _i ? 2 : 3, all.positions[0]);
    else if (_i == 1 || _i == 4)
        H5Ldelete(file, _i == 1 ? "PartType0/Masses" : "PartType0", H5P_DEFAULT);
    else if (_i == 2)
        replace_dataset(file, "PartType0/Masses", SOME - 1, 1, all.masses);
    else if (_i == 5)
        put_numbers(file, "Header", "Dimension", H5T_STD_I32LE, 1, &(double){2});
    else if (_i >= 7)
        put_text(file, "Config", _i == 7 ? "ONEDIMS" : "TWODIMS", " ", false);
    H5Fclose(file);
    assert_refused(causes[_i], "%s " SMALL "in.hdf5 -o out.npy",
                   _i == 6 ? "truncate -s 3000 in.hdf5;" : "");
    ck_assert_ptr_eq(strchr(output, '\n'), output + strlen(output) - 1);
    assert_runs("test ! -e out.npy");
}
END_TEST

START_TEST(missing_data_is_refused)
{
    static const char *const causes[] = {
        "some of PartType0/Coordinates was never written",
        "some of PartType0/Masses was never written",
        "has 90 particles in PartType0, and NumPart_ThisFile says 91",
        "has 90 particles in PartType0, and NumPart_Total says 91",
        "is from GIZMO and every z is 0, so it is a run in 2 dimensions",
        "PartType0 has IntCoordinates",
        "no particles in PartType0, only in PartType4; choose with --type 4"};
    const hid_t file = start();
    for (int p = 0; p < SOME; p++)
        all.positions[p][2] = 0;
    if (_i == 0)
        put_unfinished(file, "PartType0/Coordinates");
    if (_i == 1)
        replace_dataset(file, "PartType0/Masses", SOME, 1, NULL);
    for (int k = 0; k < 2; k++)
        put_numbers(file, "Header", k ? "NumPart_Total" : "NumPart_ThisFile", H5T_STD_I32LE, 6,
                    (double[6]){_i == 6 ? 0 : SOME + (_i == 2 + k)});
    if (_i == 4) {
        replace_dataset(file, "PartType0/Coordinates", SOME, 3, all.positions[0]);
        put_numbers(file, "Header", "GIZMO_version", H5T_STD_I32LE, 0, &(double){2022});
    }
    if (_i >= 5)
        rename_dataset(file, _i == 5 ? "PartType0/Coordinates" : "PartType0",
                       _i == 5 ? "PartType0/IntCoordinates" : "PartType4");
    H5Fclose(file);
    assert_refused(causes[_i], SMALL "in.hdf5 -o out.npy");
}
END_TEST

void add_tests(void)
{
    add_loop(missing_data_is_refused, 7);
    add_loop(a_virtual_file_needs_all_of_its_data, 3);
    add_loop(arepo_s_h_comes_from_the_density_or_the_volume, 2);
    add_test(phantom_s_gas_is_read);
    add_test(any_dataset_is_a_quantity_and_a_stretched_box_is_read);
    add_test(gadget_s_convention_is_assumed_and_said);
    add_loop(swift_s_kernel_and_gamma_are_taken, 2);
    add_loop(the_kernels_of_gizmo_and_gadget_4_are_taken, 3);
    add_test(the_mass_table_other_types_and_other_names_serve);
    add_test(a_snapshot_in_several_files_is_read_whole_and_once);
    add_test(a_virtual_file_stands_for_its_parts);
    add_loop(a_wrong_snapshot_gets_one_line, 9);
}
