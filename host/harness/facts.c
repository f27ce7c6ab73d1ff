#include "facts.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/lookup.h"
#include "random.h"

char *next_fact(const char **rest, const char *kind)
{
    const size_t start = strlen(kind) + 1;
    while (*rest && **rest) {
        const char *line = *rest;
        const size_t length = strcspn(line, "\n");
        *rest += length + (line[length] == '\n');
        if (length >= start && strncmp(line, kind, start - 1) == 0 && line[start - 1] == ' ')
            return strndup(line + start, length - start);
    }
    return NULL;
}

char *fact_of(const dc_tested_family *tested, const char *kind)
{
    return next_fact(&(const char *){tested->facts}, kind);
}

uint64_t hash_family(const dc_tested_family *tested)
{
    char *digest = fact_of(tested, "digest");
    uint64_t hash = random_bits(hash_text(digest ? digest : ""), hash_text(tested->family->shape));
    free(digest);
    for (const char *const *text = tested->statements; *text; text++)
        hash = random_bits(hash, hash_text(*text));
    return hash;
}

uint64_t hash_values(const dc_family *family, int64_t cell, bool has_tuning)
{
    uint64_t hash = 0;
    for (int a = 0; a < family->axis_count; a++) {
        const dc_value *value = &family->axes[a].values[dc_position_in(family, cell, a)];
        if (has_tuning || family->axes[a].kind != DC_TUNE)
            hash = random_bits(random_bits(hash, hash_text(value->name)), hash_text(value->text));
    }
    return hash;
}

char *why_uncompiled(const job *one)
{
    dc_message kind = {0};
    dc_append(&kind, "uncompiled %s", name_of(one));
    return fact_of(one->tested, kind.text);
}
