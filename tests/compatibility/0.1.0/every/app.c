/* Usage: app run|best
 *
 * With "run", calls every built variant and prints what it gave. With "best", prints the sibling
 * that wisdom chooses for each answer of both families. */
#include <stdio.h>
#include <string.h>

#include "every.h"
#include "plain.h"

static void run(int id)
{
    const bool is_double = every_real_of(id) == EVERY_REAL_F64;
    float singles[] = {1, 2, 3, 0, 0, 0, 100};
    double doubles[] = {1, 2, 3, 0, 0, 0, 100};
    int indices[3];
    every_args args = {.n = 3, .most = 3, .scale = 2, .indices = indices};
    args.bias = &(every_pair){0, 10};
    args.x = is_double ? (void *)doubles : singles;
    args.y = is_double ? (void *)&doubles[3] : &singles[3];
    args.sum = is_double ? (void *)&doubles[6] : &singles[6];
    if (every_run(id, &args) == DC_OK)
        printf("%s %g\n", every_name(id), is_double ? doubles[6] : (double)singles[6]);
    else
        puts(dc_error());
}

static void call_through_the_table(void)
{
    const dc_where on = every_where();
    const float start[] = {1, 2, 3, 0, 0, 0, 0};
    float *reals = dc_upload(on, start, sizeof start), sum = 0;
    every_args args = {.n = 3, .most = 3, .scale = 1, .x = reals, .y = reals + 3, .sum = reals + 6};
    args.indices = dc_alloc(on, 3 * sizeof(int));
    every_scratch_bytes(1, &args, &args.dc_scratch.bytes);
    args.dc_scratch.memory = dc_alloc(on, args.dc_scratch.bytes);
    if (kernels[1](&args) == DC_OK && dc_download(on, &sum, args.sum, sizeof sum) == DC_OK)
        printf("table call %g\n", (double)sum);
    else
        puts(dc_error());
}

int main(int argc, char **argv)
{
    const bool runs = argc > 1 && strcmp(argv[1], "run") == 0;
    for (int id = 1; id < EVERY_COUNT; id++) {
        if (runs && every_built(id))
            run(id);
        else if (!runs && every_method_of(id) == EVERY_METHOD_NARROW)
            puts(every_name(every_best(id, &(every_args){.n = 100, .most = 100})));
    }
    if (!runs)
        puts(plain_name(plain_best(plain_find("threads32"), &(plain_args){.n = 100})));

    char names[EVERY_STEPS_NAME_SIZE];
    if (runs && every_steps_name(1, names, sizeof names) == DC_OK)
        puts(names);
    if (runs && kernels[every_find("negate")](&(every_args){.n = 1}) == DC_BAD_ARGUMENTS)
        puts(dc_error());
    if (runs)
        call_through_the_table();
}
