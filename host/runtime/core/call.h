/* Sends a call through its variant's binder, and has the actions that the binder may end with. */
#ifndef DIECAST_CORE_CALL_H
#define DIECAST_CORE_CALL_H

#include "diecast/generated/family.h"

/* Sets the call's where and backend. */
dc_status dc_choose_backend(dc_call *call, dc_where wish);

/* Resolves the back end and runs the binder, which ends by calling call->action. The caller sets
 * the call's family, id, args and action. */
dc_status dc_bind(dc_call *call);

/* Like dc_bind, for an action that uses only the host. Unless the call measures_args_where, it
 * never starts CUDA. */
dc_status dc_bind_on_host(dc_call *call);

/* An action that checks whether the device could run the call, and launches nothing. */
dc_status dc_check_device(const dc_call *call);

/* An action that launches the call. Its arrays must already have been checked and placed. */
dc_status dc_start(const dc_call *call);

#endif
