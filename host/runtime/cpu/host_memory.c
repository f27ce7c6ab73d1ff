#include "cpu/host_memory.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const double unlimited = 0x1p62, kilobyte = 1024;

/* The two versions of control groups, by their lines in /proc/self/cgroup. */
static const struct {
    const char *label, *mount, *limit, *used;
} versions[] = {{"::", "/sys/fs/cgroup", "memory.max", "anon "},
                {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "}};

static double lesser(double a, double b) { return a < b ? a : b; }

/* What follows the label in the first line that has it, or NULL. It lies within line. */
static char *find_label(const char *folder, const char *name, const char *label,
                        char line[PATH_MAX])
{
    char *found = NULL;
    FILE *file =
        snprintf(line, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ? fopen(line, "re") : NULL;
    while (file && !found && fgets(line, PATH_MAX, file))
        found = strstr(line, label);
    if (file)
        (void)fclose(file);
    return found ? found + strlen(label) : NULL;
}

static double read_figure(const char *folder, const char *name, const char *label, double fallback)
{
    char line[PATH_MAX], *end = NULL;
    const char *digits = find_label(folder, name, label, line);
    const double figure = digits ? (double)strtoull(digits, &end, 10) : 0;
    return digits && end != digits ? figure : fallback;
}

/* A limit may be on any group above the process's own, as a batch job's is. */
static double left_in_groups(const char *root, size_t version)
{
    char line[PATH_MAX], folder[2 * PATH_MAX];
    char *group = find_label(root, "proc/self/cgroup", versions[version].label, line);
    double least = unlimited;
    for (char *end = group ? group + strcspn(group, "\n") : NULL; end; end = strrchr(group, '/')) {
        *end = '\0';
        (void)snprintf(folder, sizeof folder, "%s%s%s", root, versions[version].mount, group);
        least = lesser(least, read_figure(folder, versions[version].limit, "", unlimited) -
                                  read_figure(folder, "memory.stat", versions[version].used, 0));
    }
    return least;
}

size_t dc_host_memory_left(const char *root)
{
    const double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit space = {.rlim_cur = RLIM_INFINITY};
    (void)getrlimit(RLIMIT_AS, &space);
    double least = lesser(
        kilobyte * read_figure(root, "proc/meminfo", "MemAvailable:", installed / kilobyte),
        (double)space.rlim_cur - kilobyte * read_figure(root, "proc/self/status", "VmSize:", 0));
    for (size_t version = 0; version < sizeof versions / sizeof *versions; version++)
        least = lesser(least, left_in_groups(root, version));
    return least > 0 ? (size_t)least : 0;
}
