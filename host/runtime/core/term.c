#include "core/term.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/lookup.h"

/* What follows "name" and then mark at the start of text, or NULL. */
static char *after_label(char *text, const char *name, char mark)
{
    size_t length = strlen(name);
    return strncasecmp(text, name, length) == 0 && text[length] == mark ? text + length + 1 : NULL;
}

/* An integer's name is that of its axis and then the digits, with m for a minus. */
static bool is_spelling_of_integer(const dc_family_axis *axis, const dc_value *value,
                                   const char *digits)
{
    const size_t length = strlen(axis->name);
    const bool is_negative = *digits == '-';
    if (axis->kind == DC_FLAG)
        return digits[0] == '0' + value->number && !digits[1];
    if (!isdigit((unsigned char)digits[is_negative]) ||
        strncmp(value->name, axis->name, length) != 0)
        return false;
    return (!is_negative || value->name[length] == 'm') &&
           strcmp(value->name + length + is_negative, digits + is_negative) == 0;
}

/* The position of the value that word names: plus, op=plus, threads128, threads=128, clamp=1. */
static int position_of_word(const dc_family_axis *axis, char *word)
{
    const char *labelled = after_label(word, axis->name, '=');
    for (int i = 0; i < axis->size; i++) {
        const dc_value *value = &axis->values[i];
        if (strcasecmp(labelled ? labelled : word, value->name) == 0)
            return i;
        if (labelled && is_spelling_of_integer(axis, value, labelled))
            return i;
    }
    return DC_UNSET;
}

/* Sets the position of the axis that word names, or explains why it cannot. */
static bool read_word(const dc_family *family, char *word, int *positions, dc_message *problem)
{
    for (int a = 0; a < family->axis_count; a++) {
        const dc_family_axis *axis = &family->axes[a];
        int position = position_of_word(axis, word);
        if (position == DC_UNSET)
            continue;
        if (positions[a] != DC_UNSET && positions[a] != position) {
            dc_append(problem, "%s and %s are both values of %s; name one",
                      axis->values[positions[a]].name, axis->values[position].name, axis->name);
            return false;
        }
        positions[a] = position;
        return true;
    }
    if (family->axis_count == 0 && strcasecmp(word, family->names[1]) == 0)
        return true;

    dc_append(problem, "no value is called \"%.200s\"", word);
    if (family->axis_count == 0)
        dc_append(problem, "; the one variant is %s", family->names[1]);
    for (const dc_family_axis *axis = family->axes; axis->name; axis++) {
        dc_append(problem, "; ");
        dc_list_values(problem, axis);
    }
    return false;
}

static void remove_blanks(char *text)
{
    char *kept = text;
    for (; *text; text++)
        if (!isspace((unsigned char)*text))
            *kept++ = *text;
    *kept = '\0';
}

/* term is overwritten. */
static bool read_words(const dc_family *family, char *term, int *positions, dc_message *problem)
{
    remove_blanks(term);
    char *words = after_label(term, family->name, ':'), *rest = NULL;
    for (char *word = strtok_r(words ? words : term, "+", &rest); word;
         word = strtok_r(NULL, "+", &rest))
        if (!read_word(family, word, positions, problem))
            return false;
    return true;
}

dc_status dc_read_term(const dc_family *family, const char *term, int *positions)
{
    for (int a = 0; a < family->axis_count; a++)
        positions[a] = DC_UNSET;
    if (term && !*term)
        return DC_OK;
    dc_message problem = {0};
    char *copy = term ? strdup(term) : NULL;
    if (!term)
        dc_append(&problem, "the name is NULL; pass one such as \"%s\"", dc_family_name(family, 1));
    else if (!copy)
        dc_append(&problem, "out of memory while looking up a name");
    const bool is_read = copy && read_words(family, copy, positions, &problem);
    free(copy);
    if (!is_read)
        dc_fail_lookup(family, &problem);
    return is_read ? DC_OK : DC_UNKNOWN_VARIANT;
}

int dc_family_find(const dc_family *family, const char *term)
{
    int positions[family->axis_count + 1];
    return dc_read_term(family, term, positions) == DC_OK ? dc_complete(family, positions) : 0;
}
