/* Usage: app VARIANT N...   Prints the best sibling for each N. */
#include <stdio.h>
#include <stdlib.h>

#include "paced.h"

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++) {
        const paced_args args = {.n = (int)strtol(argv[i], NULL, 10)};
        printf("%s%c", paced_name(paced_best(paced_find(argv[1]), &args)), " \n"[i == argc - 1]);
    }
}
