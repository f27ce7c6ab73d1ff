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
    assert_refused("are not parts of one snapshot", SMALL "snap_7.0.hdf5 in.hdf5 -o out.npy");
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
        "in.hdf5 has no particles in PartType0",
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

void add_tests(void)
{
    add_test(gadget_s_convention_is_assumed_and_said);
    add_loop(swift_s_kernel_and_gamma_are_taken, 2);
    add_loop(the_kernels_of_gizmo_and_gadget_4_are_taken, 3);
    add_test(the_mass_table_other_types_and_other_names_serve);
    add_test(a_snapshot_in_several_files_is_read_whole_and_once);
    add_test(a_virtual_file_stands_for_its_parts);
    add_loop(a_wrong_snapshot_gets_one_line, 9);
}
