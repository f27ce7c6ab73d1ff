DC_KERNEL { *out = (double)value + SHIFT; }
