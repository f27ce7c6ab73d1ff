#include "stale_wisdom.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "allocation.h"
#include "core/lookup.h"
#include "core/resolve.h"
#include "diecast/generated/harness.h"
#include "wisdom/file.h"
#include "wisdom/hash.h"

typedef enum {
    VALID,
    OTHER_COMPILER,
    UNCHECKED,
    OTHER_CODE, /* this one and the next are stale */
    NO_VARIANT,
    STANDING_COUNT
} standing;

/* The hash of a row for a CPU depends on the instruction set in use, so only that CPU can check it.
 * The sanitizers change the hash too. */
static bool is_for_this_cpu(const dc_wisdom_row *row)
{
    char cpu[DC_DEVICE_SIZE];
    return !DC_SANITIZED && dc_table_of(DC_CPU)->identify_device(cpu) == DC_OK &&
           dc_is_same_device(row->device, cpu);
}

static standing standing_of(const dc_family *family, const dc_wisdom_row *row)
{
    const int id = dc_id_in(family, dc_cell_of_name(family, row->variant));
    const bool is_from_nvcc = strncasecmp(row->compiler, "nvcc", 4) == 0;
    const dc_backend_table *backend = dc_table_of(is_from_nvcc ? DC_CUDA : DC_CPU);
    if (!id)
        return NO_VARIANT;
    if (!family->built[id] || !(dc_targets_of(family) & backend->target) ||
        !(is_from_nvcc || is_for_this_cpu(row)) || !dc_digest_of(family->built[id], backend))
        return UNCHECKED;
    if (strcasecmp(row->hash, dc_hash_code(family, id, backend).text) != 0)
        return OTHER_CODE;
    return strcasecmp(row->compiler, backend->compiler_of(family)) == 0 ? VALID : OTHER_COMPILER;
}

/* Adds the family's rows to counts. Fails if its WISDOM file as a whole cannot be read. */
static dc_status count_rows(const dc_family *family, bool lists_stale, int counts[STANDING_COUNT])
{
    if (!family->built_in_wisdom)
        return DC_OK;
    char *text = strdup(family->built_in_wisdom);
    if (!text)
        return refuse_for_memory();
    dc_wisdom_reader reader;
    dc_wisdom_row row;
    dc_message problem = {0};
    const bool is_wisdom = dc_wisdom_start(&reader, text, &problem);
    for (char *line; is_wisdom && (line = dc_wisdom_next_line(&reader));) {
        if (!dc_wisdom_parse(line, &row) || strcasecmp(row.family, family->name) != 0)
            continue;
        const standing found = standing_of(family, &row);
        counts[found]++;
        if (lists_stale && found >= OTHER_CODE)
            (void)fprintf(stderr, "STALE %s: %s, case %s, on %s: %s\n", family->name, row.variant,
                          row.case_name, row.device,
                          found == OTHER_CODE ? "its code or flags have changed since it was timed"
                                              : "the manifest has no such variant");
    }
    free(text);
    return is_wisdom ? DC_OK
                     : dc_fail(DC_BAD_ARGUMENTS, "the WISDOM of %s is ignored: %s; tune it again",
                               family->name, problem.text);
}

void note_stale_wisdom(const dc_family *family)
{
    int counts[STANDING_COUNT] = {0};
    if (count_rows(family, false, counts) != DC_OK)
        printf("Note: %s.\n", dc_error());
    const int ignored = counts[OTHER_COMPILER] + counts[OTHER_CODE] + counts[NO_VARIANT];
    if (ignored > 0)
        printf("Note: the WISDOM of %s is ignored: %d of its rows are for other code or another "
               "compiler; tune it again.\n",
               family->name, ignored);
}

dc_status check_compiled_in_wisdom(void)
{
    int counts[STANDING_COUNT] = {0};
    for (dc_tested_family *const *tested = dc_tested_families; *tested; tested++) {
        const dc_status status = count_rows((*tested)->family, true, counts);
        if (status != DC_OK)
            return status;
    }
    const int stale = counts[OTHER_CODE] + counts[NO_VARIANT];
    printf("Rows of wisdom: %d valid, %d stale, %d for another compiler, %d unchecked\n",
           counts[VALID], stale, counts[OTHER_COMPILER], counts[UNCHECKED]);
    if (stale > 0)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "programs ignore the stale rows; on each device that they name, run make "
                       "dc-tune DIECAST_WISDOM=FILE, with the file that WISDOM names");
    if (counts[VALID] + counts[OTHER_COMPILER] > 0)
        return DC_OK;
    return dc_fail(DC_BAD_ARGUMENTS, "%s",
                   counts[UNCHECKED] > 0
                       ? "no row could be checked; build the rows' variants, with nvcc and their "
                         "ARCHS for a GPU, or on the CPU that they name"
                       : "no row of wisdom is compiled in; run make dc-tune DIECAST_WISDOM=FILE, "
                         "and name that file with WISDOM(FILE) in the manifest");
}
