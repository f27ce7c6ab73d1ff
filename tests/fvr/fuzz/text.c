/* libFuzzer's entry, for make fuzz. ../csv.c runs the same check on seeded mutations. */
#include <stdlib.h>

#include "check_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    bool is_read = false;
    if (size > 0 && !reads_or_explains(bytes + 1, size - 1, bytes[0], &is_read))
        abort();
    return 0;
}
