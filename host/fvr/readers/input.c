/* Chooses a reader. */
#include <unistd.h>

#include "rows.h"

dc_status describe_input(const request *asked, provenance *found)
{
    *found = (provenance){.convention = "Phantom's", .time = NAN, .redshift = NAN};
    if (asked->path_count == 0 && *asked->columns[AVERAGED])
        return REFUSE(
            "the built-in galaxy has no quantities; give a file, or leave out --quantity");
    if (asked->path_count == 0)
        return DC_OK;
    if (is_snapshot(asked->paths[0]))
        return describe_snapshot(asked, found);
    found->format = TEXT;
    found->files = found->paths = 1;
    if (strcmp(asked->paths[0], "-") != 0 && access(asked->paths[0], R_OK) != 0)
        return refuse_file(asked->paths[0]);
    return DC_OK;
}

dc_status read_input(const request *asked, provenance *found, sink to)
{
    if (found->format == TEXT)
        return read_text(asked, found, to);
    return found->format == HDF5 ? read_snapshot(asked, found, to) : make_galaxy(asked, to);
}
