#include "support.h"

#include <dlfcn.h>
#include <limits.h>
#include <regex.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

char output[1 << 16];

dc_where enter(int where)
{
    static const char *const backends[PLACES] = {"cpu", "cpu", "cpu", "emulate", "cuda"};
    static const dc_backend constants[PLACES] = {DC_CPU, DC_CPU, DC_CPU, DC_EMULATE, DC_CUDA};
    static const char *const isas[PLACES] = {"portable", "avx2", "avx512", "", ""};
    setenv("DIECAST_BACKEND", backends[where], 1);
    setenv("DIECAST_ISA", isas[where], 1);
    return (dc_where){.backend = constants[where]};
}

void enter_scratch(void)
{
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/XXXXXX", getenv("SCRATCH"));
    ck_assert(mkdtemp(path) && chdir(path) == 0);
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

/* The first test of a suite to come here brings the shared build up to date. */
void share_toolkit(toolkit_kind kind)
{
    assert_runs(
        "kind=%s && shared=\"$BIN/../tests/$kind\" && mkdir -p \"$shared\" build/dc && "
        "{ test -e \"$SCRATCH/$kind\" || flock \"$shared\" "
        "env -u BACKENDS -u LDLIBS "
        "make -sj2 -C \"$shared\" -f \"$ROOT/m4/diecast.mk\" build/bin/dc-harness "
        "DC_MANIFESTS=\"$ROOT/docs/examples/blend/blend.m4\" VARIANTS=-all SANITIZE=%d; } && "
        "touch \"$SCRATCH/$kind\" && rm -rf build/dc/diecast && "
        "cp -a \"$shared/build/dc/diecast\" build/dc",
        kind == SANITIZED ? "sanitized" : "plain", kind == SANITIZED);
}

void write_project(const char *manifests)
{
    char text[1024];
    (void)snprintf(
        text, sizeof text,
        "DC_MANIFESTS := %s\ninclude $(ROOT)/m4/diecast.mk\n"
        "app: app.c $(DC_ARCHIVES); $(CC) $(CFLAGS) $(DC_CFLAGS) -o $@ $< $(DC_LDLIBS)\n",
        manifests);
    write_file("GNUmakefile", text);
    share_toolkit(PLAIN);
}

void copy_unbuilt_blend(void)
{
    enter_scratch();
    assert_runs("cd \"$ROOT/docs/examples/blend\" && cp blend.m4 blend.cu app.c \"$OLDPWD\" && "
                "sed \"s|^include [^ ]*|include $ROOT/m4/diecast.mk|\" GNUmakefile "
                ">\"$OLDPWD/GNUmakefile\"");
}

void copy_blend(void)
{
    copy_unbuilt_blend();
    share_toolkit(PLAIN);
}

void copy_project(const char *part_and_name)
{
    char manifest[64];
    (void)snprintf(manifest, sizeof manifest, "%s.m4", strchr(part_and_name, '/') + 1);
    enter_scratch();
    assert_runs("cp \"$ROOT\"/tests/%s/* .", part_and_name);
    write_project(manifest);
}

void copy_searched_family(const char *name, const char *variants)
{
    char manifest[64];
    (void)snprintf(manifest, sizeof manifest, "%s.m4", name);
    enter_scratch();
    write_project(manifest);
    assert_runs("family=%s && cp \"$ROOT\"/kernels/$family/* . && "
                "{ echo 'diecast wisdom 1' && for name in %s; do "
                "echo $family $name any 1 1 0000000000000000 cc none; done; } >$family.wisdom",
                name, variants);
}

/* The command prints the object's path, and a --wrap for each function that the object replaces. */
void use_fake_clock(const char *times)
{
    assert_runs("cd \"$ROOT\" && object=\"$SCRATCH/fake_clock.o\" && { test -e \"$object\" || "
                "cc -c -fPIC -Ihost/include -iquote host -iquote host/runtime -o \"$object\" "
                "tests/support/fake_clock.c; } && printf %%s \"$object\" && "
                "nm \"$object\" | sed -n 's/.* T __wrap_/ -Wl,--wrap=/p' | tr -d '\\n'");
    setenv("LDLIBS", output, 1);
    setenv("FAKE_TIMES", times, 1);
}

void write_family(const char *statements, const char *kernel, const char *reference)
{
    char text[1024];
    enter_scratch();
    write_project("f.m4");
    use_fake_clock("");
    (void)snprintf(text, sizeof text,
                   "FAMILY(f, f.cu) ARG(int, n) IN(float, x, n) BLOCK(64) COVER(n) %s\n%s\n",
                   *reference ? "REFERENCE(reference.c)" : "", statements);
    write_file("f.m4", text);
    (void)snprintf(text, sizeof text,
                   "DC_KERNEL { int i = blockIdx.x * 64 + threadIdx.x; if (i < n) { %s; } }\n",
                   kernel);
    write_file("f.cu", text);
    (void)snprintf(text, sizeof text, "DC_REFERENCE { for (int i = 0; i < n; i++) { %s; } }\n",
                   reference);
    write_file("reference.c", text);
}

int shell(const char *format, ...)
{
    char command[8192] = "exec 2>&1; ";
    va_list values;
    va_start(values, format);
    (void)vsnprintf(command + strlen(command), sizeof command - strlen(command), format, values);
    va_end(values);

    FILE *pipe = popen(command, "r"); /* NOLINT(cert-env33-c): the commands are the tests' own */
    ck_assert_ptr_nonnull(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    while (fgetc(pipe) != EOF)
        continue;
    int status = pclose(pipe);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* The runtime asks for the driver by its soname, and so gets the one that is already loaded. */
stand_in *load_stand_in(void)
{
    enter_scratch();
    assert_runs(BUILD_STAND_IN);
    void *library = dlopen("./libcuda.so.1", RTLD_NOW);
    ck_assert_msg(library, "%s", dlerror());
    return dlsym(library, "controls");
}

int count_of(const char *part)
{
    int count = 0;
    for (const char *at = output; (at = strstr(at, part)); at++)
        count++;
    return count;
}

bool has_line(const char *pattern)
{
    regex_t compiled;
    ck_assert_int_eq(regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB), 0);
    const bool matches = regexec(&compiled, output, 0, NULL, 0) == 0;
    regfree(&compiled);
    return matches;
}

void assert_prints(const char *command, const char *wanted)
{
    assert_runs("%s", command);
    ck_assert_msg(strcmp(output, wanted) == 0, "%s:\n%.1500s", command, output);
}
