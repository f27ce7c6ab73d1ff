/* Reads a text file as rows of fields. Lines may end in LF, CRLF or CR. */
#ifndef FVR_ROWS_H
#define FVR_ROWS_H

#include <stdio.h>

#include "readers.h"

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

/* The path "-" is standard input. */
dc_status open_rows(row_reader *rows, const char *path);
void close_rows(row_reader *rows);

/* Reads one line into text. found is false at the end of the file. */
dc_status read_row(row_reader *rows, bool *found);

/* Cuts the row's text, or a copy of an earlier one's, into trimmed, unquoted fields. The separator
 * ' ' stands for any run of blanks. False if the row ends inside quotes. */
bool split_text(row_reader *rows, const char *text, char separator);

/* The same for labels with blanks between, in one of several ways. See cuts.c. */
enum { WAYS_TO_CUT = 5 };
void cut_labels(row_reader *rows, const char *text, int way);

/* How many fields there are, less the empty ones at the end. */
size_t row_width(const row_reader *rows);

/* Splits the row, with as many more lines as a quoted field needs. */
dc_status finish_row(row_reader *rows, char separator);

/* Fails with the reason in errno. */
dc_status refuse_file(const char *path);

/* Fails with "PATH:LINE: " and the message. */
dc_status refuse_row(const row_reader *rows, const char *format, ...) DC_PRINTF(2, 3);

#endif
