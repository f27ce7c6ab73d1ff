/* Tells the user how far a run has got. If standard error is a terminal, it has one line, which is
 * rewritten. A log gets a line on standard output now and then, and none if the run is short. */
#ifndef DIECAST_HARNESS_STATUS_H
#define DIECAST_HARNESS_STATUS_H

#include "core/error.h"

/* Starts a stage of the run, for the estimate of the time left. later_stages more are to come, each
 * about as long. If seconds_left is finite, the run is to end by then. */
void begin_stage(int later_stages, double seconds_left);

/* Shows the text, the fastest time if that is finite, and the time left. share_done is from 0 to 1,
 * of the current stage. */
void show_status(const char *text, double fastest, double share_done);

/* Erases the line on a terminal. Call it before printing anything else. */
void clear_status(void);

/* Appends a time such as "12.5 us" or "3 min". */
void append_seconds(dc_message *message, double seconds);

#endif
