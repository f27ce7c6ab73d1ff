/* The part of min and max that kernels and manifests share. Not for users. */
#ifndef DIECAST_OPERANDS_H
#define DIECAST_OPERANDS_H

/* This keeps -Wshadow quiet about nested uses. __COUNTER__ cannot give them names of their own,
 * since diecast/cpu_threads.h takes any use of it for a barrier. */
#pragma GCC system_header

/* Declares dc_left and dc_right. Each operand appears once, so that nested calls do not grow
 * exponentially. Subtracting 0 lets it be a bit field. */
#define DC_DECLARE_OPERANDS(a, b) \
    __auto_type dc_left = (a)-0;  \
    __auto_type dc_right = (b)-0

#endif
