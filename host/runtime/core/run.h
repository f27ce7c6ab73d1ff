/* Launches that allocate memory of their own, for copies of host arrays and for scratch. */
#ifndef DIECAST_CORE_RUN_H
#define DIECAST_CORE_RUN_H

#include "diecast/generated/family.h"

/* Launches a call whose pointers have been checked. is_copied has an entry for each of the call's
 * arrays, and marks those to be copied to the back end and back. If scratch.memory is NULL, the
 * scratch is allocated too. Waits for the stream if it has allocated anything. */
dc_status dc_run_copying(const dc_call *call, const bool *is_copied, dc_buffer scratch);

#endif
