/* Puts into words the findings that come from the primitives. */
#ifndef DIECAST_TRACKER_EXPLAIN_PRIMITIVES_H
#define DIECAST_TRACKER_EXPLAIN_PRIMITIVES_H

#include "core/error.h"
#include "tracker/findings.h"

/* For a race in which at least one access is asynchronous. */
void explain_asynchronous_race(const finding *one, dc_message *text);

/* For the kinds from COMPLAINT on. */
void explain_misuse_of_primitive(const finding *one, dc_message *text);

#endif
