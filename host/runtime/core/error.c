#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local dc_message last;
static _Thread_local unsigned failures;

static void append_list(dc_message *message, const char *format, va_list values)
{
    size_t room = sizeof message->text - message->length;
    int wanted = vsnprintf(message->text + message->length, room, format, values);
    if (wanted > 0)
        message->length += (size_t)wanted < room ? (size_t)wanted : room - 1;
}

void dc_append(dc_message *message, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    append_list(message, format, values);
    va_end(values);
}

const char *dc_error(void) { return last.text; }

unsigned dc_failure_count(void) { return failures; }

/* Formats into a copy, since the values may point into the last message. */
static void set_message(const char *format, va_list values)
{
    dc_message message = {0};
    append_list(&message, format, values);
    last = message;
    failures++;
}

dc_status dc_fail(dc_status status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    set_message(format, values);
    va_end(values);
    return status;
}

dc_status dc_blame(const dc_call *call, dc_status status)
{
    if (status == DC_OK)
        return DC_OK;
    return dc_fail(status, "%s: %s: %s", call->family->name, call->family->names[call->id],
                   dc_error());
}

dc_status dc_blame_pass(const dc_call *call, int pass, dc_status status)
{
    if (status != DC_OK && pass > 0)
        dc_fail(status, "pass %s: %s", call->family->passes[pass].name, dc_error());
    return dc_blame(call, status);
}

dc_status dc_refuse(const dc_call *call, const char *format, ...)
{
    if (call->is_quiet)
        return DC_BAD_ARGUMENTS;
    va_list values;
    va_start(values, format);
    set_message(format, values);
    va_end(values);
    return dc_blame(call, DC_BAD_ARGUMENTS);
}
