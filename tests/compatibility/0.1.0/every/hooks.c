DC_INPUTS { x[0] = (REAL)(most + dc_random()); }
