/* The text of wisdom files; docs/tuning.md describes it. */
#ifndef DIECAST_WISDOM_H
#define DIECAST_WISDOM_H

#include <limits.h>

#include "runtime.h"

#define DC_WISDOM_TITLE "diecast wisdom"

enum { DC_WISDOM_VERSION = 1, DC_WISDOM_MOST_BYTES = 64 << 20 };

typedef struct {
    int line;
    const char *family, *variant, *case_name;
    int64_t size, nanoseconds;
    const char *hash, *compiler, *device;
} dc_wisdom_row;

/* Where a walk through a text has come to. */
typedef struct {
    char *start, *rest; /* start is past any byte-order mark */
    int line;
} dc_wisdom_reader;

/* DIECAST_WISDOM, or the default in the user's cache. False if the environment gives neither. */
bool dc_wisdom_path(char path[PATH_MAX]);

/* Gives the file's text, to be freed; or NULL, and why. A file that does not exist is empty. */
char *dc_wisdom_load(const char *path, dc_message *problem);

/* Reads as far as the title, or says why the text is not wisdom of this version. Reading overwrites
 * the text. */
bool dc_wisdom_start(dc_wisdom_reader *reader, char *text, dc_message *problem);

/* The next line, without its end; NULL after the last. */
char *dc_wisdom_next_line(dc_wisdom_reader *reader);

/* Whether a line is blank or a comment. */
bool dc_wisdom_is_remark(const char *line);

/* Cuts a line into a row, which points into it. False if it is not one. */
bool dc_wisdom_parse(char *line, dc_wisdom_row *row);

/* Whether two names of devices are the same, but for their blanks and case. */
bool dc_is_same_device(const char *a, const char *b);

#endif
