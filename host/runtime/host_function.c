/* Runs the variants that are host functions, and keeps their state for each CUDA context. */
#include <pthread.h>
#include <stdlib.h>

#include "driver.h"
#include "runtime.h"

/* Kept until the process ends. */
typedef struct dc_host_state {
    struct dc_host_state *next;
    unsigned long long context; /* 0 on the CPU */
    pthread_mutex_t lock;
    bool is_prepared;
    void *value;
    dc_message absence; /* why there is no code, which is not asked again */
} host_state;

static dc_host_function *function_of(const dc_call *call)
{
    return &call->family->built[call->id]->host;
}

/* By id, since a context that is made anew may have the address of an old one. */
static dc_status identify_context(const dc_call *call, unsigned long long *context)
{
    const int needed = function_of(call)->backend;
    const bool on_gpu = call->where.backend == DC_CUDA;
    if (needed != DC_ANY && (needed == DC_CUDA) != on_gpu)
        return dc_fail(DC_NO_CODE, "it is a host function for the %s; choose another variant here",
                       needed == DC_CUDA ? "GPU" : "CPU");
    if (!on_gpu)
        return DC_OK;
    const dc_status status = dc_driver_enter();
    return status != DC_OK
               ? status
               : dc_driver_check(dc_driver.cuCtxGetId(NULL, context), "finding the context");
}

static host_state *state_for(dc_host_function *function, unsigned long long context)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    host_state *state = function->states;
    while (state && state->context != context)
        state = state->next;
    if (!state && (state = calloc(1, sizeof *state))) {
        state->next = function->states;
        state->context = context;
        pthread_mutex_init(&state->lock, NULL);
        function->states = state;
    }
    pthread_mutex_unlock(&lock);
    return state;
}

/* A library's own code, returned as it is, would pass for a status, with an old message. */
static dc_status vet(dc_status status, unsigned failures_before)
{
    if (status == DC_OK || dc_failure_count() != failures_before)
        return status;
    return dc_fail(DC_DEVICE_FAULT,
                   "its host function returned %d without a message; have it return DC_OK, or "
                   "what dc_fail gives",
                   (int)status);
}

static dc_status prepare(const dc_call *call, host_state *state)
{
    const dc_host_code code = function_of(call)->code();
    if (state->absence.length > 0)
        return dc_fail(DC_NO_CODE, "%s", state->absence.text);
    const unsigned failures = dc_failure_count();
    const dc_status status = state->is_prepared || !code.prepare
                                 ? DC_OK
                                 : vet(code.prepare(call->where, &state->value), failures);
    state->is_prepared = status == DC_OK;
    if (status == DC_NO_CODE)
        dc_append(&state->absence, "%s", dc_error());
    return status;
}

/* On a GPU the call is made under the lock, as it may have to give its handle a stream first. It
 * only enqueues, whereas on the CPU it does the work. */
static dc_status enter(const dc_call *call, bool launches)
{
    unsigned long long context = 0;
    dc_status status = identify_context(call, &context);
    if (status != DC_OK)
        return status;
    host_state *state = state_for(function_of(call), context);
    if (!state)
        return dc_fail(DC_OUT_OF_MEMORY, "out of host memory; free some");

    const bool on_gpu = call->where.backend == DC_CUDA;
    pthread_mutex_lock(&state->lock);
    status = prepare(call, state);
    if (!on_gpu)
        pthread_mutex_unlock(&state->lock);
    const unsigned failures = dc_failure_count();
    if (status == DC_OK && launches)
        status = vet(function_of(call)->code().call(call->where, state->value, call->parameters),
                     failures);
    if (on_gpu)
        pthread_mutex_unlock(&state->lock);
    return status;
}

bool dc_is_hosted(const dc_call *call) { return function_of(call)->backend != DC_DEFAULT; }
dc_status dc_host_prepare(const dc_call *call) { return dc_blame(call, enter(call, false)); }
dc_status dc_host_launch(const dc_call *call) { return dc_blame(call, enter(call, true)); }
