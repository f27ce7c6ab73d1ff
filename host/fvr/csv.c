/* Particles from a table with the columns x, y, z, m and h. docs/fvr.md lists what is accepted. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "rows.h"

enum { MASS = 3, LENGTH, QUANTITIES, ALL_QUANTITIES = (1 << QUANTITIES) - 1 };
enum { LINES_BEFORE_HEADER = 100, LONGEST_NUMBER = 400 };

static const char *const names[QUANTITIES][4] = {
    {"x"}, {"y"}, {"z"}, {"m", "mass", "particle mass"}, {"h", "hsml", "smoothing length"}};

enum { POINT, COMMA };
static const char decimal_marks[] = ".,";

typedef struct {
    char separator;
    size_t width; /* without empty fields at the end */
    size_t columns[QUANTITIES];

    /* For each of decimal_marks: has it been seen where it must be decimal, and the first line
     * where it could mark thousands instead. */
    bool is_decimal[2];
    long doubtful_line[2];
} layout;

/* The quantity that a heading such as "X" or "mass [g]" names, or -1. */
static int quantity_of(const char *heading)
{
    size_t length = strcspn(heading, "[(");
    while (length > 0 && heading[length - 1] == ' ')
        length--;
    for (int q = 0; q < QUANTITIES; q++)
        for (const char *const *name = names[q]; *name; name++)
            if (strlen(*name) == length && strncasecmp(heading, *name, length) == 0)
                return q;
    return -1;
}

static size_t width_of(const row_reader *rows)
{
    size_t width = rows->field_count;
    while (width > 0 && !*rows->fields[width - 1])
        width--;
    return width;
}

/* A bit for each quantity that the row names, when it is cut at separator. */
static unsigned quantities_named(row_reader *rows, char separator)
{
    unsigned named = 0;
    if (split_row(rows, separator))
        for (size_t f = 0; f < rows->field_count; f++)
            named |= 1U << (quantity_of(rows->fields[f]) + 1);
    return named >> 1;
}

static dc_status check_units(const row_reader *rows, const layout *table)
{
    const char *first = NULL;
    for (int q = 0; q < QUANTITIES; q++) {
        const char *heading = rows->fields[table->columns[q]];
        if (q == MASS || !strpbrk(heading, "[("))
            continue;
        if (first && strcasecmp(strpbrk(first, "[("), strpbrk(heading, "[(")) != 0)
            return refuse_row(rows,
                              "\"%.40s\" and \"%.40s\" have different units; give x, y, z and "
                              "h in one unit",
                              first, heading);
        first = heading;
    }
    return DC_OK;
}

static dc_status take_header(const row_reader *rows, layout *table)
{
    bool seen[QUANTITIES] = {false};
    table->width = width_of(rows);
    for (size_t f = 0; f < table->width; f++) {
        int q = quantity_of(rows->fields[f]);
        if (q < 0)
            continue;
        /* Beside x, an X is something else, such as an abundance. */
        const char *heading = rows->fields[f],
                   *rival = rows->fields[seen[q] ? table->columns[q] : f];
        bool by_case = strcasecmp(heading, rival) == 0 && *heading != *rival;
        if (by_case && isupper((unsigned char)*heading))
            continue;
        if (seen[q] && !by_case)
            return refuse_row(rows,
                              "columns %zu (\"%.40s\") and %zu (\"%.40s\") could both be %s; "
                              "rename one",
                              table->columns[q] + 1, rival, f + 1, rows->fields[f], names[q][0]);
        seen[q] = true;
        table->columns[q] = f;
    }
    return check_units(rows, table);
}

static dc_status refuse_header(row_reader *rows, unsigned named, long line)
{
    char missing[32] = "";
    if (__builtin_popcount(named) < 2)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s: no row of column names was found; start the file with "
                       "one, such as x,y,z,m,h",
                       rows->path);
    for (int q = 0, used = 0; q < QUANTITIES; q++)
        if (!(named >> q & 1))
            used += sprintf(missing + used, "%s%s", used ? " or " : "", names[q][0]);
    rows->first_line = line;
    return refuse_row(rows,
                      "there is no column %s; the columns needed are x, y, z, m (mass) and h "
                      "(smoothing length)",
                      missing);
}

/* The most quantities that the row names under any separator, with or without a comment mark. */
static unsigned most_quantities_named(row_reader *rows, char *best_separator)
{
    unsigned best = 0;
    char *start = rows->text + strspn(rows->text, " ");
    memset(start, ' ', strspn(start, "#"));
    for (const char *separator = ",;\t| "; *separator && best != ALL_QUANTITIES; separator++) {
        unsigned named = quantities_named(rows, *separator);
        if (__builtin_popcount(named) > __builtin_popcount(best)) {
            best = named;
            *best_separator = *separator;
        }
    }
    return best;
}

/* The header is the first line that names every quantity; it also settles the separator. */
static dc_status find_header(row_reader *rows, layout *table)
{
    unsigned best = 0;
    long best_line = 0;
    for (bool found = true; found && rows->line <= LINES_BEFORE_HEADER;) {
        dc_status status = read_row(rows, &found);
        if (status != DC_OK)
            return status;
        unsigned named = most_quantities_named(rows, &table->separator);
        if (named == ALL_QUANTITIES)
            return take_header(rows, table);
        if (__builtin_popcount(named) > __builtin_popcount(best)) {
            best = named;
            best_line = rows->first_line;
        }
    }
    return refuse_header(rows, best, best_line);
}

static void note_decimal_mark(layout *table, const char *text, long line)
{
    const char *digits = text + strspn(text, "+-"), *mark = strpbrk(digits, decimal_marks);
    if (!mark)
        return;
    int kind = *mark == '.' ? POINT : COMMA;
    if (*digits == '0' || mark == digits || mark - digits > 3 || strlen(mark) != 4 ||
        strspn(mark + 1, "0123456789") != 3)
        table->is_decimal[kind] = true;
    else if (!table->doubtful_line[kind])
        table->doubtful_line[kind] = line;
}

/* 1.234 and 1,234 are decimals unless the file uses the other mark too. A comma also needs some
 * sign that the file was saved in a language that writes it so. */
static dc_status check_decimal_marks(row_reader *rows, const layout *table)
{
    for (int kind = POINT; kind <= COMMA; kind++) {
        bool has_rival = table->is_decimal[!kind] || table->doubtful_line[!kind];
        bool is_likely = kind == POINT || table->is_decimal[kind] || table->separator == ';';
        if (table->doubtful_line[kind] && (has_rival || !is_likely)) {
            rows->first_line = table->doubtful_line[kind];
            return refuse_row(rows,
                              "a \"%c\" here could mark decimals or thousands; use a decimal point "
                              "throughout, and no other mark",
                              decimal_marks[kind]);
        }
    }
    return DC_OK;
}

/* Decimal digits only, with a point or a comma, and E or Fortran's D before the exponent. */
static bool parse_number(const char *text, double *value)
{
    char plain[LONGEST_NUMBER + 1], *end = NULL;
    size_t length = strspn(text, "0123456789+-.,eEdD");
    if (length == 0 || length > LONGEST_NUMBER || text[length])
        return false;
    for (size_t i = 0; i <= length; i++)
        plain[i] = (char)(text[i] == ',' ? '.' : text[i] == 'd' || text[i] == 'D' ? 'e' : text[i]);
    *value = strtod(plain, &end);
    return !*end;
}

static dc_status read_value(const row_reader *rows, layout *table, int q, double *value)
{
    const char *text = rows->fields[table->columns[q]], *name = names[q][0];
    if (!*text)
        return refuse_row(rows, "%s is empty; fill it in, or remove the row", name);
    if (!parse_number(text, value))
        return refuse_row(rows,
                          "%s is \"%.40s\", which is not a finite number; correct it, or "
                          "remove the row",
                          name, text);
    if (!(fabs(*value) <= LARGEST_NUMBER))
        return refuse_row(rows, "%s is %.40s, which is beyond %g; use larger units", name, text,
                          LARGEST_NUMBER);
    if (q >= MASS && *value < 0)
        return refuse_row(
            rows, "%s is %.40s, and cannot be negative; correct it, or remove the row", name, text);

    note_decimal_mark(table, text, rows->first_line);
    return DC_OK;
}

static dc_status read_particle(const row_reader *rows, layout *table, particle_list *list)
{
    double values[QUANTITIES] = {0};
    size_t width = width_of(rows);
    if (width == 0)
        return DC_OK;
    if (width > table->width || rows->field_count < table->width)
        return refuse_row(rows, "the row has %zu field%s, and the header %zu; make them agree",
                          width, width == 1 ? "" : "s", table->width);
    for (int q = 0; q < QUANTITIES; q++) {
        dc_status status = read_value(rows, table, q, &values[q]);
        if (status != DC_OK)
            return status;
    }
    return add_particle(
        list, (particle){{values[X], values[Y], values[Z]}, values[MASS], values[LENGTH]});
}

/* A row that has every field may be data, such as #N/A or a colour. It is surely a comment only if
 * a blank follows the mark, or if the mark is in front of a number that we would have read. */
static dc_status skip_comment(row_reader *rows, const layout *table, const char *mark)
{
    const char *after = mark + strspn(mark, "#");
    double number = 0;
    if (*after == ' ' || !split_row(rows, table->separator) || rows->field_count != table->width)
        return DC_OK;
    for (int q = 0; q < QUANTITIES; q++)
        if (table->columns[q] == 0 &&
            parse_number(rows->fields[0] + strspn(rows->fields[0], "#"), &number))
            return DC_OK;
    return refuse_row(rows,
                      "\"%.40s\" could start a comment or a particle; put a blank after the # "
                      "of a comment, or quotes around a value",
                      rows->fields[0]);
}

/* What was taken for the header may have been a title that describes the real one below it. */
static dc_status read_line(row_reader *rows, layout *table, particle_list *list)
{
    const char *start = rows->text + strspn(rows->text, " \t");
    char separator = 0;
    if (*start == '#')
        return skip_comment(rows, table, start);
    if (list->count == 0 && most_quantities_named(rows, &separator) == ALL_QUANTITIES) {
        table->separator = separator;
        return take_header(rows, table);
    }
    dc_status status = finish_row(rows, table->separator);
    return status == DC_OK ? read_particle(rows, table, list) : status;
}

static dc_status read_particles(row_reader *rows, layout *table, particle_list *list)
{
    dc_status status = DC_OK;
    for (bool found = true; status == DC_OK && found;) {
        status = read_row(rows, &found);
        if (status == DC_OK)
            status = read_line(rows, table, list);
    }
    if (status == DC_OK)
        status = check_decimal_marks(rows, table);
    if (status == DC_OK && list->count == 0)
        return dc_fail(DC_BAD_ARGUMENTS, "%s has no particles; put a row for each below the header",
                       rows->path);
    return status;
}

dc_status read_csv(const char *path, particle_list *list)
{
    row_reader rows = {0};
    layout table = {0};
    dc_status status = open_rows(&rows, path);
    if (status == DC_OK)
        status = find_header(&rows, &table);
    if (status == DC_OK)
        status = read_particles(&rows, &table, list);
    close_rows(&rows);
    return status;
}
