/* The clock. */
#ifndef DIECAST_HARNESS_CLOCK_H
#define DIECAST_HARNESS_CLOCK_H

double now(void);

#endif
