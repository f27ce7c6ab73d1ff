DC_REFERENCE
{
    for (int i = 0; i < rows * columns; i++)
        y[i] = (float)i;
}
