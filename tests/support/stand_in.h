/* The controls of a stand-in for libcuda.so.1. It has two devices, whose 10 multiprocessors each
 * hold 3 blocks. It keeps the driver's rules on contexts and shared memory, but runs no code. */
#ifndef TESTS_STAND_IN_H
#define TESTS_STAND_IN_H

#include <stdbool.h>
#include <stddef.h>

enum { STAND_IN_DEVICES = 2 };

typedef struct {
    /* A test sets these. */
    int architecture, max_threads, max_shared[STAND_IN_DEVICES];
    int failure;                          /* the CUresult of the calls that fail: */
    const char *failing_function;         /* all those of this function, */
    int failing_call;                     /* and the one with this number, from 1 */
    void (*on_launch)(void **parameters); /* for a kernel without attributes */
    void (*set_device)(int device);
    void (*destroy_context)(bool is_primary); /* leaves it current, as the driver does */

    /* The stand-in sets these. */
    int calls, libraries, functions, attributes_set, launches, allocations;
    int references;       /* to primary contexts */
    int queries;          /* about occupancy */
    char launch_log[256]; /* the blocks and the attributes of each launch that could have some */
    char last_kernel[128];
    void *last_stream;
} stand_in;

#endif
