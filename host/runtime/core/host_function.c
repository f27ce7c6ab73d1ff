#include "core/host_function.h"

#include <stdlib.h>

#include "core/backend.h"
#include "core/error.h"
#include "core/lock.h"

/* Kept until the process ends. */
typedef struct dc_host_state {
    struct dc_host_state *next;
    unsigned long long context; /* 0 on the CPU */
    dc_lock lock;
    bool is_prepared;
    void *value;
    dc_message absence; /* the message of a DC_NO_CODE from prepare, which is then not retried */
} host_state;

static dc_host_function *function_of(const dc_call *call)
{
    return &call->family->built[call->id]->host;
}

static dc_status identify_context(const dc_call *call, unsigned long long *context)
{
    const dc_target target = function_of(call)->target;
    if (target != DC_TARGET_ANY && target != call->backend->target)
        return dc_fail(DC_NO_CODE, "it is a host function for the %s; choose another variant here",
                       target == DC_TARGET_CPU ? "CPU" : "GPU");
    const dc_status status = call->backend->enter();
    return status == DC_OK ? call->backend->identify_context(context) : status;
}

DC_DEFINE_LOCK(lock);

static host_state *state_for(dc_host_function *function, unsigned long long context)
{
    dc_acquire(&lock);
    host_state *state = function->states;
    while (state && state->context != context)
        state = state->next;
    if (!state && (state = calloc(1, sizeof *state))) {
        state->next = function->states;
        state->context = context;
        dc_init_lock(&state->lock);
        function->states = state;
    }
    dc_release(&lock);
    return state;
}

/* Catches a host function that returns its library's error code. That number would be taken for a
 * dc_status, and dc_error would still have an earlier message. */
static dc_status check_result(dc_status status, unsigned failures_before)
{
    if (status == DC_OK || dc_failure_count() != failures_before)
        return status;
    return dc_fail(DC_DEVICE_FAULT,
                   "its host function returned %d without a message; have it return DC_OK, or "
                   "what dc_fail gives",
                   (int)status);
}

/* Creating a library's handle allocates memory, which would otherwise spoil a graph capture. */
static dc_status call_prepare(const dc_call *call, dc_host_code code, host_state *state)
{
    const unsigned failures = dc_failure_count();
    int mode = DC_CAPTURE_RELAXED;
    if (call->backend->swap_capture_mode)
        call->backend->swap_capture_mode(&mode);
    const dc_status status = check_result(code.prepare(call->where, &state->value), failures);
    if (call->backend->swap_capture_mode)
        call->backend->swap_capture_mode(&mode);
    return status;
}

static dc_status prepare(const dc_call *call, host_state *state)
{
    const dc_host_code code = function_of(call)->code();
    if (state->absence.length > 0)
        return dc_fail(DC_NO_CODE, "%s", state->absence.text);
    const dc_status status =
        state->is_prepared || !code.prepare ? DC_OK : call_prepare(call, code, state);
    state->is_prepared = status == DC_OK;
    if (status == DC_NO_CODE)
        dc_append(&state->absence, "%s", dc_error());
    return status;
}

/* On a GPU the function is called under the lock, because it may set the stream of a shared handle
 * before it enqueues. On the CPU the function does the work itself, so a lock would serialize it.
 */
static dc_status enter(const dc_call *call, bool launches)
{
    unsigned long long context = 0;
    dc_status status = identify_context(call, &context);
    if (status != DC_OK)
        return status;
    host_state *state = state_for(function_of(call), context);
    if (!state)
        return dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some");

    const bool keeps_lock = call->backend->is_asynchronous;
    dc_acquire(&state->lock);
    status = prepare(call, state);
    if (!keeps_lock)
        dc_release(&state->lock);
    const unsigned failures = dc_failure_count();
    if (status == DC_OK && launches)
        status = check_result(
            function_of(call)->code().call(call->where, state->value, call->parameters), failures);
    if (keeps_lock)
        dc_release(&state->lock);
    return status;
}

dc_status dc_host_prepare(const dc_call *call) { return dc_blame(call, enter(call, false)); }
dc_status dc_host_launch(const dc_call *call) { return dc_blame(call, enter(call, true)); }
