/* CHOICE, CHAIN and sweeps, against plain function pointers; and the family chains. */
#include <stdio.h>

#include "chains.h"
#include "choosing.h"
#include "support.h"

/* A stage of the family choosing is m for mix, and f for fold. */
static const char deep_stages[] = "mfmmmfmmmmfmmmmmfmmmmmmmmmmmmmmmmmmmffffffmm";

static uint32_t follow(const char *stages, uint64_t nonce, uint32_t x)
{
    static uint32_t (*const mixes[])(uint32_t) = {mix_add, mix_xor, mix_rot};
    static uint32_t (*const folds[])(uint32_t) = {fold_high, fold_low};
    for (; *stages; nonce /= *stages++ == 'm' ? 3 : 2)
        x = *stages == 'm' ? mixes[nonce % 3](x) : folds[nonce % 2](x);
    return x;
}

static uint32_t follow_keyed(uint64_t nonce, uint32_t x, uint32_t key)
{
    static choosing_pair (*const unpacks[])(uint32_t, uint32_t) = {unpack_halves, unpack_keyed};
    static uint32_t (*const packs[])(choosing_pair, uint32_t) = {pack_sum, pack_salted, pack_first};
    for (int round = 0; round < 2; round++, nonce /= 6)
        x = packs[nonce / 2 % 3](unpacks[nonce % 2](x, key), key);
    return x;
}

START_TEST(any_signature_works_and_out_of_range_gives_zero)
{
    const double want[4][8] = {{-7, 'y', 1.5, 17, 0x30002, follow("mfm", 0, 1),
                                follow_keyed(0, 80, 5), follow(deep_stages, 0, 1)},
                               {-4, 'n', 6, 85, 0x40001, follow("mfm", 17, 1),
                                follow_keyed(35, 80, 5),
                                follow(deep_stages, CHOOSING_DEEP_COUNT - 1, 1)},
                               {99},
                               {99, [7] = follow(deep_stages, 1ULL << 32, 1)}};
    for (int id = 1; id < CHOOSING_COUNT; id++) {
        double got[4][8];
        assert_ok(choosing_run(
            id, &(choosing_args){enter(_i), CHOOSING_SIGNATURES, .blocks = 1, .numbers = *got}));
        for (int i = 0; i < 32; i++)
            assert_near(got[i / 8][i % 8], want[i / 8][i % 8], 0, "thread %d, [%d]", i / 8, i % 8);
    }
}
END_TEST

static uint32_t result_of(int job, uint64_t nonce)
{
    const uint8_t low_byte = (uint8_t)follow("m", nonce, CHOOSING_SEED);
    if (job == CHOOSING_NARROWED)
        return nonce < 3 ? mix_xor(low_byte) : low_byte / 2;
    if (job == CHOOSING_KEYED)
        return follow_keyed(nonce, CHOOSING_SEED, CHOOSING_KEY);
    return follow(job == CHOOSING_DEEP     ? deep_stages
                  : job == CHOOSING_SINGLE ? "m"
                                           : "mfm",
                  nonce, CHOOSING_SEED);
}

/* There is room for one nonce more than should be visited. */
static void check_sweep(dc_where on, int job, uint64_t first, uint64_t end, uint64_t count,
                        int blocks)
{
    const uint64_t stop = end < count ? end : count, length = first < stop ? stop - first : 0;
    uint32_t *visits = calloc(length + 1, sizeof *visits),
             *results = calloc(length + 1, sizeof *results);
    assert_ok(
        choosing_run(CHOOSING_ID_F32, &(choosing_args){on, job, first, end, (int64_t)length + 1,
                                                       blocks, visits, .results = results}));
    for (uint64_t i = 0; i <= length; i++) {
        const uint32_t want = result_of(job, first + i);
        const bool is_due = i < length && (job != CHOOSING_ODD_RESULTS || want % 2);
        if (visits[i] != is_due || results[i] != (is_due ? want : 0))
            ck_abort_msg("job %d, %lu to %lu: nonce %lu had %u visits and %u, not %u", job,
                         (unsigned long)first, (unsigned long)end, (unsigned long)(first + i),
                         visits[i], results[i], want);
    }
    free(visits);
    free(results);
}

START_TEST(a_sweep_visits_every_range_of_a_small_chain)
{
    const dc_where on = enter(_i);
    for (uint64_t first = 0; first <= CHOOSING_TINY_COUNT + 1; first++) {
        for (uint64_t end = 0; end <= CHOOSING_TINY_COUNT + 1; end++) {
            check_sweep(on, CHOOSING_TINY, first, end, CHOOSING_TINY_COUNT, 1);
            check_sweep(on, CHOOSING_ODD_RESULTS, first, end, CHOOSING_TINY_COUNT, 1);
        }
        check_sweep(on, CHOOSING_SINGLE, first % 4, first / 4, CHOOSING_SINGLE_COUNT, 1);
        check_sweep(on, CHOOSING_NARROWED, first, 6, CHOOSING_NARROWED_COUNT, 1);
        check_sweep(on, CHOOSING_KEYED, first, UINT64_MAX, CHOOSING_KEYED_COUNT, 2);
    }
}
END_TEST

/* The chain has over 2^63 nonces. Its prefixes number 1,417,176, so the longer ranges have several
 * rows, and some of those carry through many stages. */
START_TEST(a_sweep_visits_ragged_ranges_of_a_long_chain)
{
    const dc_where on = enter(_i);
    const uint64_t count = CHOOSING_DEEP_COUNT, row = 1417176;
    ck_assert(count > 1ULL << 63 && CHOOSING_DEEP_SWEEP_THREADS == (row - 1) / DC_SWEEP_WIDTH + 1);
    check_sweep(on, CHOOSING_DEEP, (1ULL << 32) - 1001, (1ULL << 32) + 777, count, 3);
    check_sweep(on, CHOOSING_DEEP, 5 * row - 1, 5 * row + 1, count, 1);
    check_sweep(on, CHOOSING_DEEP, count / 3 - row - 5, count / 3 + row + 3, count, 7);
    check_sweep(on, CHOOSING_DEEP, count - row - 9, UINT64_MAX, count, 2000);
}
END_TEST

START_TEST(break_ends_a_threads_sweep_and_continue_does_not)
{
    uint32_t visits[CHOOSING_TINY_COUNT] = {0}, results[CHOOSING_TINY_COUNT] = {0}, total = 0;
    assert_ok(choosing_run(CHOOSING_ID_F32,
                           &(choosing_args){enter(_i), CHOOSING_BREAK, 0, CHOOSING_TINY_COUNT,
                                            CHOOSING_TINY_COUNT, 1, visits, .results = results}));
    for (int nonce = 0; nonce < CHOOSING_TINY_COUNT; nonce++)
        total += visits[nonce];
    ck_assert(total == 1 && visits[6] == 1);
}
END_TEST

START_TEST(the_host_turns_numbers_into_names_and_back)
{
    char names[CHOOSING_DEEP_NAME_SIZE];
    uint64_t nonce = 0;
    ck_assert(CHOOSING_MIX_COUNT == 3 && CHOOSING_TINY_COUNT == 18 &&
              CHAINS_RECIPE_COUNT == 5159780352);
    assert_ok(choosing_tiny_name(1 + 3 * 0 + 6 * 2, names, CHOOSING_TINY_NAME_SIZE));
    ck_assert_str_eq(names, "mix_xor,fold_high,mix_rot");
    assert_ok(choosing_tiny_find(" mix_rot, fold_low + mix_add\r\n", &nonce));
    ck_assert_uint_eq(nonce, 5);
#define NAME(number, function) #number #function
    ck_assert_str_eq(CHOOSING_FOLD_CHOICES(NAME), "0fold_high1fold_low");
    assert_ok(choosing_fold_name(1, names, CHOOSING_FOLD_NAME_SIZE));
    ck_assert_str_eq(names, "fold_low");
    for (uint64_t number = CHOOSING_DEEP_COUNT - 1; number > 0; number = number / 7 * 2) {
        assert_ok(choosing_deep_name(number, names, sizeof names));
        assert_ok(choosing_deep_find(names, &nonce));
        ck_assert_uint_eq(nonce, number);
    }

    assert_fails(choosing_tiny_name(18, names, sizeof names), DC_BAD_ARGUMENTS,
                 "choosing: tiny: there is no number 18; keep it below 18");
    assert_fails(choosing_tiny_name(0, names, 25), DC_BAD_ARGUMENTS, "need 26 bytes");
    ck_assert_str_eq(names, "");
    assert_fails(choosing_tiny_find("mix_add,fold,mix_add", &nonce), DC_BAD_ARGUMENTS,
                 "in stage 2 of 3, fold is not a function of fold; name one of fold_high fold_low");
    assert_fails(choosing_tiny_find("mix_add,fold_low", &nonce), DC_BAD_ARGUMENTS,
                 "in stage 3 of 3, a function of mix is missing");
    assert_fails(choosing_mix_find("mix_add mix_xor", &nonce), DC_BAD_ARGUMENTS,
                 "\"mix_xor\" is left over");
    assert_fails(choosing_mix_find(NULL, &nonce), DC_BAD_ARGUMENTS, "NULL");
}
END_TEST

/* The reference uses the choice too. dc-check compares each thread's function, and one more. */
START_TEST(a_choice_may_have_a_thousand_functions)
{
    enter(_i);
    enter_scratch();
    write_project("k.m4");
    use_fake_clock("");
    write_file("k.cu", "#include \"f.h\"\nDC_KERNEL { out[blockIdx.x] = many(blockIdx.x, 7); }\n");
    write_file("r.c", "DC_REFERENCE {\n    for (int k = 0; k <= MANY_COUNT; k++)\n"
                      "        out[k] = k < 1000 ? (7 + k) * k ^ 7 >> k % 3 : 0;\n}\n");
    assert_runs(
        "seq 0 999 | sed 's/.*/DC_INLINE int f&(int x) { return (x + &) * & ^ x >> & %% 3; }/' "
        ">f.h && "
        "echo \"FAMILY(k, k.cu) REFERENCE(r.c) CHOICE(many, int, (int x)$(seq -f ', f%%g' 0 999))"
        " OUT(int, out, MANY_COUNT + 1) BLOCK(1) GRID(MANY_COUNT + 1) CHECK_CASE(all)\" >k.m4 && "
        "make -s -j4 BACKENDS=%s dc-check",
        _i == ON_GPU ? "cuda" : "cpu");
    assert_has(output, "1 passed, 0 failed");
}
END_TEST

START_TEST(a_proxy_calls_through_no_pointer)
{
    enter_scratch();
    write_project("$(ROOT)/kernels/chains/chains.m4");
    assert_runs("mkdir kept && make -s BACKENDS=cuda ARCHS=90 NVCCFLAGS='-keep -keep-dir kept' "
                "build/lib/libchains.a && grep -c '\\.entry' kept/*.ptx");
    ck_assert_str_eq(output, "6\n");
    ck_assert_int_eq(shell("grep -E '\\<call\\>|\\.func|\\.local' kept/*.ptx"), 1);
}
END_TEST

/* A row of the sweep is 12^6 = 2,985,984 nonces. */
START_TEST(chains_finds_what_function_pointers_do)
{
    const uint64_t row = 2985984, high = 1ULL << 32;
    const uint64_t ranges[][2] = {{0, 1},
                                  {high - 1, high + 1},
                                  {high - 70001, high + 50003},
                                  {143 * row - 17, 144 * row + 100001},
                                  {CHAINS_RECIPE_COUNT - 12345, CHAINS_RECIPE_COUNT}};
    for (int r = 0; r < COUNT(ranges); r++) {
        chains_match want, got;
        chains_args args = {enter(_i), ranges[r][0],    ranges[r][1],
                            99 + r,    1000000007U * r, .nearest = &want};
        assert_ok(chains_reference(CHAINS_ID_SWEEP, &args));
        args.nearest = &got;
        for (int id = 1; id < CHAINS_COUNT; id++) {
            assert_ok(chains_run(id, &args));
            ck_assert_msg(got.nonce == want.nonce && got.distance == want.distance,
                          "%s, range %d: %llu at %llu, not %llu at %llu", chains_name(id), r,
                          got.nonce, got.distance, want.nonce, want.distance);
        }
    }
}
END_TEST

START_TEST(nearest_prints_the_chain_by_name)
{
    chains_match want;
    char names[CHAINS_RECIPE_NAME_SIZE];
    assert_ok(chains_reference(CHAINS_ID_SWEEP, &(chains_args){enter(_i), 4294960000, 4294990000, 7,
                                                               4096, .nearest = &want}));
    assert_ok(chains_recipe_name(want.nonce, names, sizeof names));
    assert_runs("\"$BIN/nearest\" 7 0x1000 4294960000 4294990000");
    assert_has(output, names);
    assert_refused("cannot use \"-1\"", "\"$BIN/nearest\" -1 5");
    assert_refused("the range of nonces is empty", "\"$BIN/nearest\" 1 5 9 9");
}
END_TEST

void add_tests(void)
{
    add_on(any_signature_works_and_out_of_range_gives_zero, CPU_AND_GPU);
    add_on(a_sweep_visits_every_range_of_a_small_chain, CPU_AND_GPU);
    add_on(a_sweep_visits_ragged_ranges_of_a_long_chain, CPU_AND_GPU);
    add_on(break_ends_a_threads_sweep_and_continue_does_not, CPU_AND_GPU);
    add_test(the_host_turns_numbers_into_names_and_back);
    add_on(a_choice_may_have_a_thousand_functions, CPU_AND_GPU);
    add_with_nvcc(a_proxy_calls_through_no_pointer, 1);
    add_on(chains_finds_what_function_pointers_do, CPU_AND_GPU);
    add_on(nearest_prints_the_chain_by_name, CPU_AND_GPU);
}
