#include "tracker/lines.h"

#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/error.h"

enum { KEPT_LINES = 256, LINE_SIZE = 256 };

extern const ElfW(Ehdr) __ehdr_start; /* the linker defines it */

/* Shortens a line of addr2line to FILE:LINE, with the path that a compiler's message would have.
 * Returns NULL if the line is unknown, or is in the toolkit's headers. */
static const char *shorten(char *line)
{
    char folder[PATH_MAX];
    char *number = strrchr(line, ':');
    if (!number || !strspn(number + 1, "123456789") || strstr(line, "include/diecast/") ||
        strstr(line, "/dc_tail.h:"))
        return NULL;
    number[1 + strspn(number + 1, "0123456789")] = '\0';
    const size_t length = getcwd(folder, sizeof folder) ? strlen(folder) : 0;
    if (length > 0 && strncmp(line, folder, length) == 0 && line[length] == '/')
        line += length + 1;
    while (strncmp(line, "./", 2) == 0)
        line += 2;
    return line;
}

/* With -i, addr2line also gives the line of each call that the code was inlined into. */
static void look_up(uintptr_t code, dc_message *text)
{
    const uintptr_t address =
        code - 1 - (__ehdr_start.e_type == ET_DYN ? (uintptr_t)&__ehdr_start : 0);
    char line[PATH_MAX];
    (void)snprintf(line, sizeof line, "addr2line -i -e /proc/%d/exe %#" PRIxPTR " 2>/dev/null",
                   (int)getpid(), address);
    FILE *answer = popen(line, "r"); /* NOLINT(cert-env33-c): the command has only numbers */
    int count = 0;
    while (answer && fgets(line, sizeof line, answer)) {
        const char *place = shorten(line);
        if (place)
            dc_append(text, "%s%s", count == 0 ? "" : count == 1 ? " (from " : ", from ", place);
        count += place != NULL;
    }
    if (answer)
        (void)pclose(answer);
    if (count > 1)
        dc_append(text, ")");
    if (count == 0)
        dc_append(text, "address %#" PRIxPTR " (addr2line finds no line)", address);
}

const char *line_of(uintptr_t code)
{
    static struct {
        uintptr_t code;
        char text[LINE_SIZE];
    } kept[KEPT_LINES];
    static unsigned count;
    if (!code)
        return "an unknown line";
    for (int i = 0; i < KEPT_LINES; i++)
        if (kept[i].code == code)
            return kept[i].text;

    dc_message text = {0};
    look_up(code, &text);
    const unsigned slot = count++ % KEPT_LINES;
    kept[slot].code = code;
    (void)snprintf(kept[slot].text, LINE_SIZE, "%.*s", LINE_SIZE - 1, text.text);
    return kept[slot].text;
}
