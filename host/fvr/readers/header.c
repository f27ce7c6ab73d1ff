/* Which of the lines above a table is its header. That is settled by the first row of numbers,
 * since a title may name the quantities too. */
#include <stdlib.h>

#include "table.h"

/* Blanks take the place of a comment mark, and of a first word such as "columns:", since SPLASH's
 * labels are found by where they stand. */
static void blank_lead(char *text)
{
    char *start = text + strspn(text, " \t");
    memset(start, ' ', strspn(start, "#"));
    start += strspn(start, " ");
    const size_t word = strcspn(start, " \t,;|:");
    if (start[word] == ':' && start[word + 1] == ' ')
        memset(start, ' ', word + 1);
}

dc_status consider_header(row_reader *rows, const request *asked, headings *seen, unsigned *named)
{
    const bool is_comment = rows->text[strspn(rows->text, " \t")] == '#';
    const bool is_outranked = is_comment && seen->last.text && !seen->last.is_comment;
    char *text = strdup(rows->text), separator = ' ';
    if (!text)
        return out_of_memory("a row");
    blank_lead(text);
    *named = labels_in_text(rows, text, asked, &separator);
    if (*named != labels_sought(asked) || is_outranked) {
        free(text);
        return DC_OK;
    }
    free(seen->before.text);
    *seen = (headings){{text, rows->first_line, separator, is_comment}, seen->last};
    return DC_OK;
}

/* With blanks, the way to cut that gives as many labels as the row has numbers; or else the last
 * that names all. */
static void cut_header(row_reader *rows, const request *asked, const heading *line, size_t width)
{
    int chosen = 0;
    for (int way = 0; line->separator == ' ' && way < WAYS_TO_CUT; way++) {
        cut_labels(rows, line->text, way);
        if (labels_in_fields(rows, asked) != labels_sought(asked))
            continue;
        chosen = way;
        if (row_width(rows) == width)
            break;
    }
    if (line->separator == ' ')
        cut_labels(rows, line->text, chosen);
    else
        (void)split_text(rows, line->text, line->separator);
}

static bool fits(row_reader *rows, const request *asked, const heading *line, size_t width)
{
    if (line->text)
        cut_header(rows, asked, line, width);
    return line->text && row_width(rows) == width;
}

static dc_status lay_out(row_reader *rows, const request *asked, const heading *line, size_t width,
                         layout *table)
{
    const long row = rows->first_line;
    cut_header(rows, asked, line, width);
    rows->first_line = line->line;
    const dc_status status = find_columns(rows, asked, table);
    rows->first_line = row;
    return status;
}

/* A line that is no comment outranks one that is. */
static dc_status choose_header(row_reader *rows, const request *asked, const headings *seen,
                               size_t width, layout *table)
{
    const bool last_fits = fits(rows, asked, &seen->last, width);
    const bool has_rival = (seen->last.is_comment || (last_fits && !seen->before.is_comment)) &&
                           fits(rows, asked, &seen->before, width);
    if (!last_fits && !has_rival && labels_wanted(asked) == 0)
        return DC_OK;
    layout rival = *table;
    const dc_status status =
        lay_out(rows, asked, has_rival && !last_fits ? &seen->before : &seen->last, width, table);
    if (status == DC_OK && last_fits && has_rival &&
        lay_out(rows, asked, &seen->before, width, &rival) == DC_OK &&
        memcmp(rival.columns, table->columns, sizeof rival.columns) != 0)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s: lines %ld and %ld could both name the columns, in different orders; "
                       "remove one, or number the columns with --columns",
                       rows->path, seen->before.line, seen->last.line);
    return status;
}

/* numpy.savetxt writes its header as it was typed, whatever the rows' separator. */
static void settle_separator(row_reader *rows, layout *table)
{
    const char *first = rows->fields[0], *last = first + strlen(first) - (*first != '\0');
    if (table->separator == ' ' && (*last == ',' || *last == ';')) {
        table->separator = *last;
        (void)split_text(rows, rows->text, table->separator);
    }
    for (const char *mark = ";\t|, "; *mark && row_width(rows) == 1; mark++) {
        if (split_text(rows, rows->text, *mark) && row_width(rows) > 1)
            table->separator = *mark;
        else
            (void)split_text(rows, rows->text, table->separator);
    }
}

dc_status settle_layout(row_reader *rows, const request *asked, const headings *seen, layout *table)
{
    settle_separator(rows, table);
    table->width = row_width(rows);
    const dc_status status = choose_header(rows, asked, seen, table->width, table);
    (void)split_text(rows, rows->text, table->separator);
    for (int q = 0; status == DC_OK && q < QUANTITIES; q++) {
        const int column = numbered_column(asked, q);
        if (column >= (int)table->width)
            return refuse_row(rows, "there is no column %d for %s, only %zu; correct %s",
                              column + 1, quantity_names[q], table->width,
                              q == AVERAGED ? "--quantity" : "--columns");
        if (column >= 0 && asked->constants[q] == 0)
            table->columns[q] = column;
    }
    return status;
}
