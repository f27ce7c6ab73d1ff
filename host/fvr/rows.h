/* Reads a text file as rows of fields. Lines may end in LF, CRLF or CR. */
#ifndef FVR_ROWS_H
#define FVR_ROWS_H

#include "fvr.h"

enum { LONGEST_ROW = 1 << 20 };

/* Start from {0}. */
typedef struct {
    const char *path;
    FILE *file;
    long line, first_line; /* of the last row: where it ends and where it starts */
    char *text;            /* the last row */
    size_t length;
    char *copy; /* the same, cut into fields */
    char **fields;
    size_t field_count;
} row_reader;

dc_status open_rows(row_reader *rows, const char *path);
void close_rows(row_reader *rows);

/* Reads one line into text. found is false at the end of the file. */
dc_status read_row(row_reader *rows, bool *found);

/* Cuts the row into trimmed, unquoted fields. The separator ' ' stands for any run of blanks.
 * False if the row ends inside quotes. */
bool split_row(row_reader *rows, char separator);

/* split_row, with as many more lines as a quoted field needs. */
dc_status finish_row(row_reader *rows, char separator);

/* Fails with "PATH:LINE: " and the message. */
dc_status refuse_row(const row_reader *rows, const char *format, ...) DC_PRINTF(2, 3);

#endif
