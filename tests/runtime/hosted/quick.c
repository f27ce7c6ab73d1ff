#include <stdlib.h>

/* A second preparation would spoil the factor. */
DC_HOST_PREPARE
{
    static float factor = 1;
    factor += getenv("WRONG") ? 2 : 1;
    *dc_state = &factor;
    return DC_OK;
}

DC_HOST_FUNCTION
{
    if (n == 13)
        return dc_fail(DC_BAD_ARGUMENTS, "13 is unlucky");
    if (n == 14)
        return 1;
    for (int i = 0; i < n; i++)
        spare[i] = *(float *)dc_state * x[i];
    for (int i = 0; i < n; i++)
        y[i] = spare[i];
    return DC_OK;
}
