/* Reads a text file as rows of fields. Lines may end in LF, CRLF or CR. */
#ifndef FVR_ROWS_H
#define FVR_ROWS_H

#include <stdio.h>

#include "readers.h"

enum { LONGEST_ROW = 1 << 20 };

/* Initialize a row_reader to {0}. */
typedef struct {
    const char *path;
    FILE *file;
    long line, first_line; /* the lines on which the last row ends and starts */
    char *text;            /* the last row */
    size_t length;
    char *copy; /* a copy of the row, cut into fields */
    char **fields;
    size_t field_count;
} row_reader;

/* The path "-" is standard input. */
dc_status open_rows(row_reader *rows, const char *path);
void close_rows(row_reader *rows);

/* Reads one line into rows->text. Sets *found to false at the end of the file. */
dc_status read_row(row_reader *rows, bool *found);

/* Splits text into trimmed, unquoted fields. text is the current row's text, or a copy of an
 * earlier row's. The separator ' ' stands for any run of blanks. Returns false if the text ends
 * inside quotes. */
bool split_text(row_reader *rows, const char *text, char separator);

/* Like split_text, for column labels that are separated by blanks. cuts.c has WAYS_TO_CUT ways to
 * split such labels, and way selects one. */
enum { WAYS_TO_CUT = 5 };
void cut_labels(row_reader *rows, const char *text, int way);

/* The number of fields, not counting empty fields at the end. */
size_t row_width(const row_reader *rows);

/* Splits the row, after reading further lines if a quoted field continues on them. */
dc_status finish_row(row_reader *rows, char separator);

/* Fails with the reason in errno. */
dc_status refuse_file(const char *path);

/* Fails with "PATH:LINE: " and the message. */
dc_status refuse_row(const row_reader *rows, const char *format, ...) DC_PRINTF(2, 3);

#endif
