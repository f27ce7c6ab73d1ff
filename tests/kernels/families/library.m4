# Calls one row of libdevice_table.h on each input.
FAMILY(library, library.cu)
HEADER(library_types.h)
BATCH()

AXIS(real, f32 = float, f64 = double)

ARG(int, row)
ARG(int, count)
IN(library_input, inputs, count)
OUT(library_output, outputs, count)

BLOCK(64)
COVER(count)
