#include "tracker/crashes.h"

#include <execinfo.h>
#include <signal.h>

#include "tracker/findings.h"
#include "tracker/progress.h"

static const int signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
enum { SIGNAL_COUNT = sizeof signals / sizeof *signals, MAX_FRAMES = 12 };
static struct sigaction usual[SIGNAL_COUNT];

/* Returns the innermost place in the program itself, not in a library, from which the handler was
 * reached. For abort, the caller's line is the one before the return address. */
static uintptr_t place_of_crash(int number, void *const *frames, int count)
{
    bool has_left_program = false;
    for (int i = 0; i < count; i++) {
        const uintptr_t code = (uintptr_t)frames[i];
        if (stamp_code(code) && has_left_program)
            return code + (number != SIGABRT);
        has_left_program |= i > 0 && !stamp_code(code); /* the return from a signal is outside */
    }
    return 0;
}

static void record_crash(int number)
{
    void *frames[MAX_FRAMES];
    const uintptr_t code = place_of_crash(number, frames, backtrace(frames, MAX_FRAMES));
    add_finding((finding){CRASH, running_party(code, READ), .number = number});
    stop_launch(AT_FAULT);
}

/* A crash in the handler itself ends the worker, which the supervisor then reports. */
void catch_crashes(void)
{
    const struct sigaction action = {.sa_handler = record_crash,
                                     .sa_flags = (int)(SA_NODEFER | SA_RESETHAND)};
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigaction(signals[i], &action, &usual[i]);
}

void stop_catching_crashes(void)
{
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigaction(signals[i], &usual[i], NULL);
}
