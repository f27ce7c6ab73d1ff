/* Finds which column of a table holds what. */
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "table.h"

/* A * stands for any ending. */
static const char *const names[LABELS][6] = {{"x", "rx"},
                                             {"y", "ry"},
                                             {"z", "rz"},
                                             {"m", "mass", "pmass", "particle mass"},
                                             {"h", "hsml", "smooth", "smoothing*", "smoothl*"},
                                             {NULL},
                                             {"itype", "type", "particle type", "particle_type"}};

int numbered_column(const request *asked, int quantity)
{
    const char *given = quantity < QUANTITIES ? asked->columns[quantity] : "";
    const size_t length = strlen(given);
    return length > 0 && length < 8 && strspn(given, "0123456789") == length
               ? (int)strtol(given, NULL, 10) - 1
               : -1;
}

/* Where x and y are found by their labels, so is z if there is one. */
static bool is_optional(const request *asked, int q)
{
    return q == TYPE ||
           (q == Z && !asked->needs_z && !*asked->columns[Z] && numbered_column(asked, X) < 0);
}

unsigned labels_wanted(const request *asked)
{
    unsigned wanted = 0;
    for (int q = 0; q < (*asked->columns[AVERAGED] ? QUANTITIES : AVERAGED); q++)
        wanted |= (unsigned)(asked->constants[q] == 0 && numbered_column(asked, q) < 0 &&
                             !is_optional(asked, q))
                  << q;
    return wanted;
}

void copy_unit(const char *label, char unit[LONGEST_UNIT + 1])
{
    const char *open = strpbrk(label, "[("), *start = open ? open + 1 + strspn(open + 1, " ") : "";
    const char *close = open ? strrchr(start, *open == '[' ? ']' : ')') : NULL;
    (void)snprintf(unit, LONGEST_UNIT + 1, "%.*s", close ? (int)(close - start) : 0, start);
}

unsigned labels_sought(const request *asked)
{
    return labels_wanted(asked) ? labels_wanted(asked) : 1U << TYPE;
}

/* With or without its unit, as in "X" or "mass [g]". */
static bool is_called(const char *label, const char *name)
{
    size_t length = strcspn(label, "[(");
    while (length > 0 && label[length - 1] == ' ')
        length--;
    return strcasecmp(label, name) == 0 ||
           (strlen(name) == length && strncasecmp(label, name, length) == 0);
}

static bool names_quantity(const char *label, const request *asked, int q)
{
    if (q < QUANTITIES && *asked->columns[q])
        return is_called(label, asked->columns[q]);
    for (const char *const *name = names[q]; *name; name++)
        if (strchr(*name, '*') ? strncasecmp(label, *name, strlen(*name) - 1) == 0
                               : is_called(label, *name))
            return true;
    return false;
}

unsigned labels_in_fields(const row_reader *rows, const request *asked)
{
    unsigned named = 0;
    for (size_t f = 0; f < rows->field_count; f++)
        for (int q = 0; q < LABELS && *rows->fields[f]; q++)
            named |= (unsigned)names_quantity(rows->fields[f], asked, q) << q;
    return named & labels_sought(asked);
}

unsigned labels_in_text(row_reader *rows, const char *text, const request *asked, char *separator)
{
    static const char separators[] = ",;\t|";
    const int marks = sizeof separators - 1;
    unsigned best = 0;
    for (int way = 0; way < marks + WAYS_TO_CUT && best != labels_sought(asked); way++) {
        if (way >= marks)
            cut_labels(rows, text, way - marks);
        else if (!split_text(rows, text, separators[way]))
            continue;
        const unsigned named = labels_in_fields(rows, asked);
        if (__builtin_popcount(named) > __builtin_popcount(best)) {
            best = named;
            *separator = (char)(way < marks ? separators[way] : ' ');
        }
    }
    return best;
}

static dc_status check_units(const row_reader *rows, const layout *table)
{
    const char *first = NULL;
    for (int q = 0; q < QUANTITIES; q++) {
        if (q == MASS || q == AVERAGED || table->columns[q] < 0 ||
            !strpbrk(rows->fields[table->columns[q]], "[("))
            continue;
        const char *label = rows->fields[table->columns[q]];
        if (first && strcasecmp(strpbrk(first, "[("), strpbrk(label, "[(")) != 0)
            return refuse_row(rows,
                              "\"%.40s\" and \"%.40s\" have different units; give x, y, z and "
                              "h in one unit",
                              first, label);
        first = label;
    }
    return DC_OK;
}

/* Of two labels that differ in case, the one spelt as the user or the table of names has it wins:
 * beside x, an X is something else, such as an abundance. */
static dc_status find_column(const row_reader *rows, const request *asked, int q, int *column)
{
    const char *given = q < QUANTITIES ? asked->columns[q] : "";
    for (int f = 0; f < (int)rows->field_count; f++) {
        const char *label = rows->fields[f], *rival = *column < 0 ? NULL : rows->fields[*column];
        if (!names_quantity(label, asked, q) || (rival && q == TYPE))
            continue;
        if (rival && (strcasecmp(label, rival) != 0 || *label == *rival))
            return refuse_row(rows,
                              "columns %d (\"%.40s\") and %d (\"%.40s\") could both be %s; choose "
                              "one, as in %s%s%s%d",
                              *column + 1, rival, f + 1, label, quantity_names[q],
                              q == AVERAGED ? "--quantity " : "--columns ",
                              q == AVERAGED ? "" : quantity_names[q], q == AVERAGED ? "" : "=",
                              f + 1);
        if (!rival || (*given ? *label == *given : islower((unsigned char)*label)))
            *column = f;
    }
    return DC_OK;
}

dc_status find_columns(const row_reader *rows, const request *asked, layout *table)
{
    dc_status status = DC_OK;
    table->width = row_width(rows);
    for (int q = 0; status == DC_OK && q < LABELS; q++)
        if (is_optional(asked, q) || labels_wanted(asked) >> q & 1)
            status = find_column(rows, asked, q, &table->columns[q]);
    for (int q = 0; q < QUANTITIES; q++)
        copy_unit(table->columns[q] < 0 ? "" : rows->fields[table->columns[q]], table->units[q]);
    table->has_itype =
        table->columns[TYPE] >= 0 && is_called(rows->fields[table->columns[TYPE]], "itype");
    return status == DC_OK ? check_units(rows, table) : status;
}
