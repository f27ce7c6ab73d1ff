/* Builds error messages, and keeps the last message of each thread. */
#ifndef DIECAST_CORE_ERROR_H
#define DIECAST_CORE_ERROR_H

#include "diecast/generated/family.h"

enum { DC_MESSAGE_SIZE = 2048 };

/* A text buffer that truncates rather than overflows. Initialize it with {0}. */
typedef struct {
    char text[DC_MESSAGE_SIZE];
    size_t length;
} dc_message;

void dc_append(dc_message *message, const char *format, ...) DC_PRINTF(2, 3);

/* How many times this thread's message has been set. */
unsigned dc_failure_count(void);

/* Returns status. Unless status is DC_OK, puts the names of the family and the variant before this
 * thread's message. */
dc_status dc_blame(const dc_call *call, dc_status status);

/* Like dc_blame, and also names the pass unless it is the first. */
dc_status dc_blame_pass(const dc_call *call, int pass, dc_status status);

#endif
