/* fvr on many particles, many frames and many processes. */
#include <stdio.h>
#include <sys/resource.h>

#include "rendering.h"

/* So many particles at one point, whose mass is 1 in all. */
static void write_crowd(const char *path, hsize_t count)
{
    const hid_t file = H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    put_numbers(file, "Header", "MassTable", H5T_IEEE_F64LE, 1, &(double){1 / (double)count});
    put_dataset(file, "PartType0/Coordinates", count, 3, NULL, 0.3);
    put_dataset(file, "PartType0/SmoothingLength", count, 1, NULL, 0.125);
    H5Fclose(file);
}

/* With a view nothing is kept. Without one, on the CPU, the last of them go to a file. */
START_TEST(particles_stream_through_in_bounded_memory)
{
    static const char *const views[] = {"--view 0,1,0,1", ""};
    enter(_i);
    enter_scratch();
    write_crowd("one.hdf5", 1);
    for (int v = 0; v < COUNT(views); v++) {
        const hsize_t count = v ? 18000000 : 100000000;
        struct rusage usage;
        write_crowd("many.hdf5", count);
        assert_runs("export TMPDIR=$PWD; " FVR "one.hdf5 --size 64 %s -o one.npy >/dev/null && " FVR
                    "many.hdf5 --size 64 %s -o many.npy && test $(ls -A | wc -l) = 4",
                    views[v], views[v]);
        ck_assert_double_eq(printed_after("\nparticles  "), (double)count);
        assert_near(picture_difference("many.npy", "one.npy"), 0, 1e-5, "%s", views[v]);
        ck_assert(getrusage(RUSAGE_CHILDREN, &usage) == 0);
        ck_assert_int_lt(usage.ru_maxrss, 2000000000 / 1024);
    }
    if (_i != ON_GPU)
        assert_refused(
            "cannot keep the particles in nowhere: No such file or directory; set TMPDIR",
            "TMPDIR=nowhere " FVR "many.hdf5 --size 64 -o many.npy");
}
END_TEST

/* The input is a pipe that nobody writes to, so this would hang if it read first. */
START_TEST(a_picture_too_large_is_refused_at_once_with_a_size_that_fits)
{
    enter(ON_PORTABLE);
    enter_scratch();
    setenv("OMP_NUM_THREADS", "2", 1);
    assert_refused("a picture of 16000x8000 needs ",
                   "mkfifo in.csv; ulimit -v 1500000; " FVR "in.csv --size 16000x8000 -o out.npy");
    const int nx = (int)printed_after("the size "),
              ny = (int)strtol(strrchr(output, 'x') + 1, NULL, 10);
    ck_assert(nx > 1000 && ny == nx / 2);
    assert_runs(
        "ulimit -v 1500000; " FVR
        "--demo --smoothing 0.1 --view -5,5,-2.5,2.5 --method gridded --size %dx%d -o out.npy",
        nx, ny);
}
END_TEST

START_TEST(an_orbit_is_a_full_turn_on_one_colour_scale)
{
    const some_particles all = make_particles();
    enter(_i);
    enter_scratch();
    write_csv("in.csv", &all);
    const char *const common = "--size 48 --view -1,2,-1,2 --pivot 0.5,0.4,0.3";
    assert_runs("cat in.csv | " FVR "- %s --rotate 25,0,0 --orbit 3 -o turn.npy", common);
    assert_has(output, "wrote      turn_0002.npy, frame 3 of 3");
    double peak = 0;
    for (int index = 0; index < 3; index++) {
        char name[32];
        (void)snprintf(name, sizeof name, "turn_%04d.npy", index);
        assert_runs(
            "f() { " FVR
            "in.csv %s --rotate 25,%d,0 \"$@\"; }; f -o still.npy && f --scale linear -o still.png",
            common, 120 * index);
        assert_near(picture_difference(name, "still.npy"), 0, 1e-5, "frame %d", index);
        peak = fmax(peak, printed_after("linear, from 0 to "));
    }
    assert_runs(
        FVR "in.csv %s --rotate 25,0,0 --orbit 3 --scale linear -o turn.png && ls turn*png | wc -l",
        common);
    assert_near(printed_after("linear, from 0 to "), peak, 1e-3 * peak, "%s",
                "the lightest colour");
    assert_has(output, "ms\n3\n");
}
END_TEST

START_TEST(an_orbit_keeps_particles_far_from_the_origin_in_view)
{
    some_particles all = make_particles();
    enter_scratch();
    for (int p = 0; p < SOME; p++) {
        all.positions[p][0] += 100;
        all.positions[p][2] = 5 * all.positions[p][2] - 300;
    }
    write_csv("in.csv", &all);
    assert_runs(
        FVR
        "in.csv --size 128 --rotate 10,20,30 --orbit 5 -o turn.npy | grep -c 'mass of 22.[45]'");
    ck_assert_str_eq(output, "5\n");
}
END_TEST

START_TEST(an_orbit_turns_about_what_is_in_the_view)
{
    enter_scratch();
    write_file("in.csv", "x,y,z,m,h\n0,50,0,2,1\n0,50,0,2,1\n5,0,9,1,.3\n");
    assert_prints(FVR "in.csv --size 32 --view 4,6,-1,1 --orbit 8 -o turn.npy | "
                      "grep -cE 'mass of (1,|1.0000|0.9999)'",
                  "8\n");
}
END_TEST

/* Open MPI's variables, which other implementations ignore. */
static void enter_mpi(int where)
{
    enter(where);
    enter_scratch();
    setenv("OMPI_ALLOW_RUN_AS_ROOT", "1", 1);
    setenv("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1", 1);
    setenv("OMPI_MCA_rmaps_base_oversubscribe", "1", 1);
    setenv("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe", 1);
    setenv("OMPI_MCA_plm_rsh_agent", "false", 1);
    setenv("OMP_NUM_THREADS", "1", 1);
}

#define MPIRUN "timeout 300 mpirun "
#define FVR_MPI "\"$BIN/fvr-mpi\" --size 48 "

START_TEST(one_two_and_three_ranks_agree)
{
    static const char *const inputs[] = {"in.csv",
                                         "- <in.csv",
                                         "--periodic in.0.hdf5",
                                         "--demo",
                                         "--orbit 2 in.0.hdf5",
                                         "--quantity h in.csv",
                                         "in.0.hdf5 in.1.hdf5 in.csv --support 1"};
    const some_particles all = make_particles();
    enter_mpi(_i);
    write_csv("in.csv", &all);
    H5Fclose(write_snapshot("in.0.hdf5", &all, 0, 2, 2));
    H5Fclose(write_snapshot("in.1.hdf5", &all, 2, SOME - 2, 2));
    for (int i = 0; i < COUNT(inputs); i++) {
        const bool orbits = strstr(inputs[i], "orbit") || strstr(inputs[i], "support");
        assert_runs(FVR "--size 48 -o alone.npy %s | grep -E '^(particles|view)' >alone",
                    inputs[i]);
        for (int ranks = 1; ranks <= 3; ranks++) {
            assert_runs(MPIRUN
                        "-n %d " FVR_MPI
                        "-o out.npy %s >said && grep -E '^(particles|view)' said | diff - alone",
                        ranks, inputs[i]);
            assert_near(orbits ? picture_difference("out_0001.npy", "alone_0001.npy")
                               : picture_difference("out.npy", "alone.npy"),
                        0, 1e-5, "%d ranks, %s", ranks, inputs[i]);
        }
    }
}
END_TEST

START_TEST(a_bad_file_on_one_rank_ends_them_all_with_its_message)
{
    some_particles all = make_particles();
    enter_mpi(ON_PORTABLE);
    write_csv("in.csv", &all);
    all.lengths[SOME - 1] = NAN;
    H5Fclose(write_snapshot("in.hdf5", &all, 0, SOME, 1));
    assert_refused("fvr: rank 2: in.hdf5: in row 89 of PartType0",
                   MPIRUN "-n 3 " FVR_MPI "in.hdf5 -o out.npy");
    ck_assert_ptr_null(strstr(strstr(output, "fvr: ") + 1, "fvr: "));
    assert_refused("fvr: rank 1: cannot read absent.csv: No such file", MPIRUN
                   "-n 1 " FVR_MPI "in.csv -o out.npy : -n 1 " FVR_MPI "absent.csv -o out.npy");
    assert_refused("fvr: cannot write nowhere/out.npy",
                   MPIRUN "-n 2 " FVR_MPI "in.csv -o nowhere/out.npy");
    assert_refused("built without MPI; run make mpi", MPIRUN "-n 2 " FVR "in.csv -o out.npy");
    assert_runs("test ! -e out.npy");
}
END_TEST

void add_tests(void)
{
    add_on(particles_stream_through_in_bounded_memory, CPU_AND_GPU);
    add_test(a_picture_too_large_is_refused_at_once_with_a_size_that_fits);
    add_on(an_orbit_is_a_full_turn_on_one_colour_scale, CPU_AND_GPU);
    add_test(an_orbit_turns_about_what_is_in_the_view);
    add_test(an_orbit_keeps_particles_far_from_the_origin_in_view);
    add_with_mpi(one_two_and_three_ranks_agree, CPU_AND_GPU);
    add_with_mpi(a_bad_file_on_one_rank_ends_them_all_with_its_message, 1 << ON_PORTABLE);
}
