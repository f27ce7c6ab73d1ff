static void (*doubler)(int n, const float *x, float *y);

DC_HOST_PREPARE { return dc_find_function("libabsent.so.2 libabsent.so.1", "doubler", &doubler); }

DC_HOST_FUNCTION
{
    doubler(n, x, y);
    return DC_OK;
}
