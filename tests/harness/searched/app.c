/* Usage: app ROWS COLUMNS...   Prints the best variant for each shape. */
#include <stdio.h>
#include <stdlib.h>

#include "searched.h"

int main(int argc, char **argv)
{
    for (int i = 1; i + 1 < argc; i += 2) {
        const searched_args args = {.rows = (int)strtol(argv[i], NULL, 10),
                                    .columns = (int)strtol(argv[i + 1], NULL, 10)};
        printf("%s%c", searched_name(searched_best(searched_find(""), &args)),
               " \n"[i + 2 == argc]);
    }
}
