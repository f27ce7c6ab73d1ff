/* Chooses a reader. */
#include <unistd.h>

#include "rows.h"

dc_status describe_input(const request *asked, provenance *found)
{
    *found = (provenance){.format = BUILT_IN, .convention = "Phantom's"};
    if (asked->path_count == 0)
        return DC_OK;
    if (is_snapshot(asked->paths[0]))
        return describe_snapshot(asked, found);
    found->format = TEXT;
    found->files = 1;
    if (asked->path_count > 1)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "both \"%s\" and \"%s\" look like inputs; give one, and join "
                       "an option's numbers with commas",
                       asked->paths[0], asked->paths[1]);
    if (strcmp(asked->paths[0], "-") != 0 && access(asked->paths[0], R_OK) != 0)
        return refuse_file(asked->paths[0]);
    return DC_OK;
}

dc_status read_input(const request *asked, provenance *found, sink to)
{
    if (found->format == TEXT)
        return read_text(asked, found, to);
    return found->format == HDF5 ? read_snapshot(asked, to) : make_galaxy(asked, to);
}
