/* What the text reader owes any bytes at all. */
#ifndef TESTS_CHECK_TEXT_H
#define TESTS_CHECK_TEXT_H

#include <stdio.h>
#include <unistd.h>

#include "../../../host/fvr/readers/readers.h"

/* The count becomes negative for good at a particle that is out of turn or range. */
static dc_status count_sound_particle(void *context, int64_t index, const double values[QUANTITIES])
{
    int64_t *count = context;
    bool is_sound = index == *count && values[MASS] >= 0;
    for (int q = 0; q < QUANTITIES; q++)
        is_sound &= fabs(values[q]) <= 1e60;
    *count = is_sound ? index + 1 : -1;
    return DC_OK;
}

/* Sound particles, or a message with the file's name and a remedy. options picks the request. */
static bool reads_or_explains(const uint8_t *bytes, size_t size, unsigned options, bool *is_read)
{
    static const request requests[] = {
        {.ranks = 1},
        {.ranks = 1, .columns = {"1", "2", "3", "5", "4"}},
        {.ranks = 1, .columns = {"a b", "", "2"}, .constants[MASS] = 2},
        {.ranks = 1, .types = ONE_TYPE, .type = 2}};
    char path[32];
    request asked = requests[options % (sizeof requests / sizeof *requests)];
    provenance found = {0};
    int64_t count = 0;
    FILE *file = tmpfile();
    if (!file)
        return false;
    (void)snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    asked.paths = (char *[]){path};
    asked.path_count = 1;
    const bool is_written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0;
    *is_read = read_text(&asked, &found, (sink){count_sound_particle, &count}) == DC_OK;
    return fclose(file) == 0 && is_written &&
           (*is_read ? count > 0 : strstr(dc_error(), path) && strstr(dc_error(), "; "));
}

#endif
