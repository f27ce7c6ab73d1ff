/* Random bytes will do for the quants, but as a scale they could be a NaN, or overflow a half. */

DC_INPUTS
{
    for (int64_t i = 0; i < m * (k / FORMAT_SIZE); i++)
        weights[i].scale = dc_float_to_half((float)(dc_random() - 0.5) / 16);
}
