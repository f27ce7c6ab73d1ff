/* Random kernels without branches, and a judge of their races that compares every pair of accesses.
 */
#ifndef TESTS_PROGRAMS_H
#define TESTS_PROGRAMS_H

#include <stdbool.h>

enum { MAX_STEPS = 32, NO_CUT = -1 };

typedef enum { LOAD, STORE, ADD, MEET } operation;
typedef enum { IN_SHARED, IN_OWN_SLICE, IN_COMMON } memory;

/* Thread t uses the element (t / divisor) ^ flip, of width bytes. Threads meet in groups of
 * `group`.
 */
typedef struct {
    operation operation;
    memory memory;
    int width, divisor, flip, group;
} step;

typedef struct {
    step steps[MAX_STEPS];
    int count;
} program;

void make_sound_program(program *made, unsigned seed);

/* To cut a step is to leave out a meeting, or to add without an atomic. */
bool can_cut(const program *one, int cut);
bool has_race(const program *one, int cut);

/* Writes f.m4 and its sources, with the case pP_N for the program P with the cut NO_CUT + N. */
void write_programs(const program *all, int count);

#endif
