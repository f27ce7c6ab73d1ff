/* Particles from a table of text. */
#include <stdlib.h>
#include <strings.h>

#include "table.h"

enum { LINES_BEFORE_HEADER = 100, MOST_TYPES = 64 };

typedef struct {
    const request *asked;
    provenance *found;
    sink to;
    row_reader rows;
    headings seen;
    layout table;
    decimal_marks marks;
    int64_t count; /* of rows of numbers */

    /* Without a column of types, SPLASH writes so many of each in turn. */
    int64_t type_counts[MOST_TYPES];
    long type_counts_line, time_line;
} text_reader;

static dc_status refuse_header(text_reader *self, unsigned named, long line)
{
    const unsigned missing = labels_wanted(self->asked) & ~named;
    char list[QUANTITIES * (LONGEST_NAME + 5)] = "";
    if (labels_wanted(self->asked) == 0)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s: no row has numbers in those columns; check the file and --columns",
                       self->rows.path);
    if (__builtin_popcount(named) < 2 && __builtin_popcount(missing) > 1 &&
        missing & (1U << X | 1U << Y))
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s: no row of column names was found; start the file with one, such as "
                       "x,y,z,m,h, or number them, as in --columns x=1,y=2,z=3,m=4,h=5",
                       self->rows.path);
    for (int q = 0, used = 0; q < QUANTITIES; q++)
        if (missing >> q & 1)
            used += sprintf(list + used, "%s%s", used ? " or " : "",
                            *self->asked->columns[q] ? self->asked->columns[q] : quantity_names[q]);
    self->rows.first_line = line;
    if (missing == 1U << AVERAGED)
        return refuse_row(&self->rows,
                          "there is no column %s; give --quantity a name from this line, or a "
                          "column's number from 1",
                          list);
    return refuse_row(&self->rows,
                      "there is no column %s; say which it is, as in --columns %s=NAME%s%s", list,
                      quantity_names[__builtin_ctz(missing)],
                      missing >> MASS & 1 ? ", or give all one --mass" : "",
                      missing >> LENGTH & 1 ? ", or give all one --smoothing" : "");
}

/* In SPLASH's header, the numbers are on the line after their caption. */
static void note_splash_header(text_reader *self)
{
    const row_reader *rows = &self->rows;
    char *text = rows->text + strspn(rows->text, "# "), word[32] = "";
    if (strncmp(text, "time:", strlen("time:")) == 0 && strstr(text, "time unit")) {
        self->time_line = rows->line + 1;
        copy_unit(text, self->found->time_unit);
    }
    if (rows->line == self->time_line &&
        !(sscanf(text, "%31s", word) == 1 && parse_number(word, &self->found->time)))
        self->found->time = NAN;
    if (strncmp(text, "npart:", strlen("npart:")) == 0)
        self->type_counts_line = rows->line + 1;
    for (int type = 0; rows->line == self->type_counts_line && type < MOST_TYPES; type++)
        self->type_counts[type] = (int64_t)fmin(fmax((double)strtoll(text, &text, 10), 0), 1e15);
}

/* pandas calls columns 0, 1, 2 and so on, after a nameless one for its index. */
static bool counts_columns(const row_reader *rows)
{
    const size_t first = !*rows->fields[0], width = row_width(rows);
    for (size_t f = first; f < width; f++) {
        char name[24];
        (void)snprintf(name, sizeof name, "%zu", f - first);
        if (strcmp(rows->fields[f], name) != 0)
            return false;
    }
    return width >= first + AVERAGED - 1;
}

/* With no labels to go by, the table starts where most of the numbered columns have numbers. Most,
 * so that a first row with a fault is refused, and not taken for a title. */
static bool starts_numbers(text_reader *self, char *separator)
{
    row_reader *rows = &self->rows;
    int best = 0;
    if (rows->text[strspn(rows->text, " \t")] == '#')
        return false;
    for (const char *mark = ";\t|, "; *mark; mark++) {
        int score = 0;
        double number = 0;
        if (!split_text(rows, rows->text, *mark))
            continue;
        if (counts_columns(rows))
            return false;
        for (int q = 0; q < QUANTITIES; q++) {
            const int column = numbered_column(self->asked, q);
            if (column >= 0)
                score +=
                    column < (int)rows->field_count && parse_number(rows->fields[column], &number)
                        ? 1
                        : -1;
        }
        if (score > best) {
            best = score;
            *separator = *mark;
        }
    }
    return best > 0;
}

/* Stops at the first line that names every quantity, or with none to name, that has numbers. */
static dc_status find_start(text_reader *self)
{
    row_reader *rows = &self->rows;
    const unsigned wanted = labels_wanted(self->asked);
    unsigned best = 0;
    long best_line = 1;
    for (bool found = true; found && rows->line <= LINES_BEFORE_HEADER;) {
        unsigned named = 0;
        dc_status status = read_row(rows, &found);
        if (status != DC_OK)
            return status;
        note_splash_header(self);
        if (!wanted && starts_numbers(self, &self->table.separator))
            return DC_OK;
        status = consider_header(rows, self->asked, &self->seen, &named);
        if (status != DC_OK || (wanted && named == wanted))
            return status;
        if (__builtin_popcount(named) > __builtin_popcount(best)) {
            best = named;
            best_line = rows->first_line;
        }
    }
    return refuse_header(self, best, best_line);
}

static dc_status read_value(const text_reader *self, int q, double *value)
{
    const row_reader *rows = &self->rows;
    const char *text = rows->fields[self->table.columns[q]];
    const char *name = q == TYPE ? "the type" : quantity_names[q];
    if (!*text)
        return refuse_row(rows, "%s is empty; fill it in, or remove the row", name);
    if (!parse_number(text, value))
        return refuse_row(rows, "%s is \"%.40s\", %s", name, text,
                          *text == '*'
                              ? "a number too wide for its Fortran format; widen that, and "
                                "write the file again"
                              : fault_of(q, NAN));
    const char *fault = fault_of(q, *value);
    return fault ? refuse_row(rows, "%s is %.40s, %s", name, text, fault) : DC_OK;
}

/* Codes number their types differently, so only SPLASH's gas is chosen unasked. */
static dc_status check_type(const text_reader *self, bool *is_wanted)
{
    const request *asked = self->asked;
    const bool has_column = self->table.columns[TYPE] >= 0;
    double type = 1;
    *is_wanted = true;
    if (asked->types == ALL_TYPES || (asked->types == GAS && has_column && !self->table.has_itype))
        return DC_OK;
    if (has_column) {
        const dc_status status = read_value(self, TYPE, &type);
        if (status != DC_OK)
            return status;
    } else if (self->type_counts_line) {
        int64_t end = 0;
        for (int t = 0; t < MOST_TYPES && end <= self->count; end += self->type_counts[t++])
            type = self->type_counts[t] > 0 ? t + 1 : type;
    } else if (asked->types == ONE_TYPE) {
        return refuse_row(&self->rows, "there is no column of types; leave out --type");
    }
    *is_wanted = type == (asked->types == GAS ? 1 : asked->type);
    return DC_OK;
}

/* Standard input reaches only the first process. */
static bool is_own(const text_reader *self)
{
    return self->rows.file == stdin || self->count % self->asked->ranks == self->asked->rank;
}

/* A spreadsheet's last row often sums up the others, and says so in a column that is not read. */
static dc_status refuse_summary(const row_reader *rows)
{
    static const char *const words[] = {"total", "totals",  "subtotal", "grand total", "sum",
                                        "mean",  "average", "avg",      "median"};
    for (size_t f = 0; f < rows->field_count; f++) {
        const char *field = rows->fields[f];
        for (size_t w = 0; *field >= 'A' && w < sizeof words / sizeof *words; w++)
            if (strcspn(field, ":") == strlen(words[w]) &&
                strncasecmp(field, words[w], strlen(words[w])) == 0)
                return refuse_row(rows,
                                  "\"%.40s\" looks like a summary of other rows, and not a "
                                  "particle; remove the row, or rename it",
                                  field);
    }
    return DC_OK;
}

static dc_status read_particle(text_reader *self)
{
    const row_reader *rows = &self->rows;
    const size_t width = row_width(rows), expected = self->table.width;
    double values[QUANTITIES];
    bool is_wanted = false;
    if (width > expected || rows->field_count < expected)
        return refuse_row(rows, "the row has %zu field%s, and the %s %zu; make them agree", width,
                          width == 1 ? "" : "s",
                          labels_wanted(self->asked) ? "header" : "first row", expected);
    dc_status status = refuse_summary(rows);
    if (status == DC_OK)
        status = check_type(self, &is_wanted);
    self->found->other_types += !is_wanted;
    for (int q = 0; status == DC_OK && is_wanted && q < QUANTITIES; q++) {
        values[q] = self->asked->constants[q];
        if (self->table.columns[q] < 0)
            continue;
        note_decimal_mark(&self->marks, rows->fields[self->table.columns[q]], rows->first_line);
        if (is_own(self))
            status = read_value(self, q, &values[q]);
    }
    if (status == DC_OK && is_wanted && is_own(self))
        status = self->to.take(self->to.context, self->count - self->found->other_types, values);
    self->count++;
    return status;
}

/* A row that has every field may be data, such as #N/A or a colour. It is surely a comment only if
 * a blank follows the mark, or if the mark is in front of a number that we would have read. */
static dc_status skip_comment(text_reader *self, const char *mark)
{
    row_reader *rows = &self->rows;
    layout table = self->table;
    const char *after = mark + strspn(mark, "#");
    double number = 0;
    if (*after == ' ' || !*after || !split_text(rows, rows->text, table.separator) ||
        (self->count == 0 && settle_layout(rows, self->asked, &self->seen, &table) != DC_OK) ||
        rows->field_count != table.width)
        return DC_OK;
    for (int q = 0; q < QUANTITIES; q++)
        if (table.columns[q] == 0 &&
            parse_number(rows->fields[0] + strspn(rows->fields[0], "#"), &number))
            return DC_OK;
    return refuse_row(rows,
                      "\"%.40s\" could start a comment or a particle; put a blank after the # "
                      "of a comment, or quotes around a value",
                      rows->fields[0]);
}

/* Until the first row of numbers, any line may turn out to be the header. */
static dc_status read_line(text_reader *self)
{
    row_reader *rows = &self->rows;
    const unsigned wanted = self->count == 0 ? labels_wanted(self->asked) : 0;
    const char *start = rows->text + strspn(rows->text, " \t");
    unsigned named = 0;
    dc_status status = wanted ? consider_header(rows, self->asked, &self->seen, &named) : DC_OK;
    if (status != DC_OK || (wanted && named == wanted))
        return status;
    if (wanted)
        self->table.separator = self->seen.last.separator;
    if (*start == '#')
        return skip_comment(self, start);

    status = finish_row(rows, self->table.separator);
    if (status != DC_OK || row_width(rows) == 0)
        return status;
    if (self->count == 0)
        status = settle_layout(rows, self->asked, &self->seen, &self->table);
    return status == DC_OK ? read_particle(self) : status;
}

static dc_status read_lines(text_reader *self)
{
    dc_status status = labels_wanted(self->asked) ? DC_OK : read_line(self);
    for (bool found = true; status == DC_OK && found;) {
        status = read_row(&self->rows, &found);
        if (status == DC_OK)
            status = read_line(self);
    }
    if (status == DC_OK)
        status = check_decimal_marks(&self->rows, &self->marks, self->table.separator);
    if (status == DC_OK && self->count == 0)
        return dc_fail(DC_BAD_ARGUMENTS, "%s has no particles; put a row for each below the header",
                       self->rows.path);
    if (status == DC_OK && self->count == self->found->other_types)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s has no particles of type %d; choose another with --type, or --type all",
                       self->rows.path, self->asked->types == GAS ? 1 : self->asked->type);
    return status;
}

dc_status read_text(const request *asked, provenance *found, sink to)
{
    text_reader self = {
        .asked = asked, .found = found, .to = to, .table.columns = {-1, -1, -1, -1, -1, -1, -1}};
    if (asked->rank > 0 && strcmp(asked->paths[0], "-") == 0)
        return DC_OK;
    dc_status status = open_rows(&self.rows, asked->paths[0]);
    if (status == DC_OK)
        status = find_start(&self);
    if (status == DC_OK)
        status = read_lines(&self);
    memcpy(found->columns, self.table.columns, sizeof found->columns);
    memcpy(found->units, self.table.units, sizeof found->units);
    found->is_from_splash = self.type_counts_line > 0;
    found->rows = self.count;
    for (int type = 0; type < MOST_TYPES; type++)
        found->rows_stated += self.type_counts[type];
    free(self.seen.last.text);
    free(self.seen.before.text);
    close_rows(&self.rows);
    return status;
}
