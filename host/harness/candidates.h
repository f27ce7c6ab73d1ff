/* Gives a family ids for combinations of SEARCH values that its table lacks, so that the harness
 * can treat them as variants. Their code comes from libraries that the tuner builds. */
#ifndef DIECAST_HARNESS_CANDIDATES_H
#define DIECAST_HARNESS_CANDIDATES_H

#include <limits.h>

#include "plan.h"

/* Makes room for candidates in a family, and a folder for their libraries. The ids of the
 * candidates are not in order of cell, so look up ids in table_of. */
dc_status allow_candidates(const plan *all, const dc_tested_family *tested);

/* Gives the id of a combination: that of a built variant, or else of a candidate, which may be new.
 * sibling is a built variant of the same answer. Workers that are running see a new id too. */
dc_status identify_cell(const dc_tested_family *tested, int64_t cell, int sibling, int *id);

void get_library_path(const dc_tested_family *tested, int id, char path[PATH_MAX]);

/* Gives a candidate its code in this process, and does nothing for any other id. */
dc_status load_candidate(const dc_tested_family *tested, int id);

/* Deletes the libraries of the candidates that this process has not loaded. */
void discard_candidates(const dc_tested_family *tested);

#endif
