/* The results of the built-ins: against MPFR, and on a GPU also against the CPU. */
#include <inttypes.h>
#include <stdio.h>

#include "calling.h"
#include "meanings.h"
#include "moving.h"
#include "support.h"

typedef struct {
    const char *name, *result, *operand;
    int arity;
} row;

/* NOLINTBEGIN(readability-duplicate-include) */
#define ROW(name, result, arity, operand) {#name, #result, #operand, arity},
static const row half_rows[] = {
#define ROWS_OF_HALF
#include "families/calling_rows.h"
};
static const row bfloat16_rows[] = {
#define ROWS_OF_BFLOAT16
#include "families/calling_rows.h"
};
static const row other_rows[] = {
#define OTHER_ROWS
#include "families/calling_rows.h"
};
/* NOLINTEND(readability-duplicate-include) */

static const struct {
    int id;
    const row *rows;
    int count;
} parts[] = {{CALLING_ID_HALF, half_rows, COUNT(half_rows)},
             {CALLING_ID_BFLOAT16, bfloat16_rows, COUNT(bfloat16_rows)},
             {CALLING_ID_OTHERS, other_rows, COUNT(other_rows)}};

enum { FEW = 1500, MANY = 1 << 17, MOST_SHOWN = 4 };

static uint64_t operands[MANY][3], results[MANY], cpu_results[MANY];

/* Every pair of edges, and then random values. Given room, one operand of 16 bits or fewer takes
 * every value. */
static void make_operands(const builtin *function, int seed_value, int count)
{
    unsigned short seed[3] = {(unsigned short)seed_value};
    const format type = function->operand;
    const int edges = function->arity == 1 ? EDGES : EDGES * EDGES;
    const int values = type.lanes == 1 && type.bits <= 16 ? 1 << type.bits : count;
    for (int i = 0; i < count; i++) {
        const int places[] = {i, i / EDGES, i + 7 * (i / EDGES)};
        for (int k = 0; k < COUNT(places); k++)
            operands[i][k] = i < edges ? edge_value(type, places[k]) : random_value(type, seed);
        if (i >= count - values && edges + values < count)
            operands[i][0] = (uint64_t)(count - 1 - i);
    }
}

typedef __typeof__(calling_run) runner;

/* Checks each result against the reference. Past the first FEW, a result that equals the CPU's need
 * not be checked, and where the two differ, both must be right. Prints the first few mistakes. */
static bool check_row(runner *run, dc_where on, int part, int index, int count)
{
    const row *spec = &parts[part].rows[index];
    const char *narrow = calling_name(parts[part].id);
    const builtin function = {spec->name, format_of(spec->result, narrow),
                              format_of(spec->operand, narrow), spec->arity};
    make_operands(&function, index, count);
    memset(results, 0, count * sizeof *results);
    memset(cpu_results, 0, count * sizeof *cpu_results);
    assert_ok(run(parts[part].id, &(calling_args){on, index, count, operands[0], results}));
    if (count > FEW)
        assert_ok(calling_run(
            parts[part].id,
            &(calling_args){{.backend = DC_CPU}, index, count, operands[0], cpu_results}));

    int wrong = 0;
    for (int i = 0; i < count && wrong < MOST_SHOWN; i++) {
        uint64_t want, got = results[i];
        if (i >= FEW && got == cpu_results[i])
            continue;
        const bool passes = is_right(&function, operands[i], got, &want);
        if (passes && (i < FEW || is_right(&function, operands[i], got = cpu_results[i], &want)))
            continue;
        (void)fprintf(stderr,
                      "%s: %s of %s %" PRIx64 " %" PRIx64 " %" PRIx64 ": %s %" PRIx64
                      ", want %" PRIx64 "\n",
                      narrow, spec->name, spec->operand, operands[i][0], operands[i][1],
                      operands[i][2], passes ? "the CPU got" : "got", got, want);
        wrong++;
    }
    return wrong == 0;
}

static void check_rows(runner *run, dc_where on)
{
    int wrong = 0;
    for (int part = 0; part < COUNT(parts); part++)
        for (int index = 0; index < parts[part].count; index++)
            wrong += !check_row(run, on, part, index, on.backend == DC_CUDA ? MANY : FEW);
    ck_assert_int_eq(wrong, 0);
}

START_TEST(every_builtin_gives_what_cuda_defines) { check_rows(calling_run, enter(_i)); }
END_TEST

/* Builds another copy of the family, with its source edited by sed, and checks that on the GPU. */
static void check_copy(const char *script, const char *settings)
{
    const dc_where on = enter(ON_GPU);
    enter_scratch();
    write_project("calling.m4");
    assert_runs("cp \"$ROOT\"/tests/kernels/families/calling* . && sed -i '%s' calling.cu && "
                "make -s -j3 BACKENDS=cuda %s build/lib/libcalling.so",
                script, settings);
    void *address = dlsym(dlopen("build/lib/libcalling.so", RTLD_NOW), "calling_run");
    runner *run;
    ck_assert_ptr_nonnull(address);
    memcpy(&run, &address, sizeof run);
    check_rows(run, on);
}

/* An older architecture lacks some instructions, and so has other code. */
START_TEST(so_does_the_code_for_sm_75) { check_copy("", "ARCHS=75"); }
END_TEST

START_TEST(so_does_the_code_for_sm_80) { check_copy("", "ARCHS=80"); }
END_TEST

/* This shows that meanings.c has understood CUDA. */
START_TEST(so_do_cudas_own_headers)
{
    check_copy(
        "s|^#include \"diecast/builtins.h\"|#include <cuda_bf16.h>\\n#include <cuda_fp16.h>|", "");
}
END_TEST

START_TEST(hinted_loads_and_stores_move_every_byte)
{
    uint4 in[128], out[128] = {0};
    int copied = 0;
    unsigned short seed[3] = {1};
    for (size_t i = 0; i < sizeof in; i++)
        ((unsigned char *)in)[i] = (unsigned char)(1 + nrand48(seed) % 255);
    assert_ok(moving_run(1, &(moving_args){enter(_i), &copied, in, out}));
    ck_assert_int_eq(copied, 60);
    ck_assert_mem_eq(out, in, copied * sizeof *in);
    ck_assert_int_eq(out[copied].x, 0);
}
END_TEST

void add_tests(void)
{
    add_on(every_builtin_gives_what_cuda_defines, CPU_AND_GPU);
    add_on(hinted_loads_and_stores_move_every_byte, CPU_AND_GPU);
    add_isolated(so_does_the_code_for_sm_75);
    add_isolated(so_does_the_code_for_sm_80);
    add_isolated(so_do_cudas_own_headers);
}
