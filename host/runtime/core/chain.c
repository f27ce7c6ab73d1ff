/* From a chain's nonce to the names of its functions, and back. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"

static const char separators[] = ",+ \t\r\n";

static dc_status refuse(const dc_chain *chain)
{
    return dc_fail(DC_BAD_ARGUMENTS, "%s: %s: %s", chain->family->name, chain->name, dc_error());
}

/* Gives the length of the text, and writes it if names is not NULL. */
static size_t spell(const dc_chain *chain, uint64_t nonce, char *names)
{
    size_t length = 0;
    for (size_t s = 0; s < chain->stage_count; nonce /= chain->stages[s++].size) {
        const char *function = chain->stages[s].functions[nonce % chain->stages[s].size];
        const size_t room = names ? strlen(function) + 2 : 0;
        length +=
            (size_t)snprintf(names ? names + length : NULL, room, "%s%s", s ? "," : "", function);
    }
    return length;
}

dc_status dc_chain_name(const dc_chain *chain, uint64_t nonce, char *names, size_t size)
{
    if (names && size > 0)
        *names = '\0';
    if (nonce >= chain->count) {
        dc_fail(DC_BAD_ARGUMENTS, "there is no number %" PRIu64 "; keep it below %" PRIu64, nonce,
                chain->count);
        return refuse(chain);
    }
    const size_t needed = spell(chain, nonce, NULL) + 1;
    if (!names || size < needed) {
        dc_fail(DC_BAD_ARGUMENTS,
                "the names need %zu bytes, and there are %zu; use the header's "
                "_NAME_SIZE",
                needed, names ? size : 0);
        return refuse(chain);
    }
    spell(chain, nonce, names);
    return DC_OK;
}

/* The number of the function whose name is the length bytes at word, or the stage's size. */
static uint32_t digit_of(const dc_stage *stage, const char *word, size_t length)
{
    uint32_t digit = 0;
    while (digit < stage->size && (strncmp(stage->functions[digit], word, length) != 0 ||
                                   stage->functions[digit][length] != '\0'))
        digit++;
    return digit;
}

static dc_status refuse_word(const dc_chain *chain, size_t s, const char *word, size_t length)
{
    enum { LONGEST_SHOWN = 100, MOST_LISTED = 24 };
    const dc_stage *stage = &chain->stages[s];
    dc_message message = {0};
    if (chain->stage_count > 1)
        dc_append(&message, "in stage %zu of %zu, ", s + 1, chain->stage_count);
    if (length == 0)
        dc_append(&message, "a function of %s is missing; name one of", stage->name);
    else
        dc_append(&message, "%.*s is not a function of %s; name one of",
                  length < LONGEST_SHOWN ? (int)length : LONGEST_SHOWN, word, stage->name);
    for (uint32_t f = 0; f < stage->size && f < MOST_LISTED; f++)
        dc_append(&message, " %s", stage->functions[f]);
    dc_fail(DC_BAD_ARGUMENTS, "%s%s", message.text, stage->size > MOST_LISTED ? " ..." : "");
    return refuse(chain);
}

dc_status dc_chain_find(const dc_chain *chain, const char *names, uint64_t *nonce)
{
    if (!names || !nonce) {
        dc_fail(DC_BAD_ARGUMENTS,
                "an argument is NULL; give the names, and a place for the number");
        return refuse(chain);
    }
    uint64_t found = 0, stride = 1;
    names += strspn(names, separators);
    for (size_t s = 0; s < chain->stage_count; stride *= chain->stages[s++].size) {
        const size_t length = strcspn(names, separators);
        const uint32_t digit = digit_of(&chain->stages[s], names, length);
        if (digit == chain->stages[s].size)
            return refuse_word(chain, s, names, length);
        found += digit * stride;
        names += length + strspn(names + length, separators);
    }
    if (*names) {
        dc_fail(DC_BAD_ARGUMENTS, "\"%.100s\" is left over; name only %zu", names,
                chain->stage_count);
        return refuse(chain);
    }
    *nonce = found;
    return DC_OK;
}
