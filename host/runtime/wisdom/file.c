#include "wisdom/file.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const char blanks[] = " \t";

bool dc_wisdom_path(char path[PATH_MAX])
{
    static const char *const choices[][2] = {{"DIECAST_WISDOM", ""},
                                             {"XDG_CACHE_HOME", "/diecast/wisdom"},
                                             {"HOME", "/.cache/diecast/wisdom"}};
    const char *named = getenv(choices[0][0]), *home = getenv("HOME");
    if (named && home && strncmp(named, "~/", 2) == 0) /* not every shell expands it after a = */
        return snprintf(path, PATH_MAX, "%s%s", home, named + 1) < PATH_MAX;
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        const char *start = getenv(choices[i][0]);
        if (start && *start)
            return snprintf(path, PATH_MAX, "%s%s", start, choices[i][1]) < PATH_MAX;
    }
    return false;
}

static char *read_all(FILE *file, dc_message *problem)
{
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0 || !S_ISREG(facts.st_mode)) {
        dc_append(problem, "it is not a plain file");
        return NULL;
    }
    if (facts.st_size > DC_WISDOM_MOST_BYTES) {
        dc_append(problem, "it has over %d MiB", DC_WISDOM_MOST_BYTES >> 20);
        return NULL;
    }
    char *text = calloc((size_t)facts.st_size + 1, 1);
    const size_t length = text ? fread(text, 1, (size_t)facts.st_size, file) : 0;
    if (text && !ferror(file) && strlen(text) == length)
        return text;
    dc_append(problem, "%s", text && !ferror(file) ? "it is not UTF-8 text" : strerror(errno));
    free(text);
    return NULL;
}

/* O_NONBLOCK, so that a FIFO cannot stop the program. */
char *dc_wisdom_load(const char *path, dc_message *problem)
{
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0 && errno == ENOENT)
        return strdup("");
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "r");
    if (!file) {
        dc_append(problem, "%s", strerror(errno));
        if (descriptor >= 0)
            close(descriptor);
        return NULL;
    }
    char *text = read_all(file, problem);
    (void)fclose(file);
    return text;
}

char *dc_wisdom_next_line(dc_wisdom_reader *reader)
{
    char *line = reader->rest, *end = line + strcspn(line, "\r\n");
    if (!*line)
        return NULL;
    reader->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    reader->line++;
    *end = '\0';
    return line;
}

bool dc_wisdom_is_remark(const char *line)
{
    line += strspn(line, blanks);
    return *line == '#' || !*line;
}

static char *next_field(char **rest)
{
    char *field = *rest + strspn(*rest, blanks), *end = field + strcspn(field, blanks);
    *rest = end + (*end != '\0');
    *end = '\0';
    return field;
}

static bool read_count(const char *field, int64_t *count)
{
    char *end = NULL;
    errno = 0;
    *count = strtoll(field, &end, 10);
    return isdigit((unsigned char)*field) && !*end && errno == 0;
}

bool dc_wisdom_start(dc_wisdom_reader *reader, char *text, dc_message *problem)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    text += strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    *reader = (dc_wisdom_reader){text, text, 0, 0};
    char *line = dc_wisdom_next_line(reader);
    while (line && dc_wisdom_is_remark(line))
        line = dc_wisdom_next_line(reader);
    if (!line)
        return true;

    int64_t version = 0;
    if (strcasecmp(next_field(&line), "diecast") != 0 ||
        strcasecmp(next_field(&line), "wisdom") != 0 || !read_count(next_field(&line), &version))
        dc_append(problem, "it does not start with \"%s %d\"", DC_WISDOM_TITLE, DC_WISDOM_VERSION);
    else if (version < 1 || version > DC_WISDOM_VERSION)
        dc_append(problem, "it has format %lld, and Diecast %s knows only formats 1 to %d",
                  (long long)version, DC_VERSION, DC_WISDOM_VERSION);
    else
        reader->version = (int)version;
    return reader->version > 0;
}

bool dc_wisdom_parse(char *line, dc_wisdom_row *row)
{
    row->family = next_field(&line);
    row->variant = next_field(&line);
    row->case_name = next_field(&line);
    if (!dc_read_size(next_field(&line), &row->size) ||
        !read_count(next_field(&line), &row->nanoseconds))
        return false;
    row->hash = next_field(&line);
    row->compiler = next_field(&line);
    row->device = line + strspn(line, blanks);
    return *row->device != '\0';
}

bool dc_is_same_device(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, blanks);
        b += strspn(b, blanks);
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}
