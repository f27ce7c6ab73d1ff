/* Keeps the results of tuning as they come, so that a run can resume, and need not repeat itself.
 * Each answer and case has a journal: a file whose name has a hash of everything that could change
 * its results. docs/tuning.md describes its rows. */
#ifndef DIECAST_HARNESS_JOURNAL_H
#define DIECAST_HARNESS_JOURNAL_H

#include <limits.h>

#include "plan.h"

typedef struct {
    int64_t cell;
    job result; /* with only the members that hold results */
    const char *code, *message, *warnings;
} journal_row;

typedef struct {
    journal_row *rows; /* the last for each variant that the manifest still has, in order of cell */
    int count;
    double seconds_searched;
    char *text;
} journal;

/* Sets the context of every job, which gives it a journal. With the option retunes, empties
 * those. */
dc_status assign_journals(plan *all);

void get_journal_path(const plan *all, const job *one, char path[PATH_MAX]);

/* Reads the journal of a job's group. One that is absent or unreadable counts as empty. */
void read_journal(journal *self, const plan *all, const job *one);
void close_journal(journal *self);

/* NULL if there is none. */
const journal_row *find_row(const journal *self, int64_t cell);

/* Gives a job that is still pending the results in its row, if those are for the same code. */
bool restore_job(plan *all, int index, const journal_row *row);

/* Appends the job's results, unless it has no journal or has failed in a way that may not recur. */
void write_to_journal(const plan *all, int index);

/* Appends the time that the search for a job's group has had so far. */
void write_search_time(const plan *all, const job *one, double seconds);

#endif
