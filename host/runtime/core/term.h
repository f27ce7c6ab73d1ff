/* Parses a term: a partial name of a variant, such as "plus+threads=128". */
#ifndef DIECAST_CORE_TERM_H
#define DIECAST_CORE_TERM_H

#include "diecast/generated/family.h"

/* Sets the position of each axis that the term names, and DC_UNSET for the other axes. */
dc_status dc_read_term(const dc_family *family, const char *term, int *positions);

#endif
