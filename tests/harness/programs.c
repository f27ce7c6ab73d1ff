#include "programs.h"

#include <stdio.h>

#include "support.h"

enum { THREADS = 128, BLOCKS = 2, STEPS_OF_ACCESS = 10 };

bool can_cut(const program *one, int cut)
{
    return cut == NO_CUT || one->steps[cut].operation >= ADD;
}

static bool overlap(const step *a, int t, const step *b, int u)
{
    const int first = (t % THREADS / a->divisor ^ a->flip) * a->width;
    const int second = (u % THREADS / b->divisor ^ b->flip) * b->width;
    return a->memory == b->memory && (a->memory == IN_COMMON || t / THREADS == u / THREADS) &&
           first < second + b->width && second < first + a->width;
}

/* The groups are nested, so a chain of meetings joins two threads only if one of them does. */
static bool meet_between(const program *one, int cut, int first, int t, int second, int u)
{
    for (int i = first; i < second; i++)
        if (i != cut && one->steps[i].operation == MEET &&
            t / one->steps[i].group == u / one->steps[i].group)
            return true;
    return false;
}

bool has_race(const program *one, int cut)
{
    for (int i = 0; i < one->count; i++) {
        for (int j = i; j < one->count; j++) {
            const step *a = &one->steps[i], *b = &one->steps[j];
            if (a->operation == MEET || b->operation == MEET || a->memory != b->memory ||
                (a->operation == b->operation && a->operation != STORE && i != cut && j != cut))
                continue;
            for (int t = 0; t < BLOCKS * THREADS; t++)
                for (int u = 0; u < BLOCKS * THREADS; u++)
                    if (t != u && overlap(a, t, b, u) && !meet_between(one, cut, i, t, j, u))
                        return true;
        }
    }
    return false;
}

static int pick(unsigned *state, int count)
{
    *state = *state * 1664525 + 1013904223;
    return (int)(*state >> 16) % count;
}

static step random_access(unsigned *state)
{
    static const int flips[] = {0, 0, 1, 3, 16, 21, 32, 127}, divisors[] = {1, 1, 2, 16, 32, 128};
    step next = {.operation = (operation)pick(state, MEET), .divisor = 1};
    next.memory = (memory)(pick(state, next.operation == ADD ? 5 : 4) / 2);
    next.width = next.operation == ADD || pick(state, 2) ? 4 : 1 << pick(state, 2);
    next.flip = flips[pick(state, COUNT(flips))];
    if (next.operation != STORE)
        next.divisor = divisors[pick(state, COUNT(divisors))];
    return next;
}

/* Before each access goes the smallest meeting that makes it sound, or now and then a larger one.
 */
void make_sound_program(program *made, unsigned seed)
{
    static const int groups[] = {1, 16, 32, THREADS};
    made->count = 0;
    for (int i = 0; i < STEPS_OF_ACCESS; i++) {
        const step next = random_access(&seed);
        const int start = made->count;
        int size = pick(&seed, 4) ? 0 : pick(&seed, COUNT(groups));
        do {
            made->count = start;
            if (size > 0)
                made->steps[made->count++] = (step){MEET, .group = groups[size]};
            made->steps[made->count++] = next;
        } while (has_race(made, NO_CUT) && ++size < COUNT(groups));
    }
}

/* A store's value depends on the thread and the step, so that two stores differ. */
static void write_step(FILE *file, const step *one, int index)
{
    static const char *const memories[] = {"tile", "own", "common"};
    char place[128];
    (void)snprintf(place, sizeof place, "((uint%d_t *)%s)[t / %d ^ %d]", 8 * one->width,
                   memories[one->memory], one->divisor, one->flip);
    if (one->operation == LOAD)
        (void)fprintf(file, "sum += %s;\n", place);
    else if (one->operation == STORE)
        (void)fprintf(file, "%s = (uint%d_t)(0x01010101U * (1 + (t + 37 * %d) %% 255));\n", place,
                      8 * one->width, index);
    else if (one->operation == ADD)
        (void)fprintf(file, "if (cut == %d) %s += 1; else atomicAdd(&%s, 1U);\n", index, place,
                      place);
    else
        (void)fprintf(file, "if (cut != %d) %s;\n", index,
                      one->group == 16   ? "__syncwarp(0xffffU << (t & 16))"
                      : one->group == 32 ? "__syncwarp()"
                                         : "__syncthreads()");
}

void write_programs(const program *all, int count)
{
    FILE *manifest = fopen("f.m4", "w"), *source = fopen("f.cu", "w");
    ck_assert(manifest && source);
    (void)fprintf(manifest,
                  "FAMILY(f, f.cu) REFERENCE(reference.c) ARG(int, which) ARG(int, cut)\n"
                  "OUT(int, y, 256) SCRATCH(unsigned, slices, 512)\n"
                  "BLOCK(%d) GRID(%d)\n",
                  THREADS, BLOCKS);
    (void)fprintf(source, "static __device__ unsigned common[128];\nDC_KERNEL { __shared__ "
                          "unsigned tile[128]; const int t = threadIdx.x;\n"
                          "unsigned sum = 0, *own = slices + 256 * blockIdx.x;\n"
                          "tile[t] = own[t] = 0; __syncthreads();\n");
    for (int p = 0; p < count; p++) {
        (void)fprintf(source, "if (which == %d) {\n", p);
        for (int i = 0; i < all[p].count; i++)
            write_step(source, &all[p].steps[i], i);
        (void)fprintf(source, "}\n");
        for (int cut = NO_CUT; cut < all[p].count; cut++)
            if (can_cut(&all[p], cut))
                (void)fprintf(manifest, "CHECK_CASE(p%d_%d, which = %d, cut = %d)\n", p,
                              cut - NO_CUT, p, cut);
    }
    (void)fprintf(source, "own[128 + t] = sum; y[blockIdx.x * 128 + t] = t; }\n");
    ck_assert(fclose(manifest) == 0 && fclose(source) == 0);
    write_file("reference.c", "DC_REFERENCE { for (int i = 0; i < 256; i++) y[i] = i % 128; }\n");
}
