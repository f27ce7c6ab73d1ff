/* Identifies this machine's processor. */
#ifndef DIECAST_CPU_PROCESSOR_H
#define DIECAST_CPU_PROCESSOR_H

/* The model's name, from /proc/cpuinfo. */
const char *dc_processor(void);

#endif
