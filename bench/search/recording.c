#include "search/recording.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_VALUES = 1024 };

/* The distinct values of a parameter, in the order of the file. */
typedef struct {
    char *texts[MAX_VALUES];
    int count;
} values;

/* Numbers go by size, and other values by their spelling. */
static bool is_before(const char *a, const char *b)
{
    const double x = strtod(a, NULL), y = strtod(b, NULL);
    return x < y || (x == y && strcmp(a, b) < 0);
}

/* Returns -1 if there are too many. */
static int index_of(values *known, const char *text)
{
    for (int i = 0; i < known->count; i++)
        if (strcmp(known->texts[i], text) == 0)
            return i;
    if (known->count == MAX_VALUES || !(known->texts[known->count] = strdup(text)))
        return -1;
    return known->count++;
}

static bool read_row(recording *self, values *columns, char *line)
{
    recorded_point row = {{0}, INFINITY};
    for (int a = 0; a < self->where.axis_count; a++) {
        const char *text = strsep(&line, ",");
        if (!line || (row.point[a] = index_of(&columns[a], text)) < 0)
            return false;
    }
    if (line[strspn(line, " ")])
        row.time = strtod(line, &line);
    if (line[strspn(line, " ")] || !(row.time > 0))
        return false;
    if (self->count % 4096 == 0) {
        recorded_point *more = realloc(self->points, ((size_t)self->count + 4096) * sizeof *more);
        if (!more)
            return false;
        self->points = more;
    }
    self->points[self->count++] = row;
    self->best = fmin(self->best, row.time);
    return true;
}

static void rank_values(recording *self, const values *column, int axis)
{
    int ranks[MAX_VALUES] = {0};
    for (int i = 0; i < column->count; i++)
        for (int j = 0; j < column->count; j++)
            ranks[i] += is_before(column->texts[j], column->texts[i]);
    for (int i = 0; i < self->count; i++)
        self->points[i].point[axis] = ranks[self->points[i].point[axis]];
    for (int i = 0; i < column->count; i++)
        free(column->texts[i]);
    self->sizes[axis] = column->count;
}

static int compare_points(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(int[MAX_PARAMETERS]));
}

double recorded_time(const recording *self, const int *point)
{
    int padded[MAX_PARAMETERS] = {0};
    memcpy(padded, point, (size_t)self->where.axis_count * sizeof *point);
    const recorded_point *found =
        bsearch(padded, self->points, (size_t)self->count, sizeof *found, compare_points);
    return found ? found->time : NAN;
}

static bool may_allow(const void *context, const int *point)
{
    const recording *self = context;
    return point[self->where.axis_count - 1] == OPEN_INDEX || !isnan(recorded_time(self, point));
}

dc_status read_recording(recording *self, const char *path)
{
    static values columns[MAX_PARAMETERS];
    memset(columns, 0, sizeof columns);
    *self = (recording){{0, self->sizes, may_allow, self}, .best = INFINITY};
    FILE *file = fopen(path, "r");
    if (!file)
        return dc_fail(DC_BAD_ARGUMENTS, "cannot read %s: %s", path, strerror(errno));
    char *line = NULL;
    size_t size = 0;
    int number = 0;
    bool is_sound = true;
    while (is_sound && getline(&line, &size, file) > 0) {
        line[strcspn(line, "\r\n")] = '\0';
        for (const char *comma = line; number == 0 && (comma = strchr(comma, ',')); comma++)
            self->where.axis_count++;
        is_sound = number++ == 0
                       ? self->where.axis_count > 0 && self->where.axis_count <= MAX_PARAMETERS
                       : !*line || read_row(self, columns, line);
    }
    free(line);
    (void)fclose(file);
    if (!is_sound || isinf(self->best))
        return dc_fail(
            DC_BAD_ARGUMENTS,
            "%s:%d: this is not a recorded space; write a row of titles, then rows of up "
            "to %d parameters and a time or nothing, with commas between",
            path, number, MAX_PARAMETERS);
    for (int a = 0; a < self->where.axis_count; a++)
        rank_values(self, &columns[a], a);
    qsort(self->points, (size_t)self->count, sizeof *self->points, compare_points);
    return DC_OK;
}
