#include "replace.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char file[PATH_MAX], folder[PATH_MAX];
} location;

static dc_status refuse_path(const char *path, const char *reason)
{
    return dc_fail(DC_BAD_ARGUMENTS, "cannot write %s: %s; choose another path", path, reason);
}

/* Follows symbolic links, so that a link is kept, and its target is replaced or made. */
static location locate(const char *path)
{
    enum { MOST_LINKS = 40 };
    location found;
    char copy[PATH_MAX];
    (void)snprintf(found.file, sizeof found.file, "%s", path);
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX] = "";
        if (readlink(found.file, target, sizeof target - 1) < 0)
            break;
        const char *slash = *target == '/' ? NULL : strrchr(found.file, '/');
        const size_t kept = slash ? (size_t)(slash + 1 - found.file) : 0;
        (void)snprintf(found.file + kept, sizeof found.file - kept, "%s", target);
    }
    memcpy(copy, found.file, sizeof copy);
    (void)snprintf(found.folder, sizeof found.folder, "%s", dirname(copy));
    return found;
}

dc_status prepare_folder(const char *path)
{
    location at = locate(path);
    struct stat facts;
    if (stat(path, &facts) == 0 ? !S_ISREG(facts.st_mode) : *path && path[strlen(path) - 1] == '/')
        return refuse_path(path, "it is not a plain file");
    for (char *slash = at.folder; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(at.folder, 0777);
    }
    if ((mkdir(at.folder, 0777) != 0 && errno != EEXIST) || access(at.folder, W_OK | X_OK) != 0 ||
        (access(at.file, W_OK) != 0 && errno != ENOENT))
        return refuse_path(path, strerror(errno));
    return DC_OK;
}

static mode_t mode_for(const char *path)
{
    struct stat facts;
    const mode_t mask = umask(0);
    umask(mask);
    return stat(path, &facts) == 0 ? facts.st_mode & 0777 : 0666 & ~mask;
}

dc_status replace_file(const char *path,
                       dc_status (*write)(FILE *, const char *path, const void *context),
                       const void *context)
{
    const location at = locate(path);
    char temporary[PATH_MAX + 8];
    (void)snprintf(temporary, sizeof temporary, "%s.XXXXXX", at.file);

    /* A file system without locks still gets the atomic rename. */
    const int folder = open(at.folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(folder, LOCK_EX);
    const int descriptor = mkstemp(temporary);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    dc_status status = file ? write(file, at.file, context) : refuse_path(path, strerror(errno));
    if (status == DC_OK &&
        (fflush(file) != 0 || ferror(file) || fchmod(descriptor, mode_for(at.file)) != 0 ||
         fsync(descriptor) != 0 || rename(temporary, at.file) != 0))
        status = refuse_path(path, strerror(errno));
    if (status != DC_OK && descriptor >= 0)
        unlink(temporary);
    if (file)
        (void)fclose(file);
    close(folder);
    return status;
}
