/* Cuts a line of labels where the separator is blanks. A label may have blanks of its own, as in
 * "particle mass [g]", so there are several ways. */
#include <strings.h>

#include "rows.h"

static const char blanks[] = " \t";

/* Each field takes a byte more than its text, and at least a byte of the line. */
static void add_field(row_reader *rows, const char *text, size_t length)
{
    char *last = rows->field_count ? rows->fields[rows->field_count - 1] : NULL;
    char *field = rows->fields[rows->field_count++] = last ? last + strlen(last) + 1 : rows->copy;
    for (; length > 0 && strchr(blanks, *text); length--)
        text++;
    while (length > 0 && strchr(blanks, text[length - 1]))
        length--;
    memcpy(field, text, length);
    field[length] = '\0';
}

/* [ 1 x ] [ 2 y [pc] ] */
static void cut_at_brackets(row_reader *rows, const char *text)
{
    while (*(text += strspn(text, blanks)) == '[') {
        const char *label = text + 1 + strspn(text + 1, " \t0123456789");
        int depth = 1;
        for (text = label; *text && depth > 0; text++)
            depth += (*text == '[') - (*text == ']');
        add_field(rows, label, (size_t)(text - label) - (depth == 0));
    }
}

/* SPLASH's fields start after "# ". */
static void cut_by_width(row_reader *rows, const char *text, size_t width)
{
    const size_t length = strlen(text);
    for (size_t start = 2; start < length; start += width)
        add_field(rows, text + start, length - start < width ? length - start : width);
}

static void cut_at_gaps(row_reader *rows, const char *text)
{
    while (*(text += strspn(text, blanks))) {
        size_t length = 0;
        while (text[length] && text[length] != '\t' && strncmp(text + length, "  ", 2) != 0)
            length++;
        add_field(rows, text, length);
        text += length;
    }
}

static bool is_one_label(const char *word, const char *next)
{
    return *next == '[' || *next == '(' ||
           (strcasecmp(word, "particle") == 0 &&
            (strcasecmp(next, "mass") == 0 || strcasecmp(next, "type") == 0)) ||
           (strcasecmp(word, "smoothing") == 0 && strcasecmp(next, "length") == 0);
}

/* The fields lie in a row, so a blank in place of one's end joins it to the next. */
static void cut_at_words(row_reader *rows, const char *text)
{
    const size_t words = split_text(rows, text, ' ') ? rows->field_count : 0;
    const char *last_word = NULL;
    int depth = 0;
    rows->field_count = 0;
    for (size_t w = 0; w < words; w++) {
        char *word = rows->fields[w];
        if (last_word && (depth > 0 || is_one_label(last_word, word)))
            word[-1] = ' ';
        else
            rows->fields[rows->field_count++] = word;
        for (const char *c = last_word = word; *c; c++)
            depth += (*c == '[' || *c == '(') - (depth > 0 && (*c == ']' || *c == ')'));
    }
}

void cut_labels(row_reader *rows, const char *text, int way)
{
    enum { SPLASH_DOUBLE = 24, SPLASH_SINGLE = 16 };
    rows->field_count = 0;
    if (way == 0)
        cut_at_brackets(rows, text);
    else if (way <= 2)
        cut_by_width(rows, text, way == 1 ? SPLASH_DOUBLE : SPLASH_SINGLE);
    else if (way == 3)
        cut_at_gaps(rows, text);
    else
        cut_at_words(rows, text);
}
