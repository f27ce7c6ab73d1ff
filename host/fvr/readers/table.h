/* The parts of the text reader. */
#ifndef FVR_TABLE_H
#define FVR_TABLE_H

#include "rows.h"

/* labels.c */

/* The column of particles' types is found like a quantity's, but need not exist. */
enum { TYPE = QUANTITIES, LABELS };

typedef struct {
    char separator;
    size_t width;        /* without empty fields at the end; 0 until it is known */
    int columns[LABELS]; /* from 0, or -1 */
    bool has_itype;      /* SPLASH's column, in which gas is 1 */
    char *header;        /* blank-separated labels wait here for a row to count against; free it */
    long header_line;
} layout;

/* A bit for each quantity that is to be found by its label. */
unsigned labels_wanted(const request *asked);

/* The most of those that the last row names, however it is cut. */
unsigned labels_in_row(row_reader *rows, const request *asked, char *separator);

/* Starts a layout from the last row, which names all that is wanted. */
dc_status take_header(row_reader *rows, const request *asked, char separator, layout *table);

/* Completes it, given the width of the first row of numbers. This spoils the row's fields. */
dc_status settle_layout(row_reader *rows, const request *asked, size_t width, layout *table);

/* The column that the user gave by its number, from 0; or -1. */
int numbered_column(const request *asked, int quantity);

/* numerals.c */

/* For a point and for a comma: has it been seen where it must be decimal, and the first line where
 * it could mark thousands instead. */
typedef struct {
    bool is_decimal[2];
    long doubtful_line[2];
} decimal_marks;

/* Decimal digits only, with a point or a comma, and any of Fortran's exponents. */
bool parse_number(const char *text, double *value);

void note_decimal_mark(decimal_marks *seen, const char *text, long line);
dc_status check_decimal_marks(row_reader *rows, const decimal_marks *seen, char separator);

#endif
