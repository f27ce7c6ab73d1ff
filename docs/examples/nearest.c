/* Prints the chain of the family chains that takes a seed nearest to a target.
 * `make examples` builds it: build/bin/nearest SEED TARGET [FIRST END] */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "chains.h"

static bool read_number(const char *text, uint64_t most, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, strpbrk(text, "xX") ? 16 : 10);
    if (*text >= '0' && *text <= '9' && !*end && errno == 0 && *number <= most)
        return true;
    dc_fail(DC_BAD_ARGUMENTS, "cannot use \"%s\"; write a whole number from 0 to %llu", text,
            (unsigned long long)most);
    return false;
}

int main(int argc, char **argv)
{
    if (argc != 3 && argc != 5) {
        (void)fprintf(stderr, "usage: nearest SEED TARGET [FIRST END]\n");
        return 2;
    }
    uint64_t numbers[] = {0, 0, 0, CHAINS_RECIPE_COUNT};
    bool ok = true;
    for (int i = 0; ok && i < argc - 1; i++)
        ok = read_number(argv[i + 1], i < 2 ? UINT32_MAX : CHAINS_RECIPE_COUNT, &numbers[i]);

    chains_match match;
    char names[CHAINS_RECIPE_NAME_SIZE];
    const chains_args args = {.seed = (uint32_t)numbers[0],
                              .target = (uint32_t)numbers[1],
                              .first = numbers[2],
                              .end = numbers[3],
                              .nearest = &match};
    if (!ok || chains_run(chains_find(""), &args) != DC_OK ||
        chains_recipe_name(match.nonce, names, sizeof names) != DC_OK) {
        (void)fprintf(stderr, "nearest: %s\n", dc_error());
        return 1;
    }
    printf("chain     %s\nnonce     %llu\ndistance  %llu\n", names, match.nonce, match.distance);
    return 0;
}
