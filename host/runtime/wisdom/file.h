/* Finds and parses wisdom files; docs/tuning.md describes their format. */
#ifndef DIECAST_WISDOM_FILE_H
#define DIECAST_WISDOM_FILE_H

#include <limits.h>

#include "core/error.h"
#include "wisdom/size.h"

#define DC_WISDOM_TITLE "diecast wisdom"

/* Format 2 differs from format 1 only in that a size may have several counts. */
enum { DC_WISDOM_VERSION = 2, DC_WISDOM_MOST_BYTES = 64 << 20 };

typedef struct {
    int line;
    const char *family, *variant, *case_name;
    dc_size size;
    int64_t nanoseconds;
    const char *hash, *compiler, *device;
} dc_wisdom_row;

/* The position of a parser in the text of a file. */
typedef struct {
    char *start, *rest; /* start is past any byte-order mark */
    int line;
    int version; /* 0 if the text has no title line */
} dc_wisdom_reader;

/* DIECAST_WISDOM, or the default in the user's cache. False if the environment gives neither. */
bool dc_wisdom_path(char path[PATH_MAX]);

/* Returns the file's text, which the caller frees, or NULL with the reason in problem. A file that
 * does not exist gives an empty text. */
char *dc_wisdom_load(const char *path, dc_message *problem);

/* Reads the title line. Returns false, with the reason in problem, if the text is not wisdom of a
 * known version. The parser overwrites the text. */
bool dc_wisdom_start(dc_wisdom_reader *reader, char *text, dc_message *problem);

/* The next line, without its end; NULL after the last. */
char *dc_wisdom_next_line(dc_wisdom_reader *reader);

/* Whether a line is blank or a comment. */
bool dc_wisdom_is_remark(const char *line);

/* Splits a line into the fields of a row, which point into the line. False if it is malformed. */
bool dc_wisdom_parse(char *line, dc_wisdom_row *row);

/* Whether two names of devices are the same, ignoring blanks and case. */
bool dc_is_same_device(const char *a, const char *b);

#endif
