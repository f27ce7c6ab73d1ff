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
} layout;

/* A bit for each quantity that is to be found by its label. */
unsigned labels_wanted(const request *asked);

/* What a header must name: those, or if there are none, the type. */
unsigned labels_sought(const request *asked);

/* Those that the row's fields name. */
unsigned labels_in_fields(const row_reader *rows, const request *asked);

/* The most that a text names, however it is cut. This spoils the row's fields. */
unsigned labels_in_text(row_reader *rows, const char *text, const request *asked, char *separator);

/* Sets the width and the columns from the row's fields. */
dc_status find_columns(const row_reader *rows, const request *asked, layout *table);

/* The column that the user gave by its number, from 0; or -1. */
int numbered_column(const request *asked, int quantity);

/* header.c */

typedef struct {
    char *text; /* NULL if there is none; free it */
    long line;
    char separator;
    bool is_comment;
} heading;

/* The last two lines that could be the header. */
typedef struct {
    heading last, before;
} headings;

/* Keeps the row if it could be the header. named gets the labels that it has. */
dc_status consider_header(row_reader *rows, const request *asked, headings *seen, unsigned *named);

/* Completes a layout that has only a separator, given the first row of numbers, split by it. */
dc_status settle_layout(row_reader *rows, const request *asked, const headings *seen,
                        layout *table);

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
