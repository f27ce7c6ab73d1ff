/* Chooses a request's variant: by its term, then by the types of its arrays, then by default. */
#ifndef DIECAST_REQUESTS_CHOOSE_H
#define DIECAST_REQUESTS_CHOOSE_H

#include "diecast/description.h"

/* Sets request->id to a built variant. Sets *is_tunable to true if the term names no TUNE value, so
 * that wisdom may choose among the siblings. */
dc_status dc_choose_variant(dc_request *request, bool *is_tunable);

#endif
