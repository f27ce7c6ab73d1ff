/* Finds the source lines of the harness's own code, with addr2line. */
#ifndef DIECAST_TRACKER_LINES_H
#define DIECAST_TRACKER_LINES_H

#include <stdint.h>

/* Returns text such as "k.cu:15 (from k.cu:26)" for a return address, which may be 0. The text
 * lasts for the next few hundred calls. */
const char *line_of(uintptr_t code);

#endif
