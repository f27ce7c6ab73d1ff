/* Numbers as they are written in tables. The command never leaves the C locale. */
#include <stdlib.h>

#include "table.h"

enum { POINT, COMMA };
enum { LONGEST_NUMBER = 400 };

static const char marks[] = ".,", digits[] = "0123456789";

/* Fortran drops the E before an exponent of three digits, as in 1.0-100. */
static bool is_bare_exponent(const char *text, const char *sign)
{
    const char *mark = strpbrk(text, marks);
    return mark && mark < sign && strchr(digits, sign[-1]) && strspn(sign + 1, digits) == 3 &&
           !sign[4];
}

bool parse_number(const char *text, double *value)
{
    char plain[2 * LONGEST_NUMBER + 1], *to = plain, *end = NULL;
    for (const char *from = text; *from; from++) {
        const char c = *from;
        if (from - text == LONGEST_NUMBER)
            return false;
        if ((c == '+' || c == '-') && from > text && is_bare_exponent(text, from))
            *to++ = 'e';
        if ((c >= '0' && c <= '9') || c == '+' || c == '-')
            *to++ = c;
        else if (c == '.' || c == ',')
            *to++ = '.';
        else if (strchr("eEdD", c))
            *to++ = 'e';
        else
            return false;
    }
    *to = '\0';
    *value = strtod(plain, &end);
    return to > plain && !*end;
}

void note_decimal_mark(decimal_marks *seen, const char *text, long line)
{
    const char *first = text + strspn(text, "+-"), *mark = strpbrk(first, marks);
    if (!mark)
        return;
    int kind = *mark == '.' ? POINT : COMMA;
    if (*first == '0' || mark == first || mark - first > 3 || strlen(mark) != 4 ||
        strspn(mark + 1, digits) != 3)
        seen->is_decimal[kind] = true;
    else if (!seen->doubtful_line[kind])
        seen->doubtful_line[kind] = line;
}

/* 1.234 and 1,234 are decimals unless the file uses the other mark too. A comma also needs some
 * sign that the file was saved in a language that writes it so. */
dc_status check_decimal_marks(row_reader *rows, const decimal_marks *seen, char separator)
{
    for (int kind = POINT; kind <= COMMA; kind++) {
        bool has_rival = seen->is_decimal[!kind] || seen->doubtful_line[!kind];
        bool is_likely = kind == POINT || seen->is_decimal[kind] || separator == ';';
        if (seen->doubtful_line[kind] && (has_rival || !is_likely)) {
            rows->first_line = seen->doubtful_line[kind];
            return refuse_row(rows,
                              "a \"%c\" here could mark decimals or thousands; use a decimal point "
                              "throughout, and no other mark",
                              marks[kind]);
        }
    }
    return DC_OK;
}
