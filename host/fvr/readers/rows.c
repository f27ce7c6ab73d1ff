#include "rows.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char byte_order_mark[] = "\xEF\xBB\xBF";

dc_status refuse_file(const char *path)
{
    return dc_fail(DC_BAD_ARGUMENTS, "cannot read %s: %s; check the path and its permissions", path,
                   strerror(errno));
}

dc_status refuse_row(const row_reader *rows, const char *format, ...)
{
    char message[1024];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    return dc_fail(DC_BAD_ARGUMENTS, "%s:%ld: %s", rows->path, rows->first_line, message);
}

dc_status open_rows(row_reader *rows, const char *path)
{
    const bool is_piped = strcmp(path, "-") == 0;
    rows->path = is_piped ? "standard input" : path;
    rows->file = is_piped ? stdin : fopen(path, "rb");
    if (!rows->file)
        return refuse_file(rows->path);
    rows->text = malloc(LONGEST_ROW + 2);
    rows->copy = malloc(2 * LONGEST_ROW + 2);
    rows->fields = malloc((LONGEST_ROW + 2) * sizeof *rows->fields);
    return rows->text && rows->copy && rows->fields ? DC_OK : out_of_memory("a row");
}

void close_rows(row_reader *rows)
{
    if (rows->file && rows->file != stdin)
        (void)fclose(rows->file);
    free(rows->text);
    free(rows->copy);
    free(rows->fields);
}

static dc_status append_line(row_reader *rows, bool *found)
{
    int c = getc_unlocked(rows->file);
    *found = c != EOF;
    rows->line++;
    for (; c != EOF && c != '\n' && c != '\r'; c = getc_unlocked(rows->file)) {
        if (c == '\0')
            return refuse_row(
                rows, "this is binary or UTF-16, and fvr reads text columns in UTF-8, or "
                      "Gadget-style HDF5 from a file; convert a dump with \"splash to "
                      "ascii FILE\", unpack a .gz with zcat FILE | fvr -, or in Python call "
                      "diecast.read, which takes Phantom, Gadget and tipsy binaries");
        if (rows->length >= LONGEST_ROW)
            return refuse_row(rows,
                              "the row is over %d bytes; put one particle on each line, and "
                              "close every quote",
                              LONGEST_ROW);
        rows->text[rows->length++] = (char)c;
    }
    if (c == '\r' && (c = getc_unlocked(rows->file)) != '\n')
        (void)ungetc(c, rows->file);
    rows->text[rows->length] = '\0';
    return ferror(rows->file) ? refuse_file(rows->path) : DC_OK;
}

dc_status read_row(row_reader *rows, bool *found)
{
    const size_t mark = sizeof byte_order_mark - 1;
    rows->length = 0;
    rows->first_line = rows->line + 1;
    dc_status status = append_line(rows, found);
    if (status == DC_OK && strncmp(rows->text, byte_order_mark, mark) == 0) {
        rows->length -= mark;
        memmove(rows->text, rows->text + mark, rows->length + 1);
    }
    return status;
}

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

static bool ends_field(char c, char separator)
{
    return c == '\0' || (separator == ' ' ? is_blank(c) : c == separator);
}

/* Copies what is between the quotes that *from points at. A doubled quote stands for one. */
static bool copy_quoted(const char **from, char **to)
{
    for (const char *at = *from + 1; *at; at++) {
        if (*at == '"' && *++at != '"') {
            *from = at;
            return true;
        }
        *(*to)++ = *at;
    }
    return false;
}

bool split_text(row_reader *rows, const char *text, char separator)
{
    const char *from = text;
    char *to = rows->copy;
    rows->field_count = 0;
    do {
        while (is_blank(*from) && (separator == ' ' || *from != separator))
            from++;
        char *field = rows->fields[rows->field_count++] = to;
        if (*from == '"' && !copy_quoted(&from, &to))
            return false;
        while (!ends_field(*from, separator))
            *to++ = *from++;
        while (to > field && is_blank(to[-1]))
            to--;
        *to++ = '\0';
    } while (*from++);
    return true;
}

size_t row_width(const row_reader *rows)
{
    size_t width = rows->field_count;
    while (width > 0 && !*rows->fields[width - 1])
        width--;
    return width;
}

/* Only a line with a quote can end the field, and only a few such lines are plausible. */
dc_status finish_row(row_reader *rows, char separator)
{
    enum { MOST_LINES_WITH_QUOTES = 100 };
    for (int tries = 0; !split_text(rows, rows->text, separator); tries++) {
        size_t start;
        do {
            bool found = false;
            if (rows->length < LONGEST_ROW)
                rows->text[rows->length++] = ' ';
            start = rows->length;
            dc_status status = append_line(rows, &found);
            if (status != DC_OK)
                return status;
            if (!found || tries == MOST_LINES_WITH_QUOTES)
                return refuse_row(rows, "a quote opens here and is not closed; close it");
        } while (!strchr(rows->text + start, '"'));
    }
    return DC_OK;
}
