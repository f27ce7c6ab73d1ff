/* fvr: Fourier volume rendering of SPH particles. docs/fvr.md is the manual. */
#include <ctype.h>
#include <signal.h>

#include "command.h"

/* The message may quote a file or an argument, which must not break the line or steer the terminal.
 */
static void print_error(void)
{
    char line[8192];
    (void)snprintf(line, sizeof line, "%s", dc_error());
    for (char *c = line; *c; c++)
        *c = (char)(iscntrl((unsigned char)*c) ? '?' : *c);
    (void)fprintf(stderr, "fvr: %s\n", line);
}

int main(int argc, char **argv)
{
    options chosen = {0};
    team all;
    (void)signal(SIGXFSZ, SIG_IGN); /* a size limit then fails the write, which cleans up */
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    dc_status status = start_team(&all);
    if (status == DC_OK)
        status = agree(read_options(argc, argv, &chosen));
    chosen.input.rank = all.rank;
    chosen.input.ranks = all.size;
    if (status == DC_OK && !chosen.reply)
        status = run_job(&chosen);
    if (all.rank == 0 && status != DC_OK)
        print_error();
    else if (all.rank == 0 && chosen.reply)
        (void)fputs(chosen.reply, stdout);
    stop_team();
    return status != DC_OK;
}
