/* Usage: app TERM N. Prints the last of 1, 2, ... N doubled, twice over. */
#include <stdio.h>
#include <stdlib.h>

#include "hosted.h"

int main(int count, char **words)
{
    float x[100], y[100];
    const int n = count == 3 ? atoi(words[2]) : 0;
    for (int i = 0; i < n; i++)
        x[i] = (float)i + 1;
    for (int turn = 0; turn < 2; turn++) {
        const hosted_args args = {.n = n, .x = x, .y = y};
        const dc_status status = hosted_run(hosted_find(words[1]), &args);
        if (status != DC_OK)
            return printf("status %d: %s\n", status, dc_error()) > 0;
        printf("%g\n", y[n - 1]);
    }
    return 0;
}
