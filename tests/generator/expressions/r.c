DC_REFERENCE { memset(wrong, 0, 64 * sizeof *wrong); }
