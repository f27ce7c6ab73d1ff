/* Linked into dc-harness with --wrap=track_job, this prints how long each job's tracking takes. */
#include <stdio.h>

#include "clock.h"
#include "tracking.h"

__typeof__(track_job) __wrap_track_job, __real_track_job;

void __wrap_track_job(group *self, int index, const outcome *expected)
{
    const double start = now();
    __real_track_job(self, index, expected);
    printf("tracked %s %g\n", name_of(&self->all->jobs[index]), now() - start);
}
