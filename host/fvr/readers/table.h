/* The parts of the text reader. */
#ifndef FVR_TABLE_H
#define FVR_TABLE_H

#include "rows.h"

/* labels.c */

/* The column of particle types is found by its label, as a quantity's is, but need not exist. */
enum { TYPE = QUANTITIES, LABELS };

typedef struct {
    char separator;
    size_t width;        /* without empty fields at the end; 0 until it is known */
    int columns[LABELS]; /* from 0, or -1 */
    char units[QUANTITIES][LONGEST_UNIT + 1];
    bool has_itype; /* the type column is SPLASH's itype, in which gas is 1 */
} layout;

/* Returns a mask with a bit for each quantity whose column must be found by its label. */
unsigned labels_wanted(const request *asked);

/* Copies what the label has in brackets, or "". */
void copy_unit(const char *label, char unit[LONGEST_UNIT + 1]);

/* Returns the mask of the labels that a header must have: labels_wanted, or TYPE alone if no label
 * is wanted. */
unsigned labels_sought(const request *asked);

/* Returns the mask of the sought labels that the row's fields contain. */
unsigned labels_in_fields(const row_reader *rows, const request *asked);

/* Tries every way to split text, and returns the largest mask of sought labels that any way gives.
 * Sets *separator to that way's separator. Overwrites the row's fields. */
unsigned labels_in_text(row_reader *rows, const char *text, const request *asked, char *separator);

/* Sets the width and the columns from the row's fields. */
dc_status find_columns(const row_reader *rows, const request *asked, layout *table);

/* Returns the index, from 0, of the column that the user gave by number, or -1 if there is none. */
int numbered_column(const request *asked, int quantity);

/* header.c */

typedef struct {
    char *text; /* NULL if there is no such line; the owner must free it */
    long line;
    char separator;
    bool is_comment;
} heading;

/* The last two lines that could be the header. */
typedef struct {
    heading last, before;
} headings;

/* Records the row in seen if it could be the header. Sets *named to the mask of the row's
 * labels. */
dc_status consider_header(row_reader *rows, const request *asked, headings *seen, unsigned *named);

/* Completes a layout in which only the separator is set. The current row must be the first row of
 * numbers, already split by that separator. */
dc_status settle_layout(row_reader *rows, const request *asked, const headings *seen,
                        layout *table);

/* numerals.c */

/* Each array has an element for the point and one for the comma. is_decimal is true if the mark has
 * appeared where it can only be a decimal mark. doubtful_line is the first line on which the mark
 * could be a thousands separator instead. */
typedef struct {
    bool is_decimal[2];
    long doubtful_line[2];
} decimal_marks;

/* Parses a decimal number. Accepts a point or a comma as the decimal mark, and any of Fortran's
 * forms of exponent. */
bool parse_number(const char *text, double *value);

void note_decimal_mark(decimal_marks *seen, const char *text, long line);
dc_status check_decimal_marks(row_reader *rows, const decimal_marks *seen, char separator);

#endif
