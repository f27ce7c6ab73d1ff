DC_REFERENCE
{
    for (int i = 0; i < ROWS * ROW; i++)
        y[i] = x[i ^ 32] + 1;
}
