/* Runs the C call of docs/attention.md, which the test copies to call.inc. All scores are 0. */
#include <stdio.h>

#include "attention.h"

enum { batch = 1, heads = 2, n = 4, COUNT = heads * n * 64 };

int main(void)
{
    static dc_bfloat16 zeros[COUNT], rows[COUNT];
    for (int i = 0; i < COUNT; i++)
        rows[i] = dc_float_to_bfloat16((float)(i / 64));
    dc_bfloat16 *q = dc_upload(attention_where(), zeros, sizeof zeros), *k = q;
    dc_bfloat16 *v = dc_upload(attention_where(), rows, sizeof rows);
    dc_bfloat16 *o = dc_alloc(attention_where(), sizeof rows);
#include "call.inc"
    if (dc_download(on, rows, o, sizeof rows) != DC_OK)
        return 1;
    for (int i = 0; i < COUNT; i += 64)
        printf("%g%c", (double)dc_bfloat16_to_float(rows[i]), i + 64 < COUNT ? ' ' : '\n');
    return 0;
}
