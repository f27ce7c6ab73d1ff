/* CLUSTER, COOPERATIVE, DEPENDENT, DERIVED and TENSOR_MAP, and the counts of the device. */
#include "boxes.h"
#include "support.h"
#include "teams.h"

enum { MULTIPROCESSOR_COUNT = 16, MAX_THREADS_PER_BLOCK = 0, NON_BLOCKING = 1, GLOBAL_CAPTURE = 0 };

static int facts[6], heard[8 * 8 * 3], ring[1000], chain[100];

static teams_args arguments(dc_where where)
{
    for (int i = 0; i < COUNT(ring); i++)
        ring[i] = chain[i % COUNT(chain)] = i;
    return (teams_args){where,          .divisor = 5,   .x = 1,       .y = 1,
                        .facts = facts, .heard = heard, .ring = ring, .chain = chain};
}

static bool has_clusters(dc_where where)
{
    teams_args args = arguments(where);
    args.x = 2;
    args.clusters = 1;
    return teams_can_run(1, &args);
}

START_TEST(derived_values_and_counts_reach_the_kernel)
{
    teams_args args = arguments(enter(_i));
    int multiprocessors = 4;
    assert_ok(teams_run(1, &args));
    if (_i == ON_GPU)
        assert_cuda("cuDeviceGetAttribute", (int *, int, int), &multiprocessors,
                    MULTIPROCESSOR_COUNT, 0);
    ck_assert(facts[0] == 60000 / 25 && facts[1] == 25 % 7 + 1);
    ck_assert(facts[2] == multiprocessors && facts[3] == multiprocessors);
    ck_assert_int_ge(facts[4], _i == ON_GPU ? 16 : 1);
    ck_assert(facts[5] == facts[4] * multiprocessors);

    const int unlimited = facts[4];
    args.shared_bytes = 40 << 10;
    assert_ok(teams_run(1, &args));
    ck_assert(_i == ON_GPU ? facts[4] >= 1 && facts[4] <= 5 : facts[4] == unlimited);

    size_t bytes = 0;
    args.rounds = 1;
    assert_ok(teams_scratch_bytes(1, &args, &bytes));
    ck_assert_uint_eq(bytes, sizeof(int) * (1000 + (size_t)multiprocessors));
}
END_TEST

START_TEST(a_derived_value_that_does_not_fit_is_refused)
{
    teams_args args = arguments(enter(_i));
    args.divisor = 182;
    assert_fails(teams_run(1, &args), DC_BAD_ARGUMENTS,
                 "square would be 33124, which is out of range for int16_t");
    args.divisor = 0; /* the precondition comes before the division */
    assert_fails(teams_run(1, &args), DC_BAD_ARGUMENTS, "divisor is not positive");
}
END_TEST

static void expect_clusters(const teams_args *args)
{
    const int x = args->x, y = args->y, width = args->clusters * x;
    for (int i = 0; i < width * args->clusters * y; i++) {
        const int rank = i / width % y * x + i % x, corner = i - rank / x * width - rank % x;
        const int after = (rank + 1) % (x * y), before = (rank + x * y - 1) % (x * y);
        const int want[] = {rank, corner + after / x * width + after % x,
                            corner + before / x * width + before % x};
        for (int k = 0; k < 3; k++)
            assert_near(heard[3 * i + k], want[k], 0, "%d by %d, block %d, result %d", x, y, i, k);
    }
}

START_TEST(the_blocks_of_a_cluster_use_each_others_shared_memory)
{
    const int shapes[][2] = {{1, 1}, {2, 1}, {1, 3}, {4, 2}, {4, 4}};
    const dc_where where = enter(_i);
    for (int i = 0; i < (has_clusters(where) ? COUNT(shapes) : 1); i++) {
        teams_args args = arguments(where);
        args.x = shapes[i][0];
        args.y = shapes[i][1];
        args.clusters = 2;
        args.spare = 64 * args.x - 1;
        assert_ok(teams_run(1, &args));
        expect_clusters(&args);
    }
}
END_TEST

START_TEST(a_cooperative_grid_meets_as_a_whole)
{
    for (int blocks = 0; blocks <= 7; blocks += 7) {
        teams_args args = arguments(enter(_i));
        args.rounds = 3;
        args.blocks = blocks;
        assert_ok(teams_run(1, &args));
        for (int i = 0; i < COUNT(ring); i++)
            ck_assert_int_eq(ring[i], (i + 303) % 1000);
    }
}
END_TEST

START_TEST(a_dependent_pass_sees_what_the_one_before_wrote)
{
    teams_args args = arguments(enter(_i));
    args.links = COUNT(chain);
    assert_ok(teams_run(1, &args));
    for (int i = 0; i < COUNT(chain); i++)
        ck_assert_int_eq(chain[i], 2L * (900 + i + 1));
}
END_TEST

START_TEST(impossible_launches_are_refused_before_any_pass_runs)
{
    teams_args args = arguments(enter(_i));
    facts[0] = -1;
    args.x = 17;
    assert_fails(teams_run(1, &args), DC_BAD_ARGUMENTS, "pass clustered: cluster.x would be 17");
    args.x = args.y = 5;
    assert_fails(teams_run(1, &args), DC_BAD_ARGUMENTS, "a cluster would have 25 blocks");
    args.x = args.y = args.rounds = 1;
    args.blocks = 100000;
    assert_fails(teams_run(1, &args), DC_BAD_ARGUMENTS,
                 "pass cooperative: a COOPERATIVE grid would have 100000 blocks");
    ck_assert_int_eq(facts[0], -1);
}
END_TEST

static _Alignas(16) uint16_t matrix[8][64];
static uint8_t tiles[4 * 128];

static boxes_args box_of(dc_where where)
{
    for (int i = 0; i < 8 * 64; i++)
        matrix[i / 64][i % 64] = (uint16_t)i;
    return (boxes_args){where,           .rank = 2,         .blocks = 1,
                        .outer = 8,      .inner = 64,       .box_outer = 4,
                        .box_inner = 64, .corner_outer = 2, .bytes = sizeof tiles,
                        .in2 = matrix,   .out2 = matrix,    .tiles = tiles};
}

START_TEST(a_bad_tensor_map_is_refused_with_its_remedy)
{
    const boxes_args good = box_of(enter(_i));
#define REFUSES(change, part)                                      \
    do {                                                           \
        boxes_args args = good;                                    \
        args.change;                                               \
        assert_fails(boxes_run(1, &args), DC_BAD_ARGUMENTS, part); \
    } while (0)
    REFUSES(swizzle = 48, "the swizzle of from2 is 48; write 0, 32, 64 or 128");
    REFUSES(swizzle = 64, "a row of the box of from2 has 128 bytes; change the box's last size to "
                          "make that 64, the same as the swizzle");
    REFUSES(box_inner = 12,
            "has 24 bytes; change the box's last size to make that a multiple of 16");
    REFUSES(box_outer = 257, "the box of from2 has the size 257; keep each size from 1 to 256");
    REFUSES(box_outer = 0, "the box of from2 has the size 0");
    REFUSES(inner = 60,
            "a row of in2 has 120 bytes, and the tensor map from2 needs a multiple of 16");
    REFUSES(in2 = &matrix[0][1], "in2 must be aligned to 16 bytes for the tensor map from2");
#undef REFUSES
}
END_TEST

/* The maps and the derived values are on the launcher's stack, so the graph must have copies. */
START_TEST(a_graph_keeps_attributes_and_tensor_maps)
{
    void *graph = NULL, *instance = NULL;
    dc_where on = enter(_i);
    if (!has_clusters(on))
        return;
    assert_cuda("cuStreamCreate", (void **, unsigned), &on.stream, NON_BLOCKING);
    teams_args args = arguments(on);
    args = (teams_args){on,
                        5,
                        2,
                        2,
                        2,
                        0,
                        3,
                        0,
                        COUNT(chain),
                        0,
                        dc_alloc(on, sizeof facts),
                        dc_alloc(on, sizeof heard),
                        dc_upload(on, ring, sizeof ring),
                        dc_upload(on, chain, sizeof chain),
                        {dc_alloc(on, 8000), 8000}};
    boxes_args box = box_of(on);
    box.in2 = box.out2 = dc_upload(on, matrix, sizeof matrix);
    box.tiles = dc_alloc(on, sizeof tiles);

    assert_cuda("cuStreamBeginCapture_v2", (void *, int), on.stream, GLOBAL_CAPTURE);
    assert_ok(boxes_kernels[1](&box));
    assert_ok(teams_kernels[1](&args));
    assert_cuda("cuStreamEndCapture", (void *, void **), on.stream, &graph);
    assert_cuda("cuGraphInstantiateWithFlags", (void **, void *, uint64_t), &instance, graph, 0);
    for (int i = 0; i < 2; i++)
        assert_cuda("cuGraphLaunch", (void *, void *), instance, on.stream);

    assert_ok(dc_download(on, heard, args.heard, sizeof heard));
    assert_ok(dc_download(on, ring, args.ring, sizeof ring));
    assert_ok(dc_download(on, chain, args.chain, sizeof chain));
    assert_ok(dc_download(on, tiles, box.tiles, sizeof tiles));
    expect_clusters(&args);
    ck_assert(ring[0] == 606 && chain[0] == 2 * (2 * 901 + 1));
    ck_assert_mem_eq(tiles, matrix[2], sizeof tiles);
}
END_TEST

START_TEST(the_driver_accepts_a_function_handle)
{
    void *function = NULL;
    int threads = 0;
    enter(_i);
    assert_ok(dc_function_of_teams(1, "cooperative", &function));
    assert_cuda("cuFuncGetAttribute", (int *, int, void *), &threads, MAX_THREADS_PER_BLOCK,
                function);
    ck_assert_int_eq(threads, 96);
}
END_TEST

/* With a stand-in for the driver */

START_TEST(a_function_is_found_by_the_name_of_its_pass)
{
    void *function = NULL;
    load_stand_in();
    assert_ok(dc_function_of_teams(1, NULL, &function));
    ck_assert_str_eq(function, "teams__default");
    assert_ok(dc_function_of_teams(1, "slow", &function));
    ck_assert_str_eq(function, "teams__default__slow");
    assert_fails(dc_function_of_teams(1, "quick", &function), DC_BAD_ARGUMENTS,
                 "there is no PASS(quick)");
    ck_assert_ptr_null(function);
    assert_fails(dc_function_of_teams(1, NULL, NULL), DC_BAD_ARGUMENTS, "function is NULL");
    assert_fails(dc_function_of_teams(0, NULL, &function), DC_UNKNOWN_VARIANT, "0 is not the id");
}
END_TEST

START_TEST(attributes_reach_the_driver_and_a_second_launch_asks_nothing)
{
    stand_in *driver = load_stand_in();
    teams_args args = arguments((dc_where){0});
    args.x = 3;
    args.y = 4;
    args.clusters = args.rounds = args.links = 1;
    args.dc_scratch = (dc_buffer){aligned_alloc(16, 8000), 8000};
    assert_ok(teams_kernels[1](&args));
    const int calls = driver->calls;
    *driver->launch_log = '\0';
    assert_ok(teams_kernels[1](&args));
    ck_assert_str_eq(driver->launch_log, "10; 12 cluster 3 4 1; 30 cooperative; 1; 1 early; ");
    ck_assert_int_eq(driver->queries, 3);
    ck_assert_int_lt(driver->calls - calls, calls);
    free(args.dc_scratch.memory);
}
END_TEST

START_TEST(older_code_gets_no_cluster_and_never_starts_early)
{
    stand_in *driver = load_stand_in();
    teams_args args = arguments((dc_where){0});
    driver->architecture = 80;
    args.clusters = args.links = 1;
    assert_ok(teams_kernels[1](&args));
    ck_assert_str_eq(driver->launch_log, "10; 1; 1; 1; ");
    args.x = 2;
    assert_fails(teams_kernels[1](&args), DC_NO_CODE,
                 "pass clustered: a CLUSTER of several blocks needs sm_90 or later");
}
END_TEST

START_TEST(a_failure_to_count_fails_the_launch)
{
    stand_in *driver = load_stand_in();
    const teams_args args = arguments((dc_where){0});
    driver->failing_function = "cuOccupancyMaxActiveBlocksPerMultiprocessor";
    driver->failure = 700;
    assert_fails(teams_kernels[1](&args), DC_DEVICE_FAULT, "while finding the occupancy");
    ck_assert_int_eq(driver->launches, 0);
}
END_TEST

void add_tests(void)
{
    add_on(derived_values_and_counts_reach_the_kernel, CPU_AND_GPU);
    add_on(a_derived_value_that_does_not_fit_is_refused, CPU_AND_GPU);
    add_on(the_blocks_of_a_cluster_use_each_others_shared_memory, CPU_AND_GPU);
    add_on(a_cooperative_grid_meets_as_a_whole, CPU_AND_GPU);
    add_on(a_dependent_pass_sees_what_the_one_before_wrote, CPU_AND_GPU);
    add_on(impossible_launches_are_refused_before_any_pass_runs, CPU_AND_GPU);
    add_on(a_bad_tensor_map_is_refused_with_its_remedy, CPU_AND_GPU);
    add_on(the_driver_accepts_a_function_handle, GPU_ONLY);
    add_isolated(a_graph_keeps_attributes_and_tensor_maps);
    add_with_nvcc(a_function_is_found_by_the_name_of_its_pass, 1);
    add_with_nvcc(attributes_reach_the_driver_and_a_second_launch_asks_nothing, 1);
    add_with_nvcc(older_code_gets_no_cluster_and_never_starts_early, 1);
    add_with_nvcc(a_failure_to_count_fails_the_launch, 1);
}
