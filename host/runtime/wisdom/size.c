#include "wisdom/size.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void dc_get_size(const dc_call *call, dc_size *size)
{
    size->rank = call->size_count ? call->size_count : 1;
    for (int i = 0; i < size->rank; i++) {
        const double count = call->size_count ? call->sizes[i] : call->size;
        size->counts[i] = count > 0x1p62 ? 0x1p62 : count > 0 ? count : 0;
    }
}

dc_size_text dc_spell_size(const dc_size *size)
{
    dc_size_text result = {""};
    for (int i = 0, length = 0; i < size->rank; i++)
        length += snprintf(result.text + length, sizeof result.text - (size_t)length, "%s%.0f",
                           i ? "x" : "", size->counts[i]);
    return result;
}

bool dc_read_size(const char *text, dc_size *size)
{
    for (size->rank = 0; size->rank < DC_MOST_COUNTS && isdigit((unsigned char)*text);) {
        char *end = NULL;
        errno = 0;
        size->counts[size->rank++] = (double)strtoll(text, &end, 10);
        if (errno != 0 || (*end != 'x' && *end != 'X'))
            return errno == 0 && !*end;
        text = end + 1;
    }
    return false;
}

static double ratio(double a, double b) { return a > b ? (a + 1) / (b + 1) : (b + 1) / (a + 1); }

static double volume(const dc_size *size)
{
    double product = 1;
    for (int i = 0; i < size->rank; i++)
        product *= size->counts[i];
    return product;
}

/* A variant's hash covers SIZE, so the ranks differ only in a row that someone has edited. */
double dc_size_ratio(const dc_size *a, const dc_size *b)
{
    if (a->rank != b->rank)
        return ratio(volume(a), volume(b));
    double product = 1;
    for (int i = 0; i < a->rank; i++)
        product *= ratio(a->counts[i], b->counts[i]);
    return product;
}
