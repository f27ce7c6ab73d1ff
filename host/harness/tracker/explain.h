/* Puts the findings of a tracked launch into words. */
#ifndef DIECAST_TRACKER_EXPLAIN_H
#define DIECAST_TRACKER_EXPLAIN_H

#include "core/error.h"
#include "tracker/findings.h"

/* Appends the kind of fault, the memory, the threads with their lines, and the remedy. */
void explain_finding(const finding *one, const dc_family *family, dc_message *text);

/* A number that is never 0, and is equal for findings of one kind in the same memory and lines. */
uint64_t signature_of(const finding *one);

/* Explains the first few distinct faults of the last launch, each on a line. Returns 0 if it had
 * none, and otherwise a number that is equal for launches with the same faults at the same lines.
 */
uint64_t explain_faults(const dc_family *family, dc_message *text);

#endif
