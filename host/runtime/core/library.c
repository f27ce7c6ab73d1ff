/* Opens other libraries at run time, so that a program starts on a machine that lacks them. */
#include <dlfcn.h>
#include <string.h>

#include "core/configuration.h"
#include "core/error.h"

static void *open_first(const char *libraries, const char *root, const char *folder,
                        dc_message *reason)
{
    for (const char *name = libraries; *(name += strspn(name, " ")); name += strcspn(name, " ")) {
        dc_message path = {0};
        dc_append(&path, "%s%s%.*s", root, folder, (int)strcspn(name, " "), name);
        void *library = dlopen(path.text, RTLD_NOW | RTLD_LOCAL);
        if (library)
            return library;
        if (reason->length == 0)
            dc_append(reason, "%s", dlerror());
    }
    return NULL;
}

dc_status dc_find_function(const char *libraries, const char *name, void *function)
{
    static const char *const toolkit_folders[] = {"/lib64/", "/lib/"};
    if (!libraries || !name || !function)
        return dc_fail(DC_BAD_ARGUMENTS, "dc_find_function got NULL; pass a library, a function's "
                                         "name, and the address of a pointer to it");
    dc_message reason = {0};
    void *library = open_first(libraries, "", "", &reason);
    for (size_t i = 0; !library && i < sizeof toolkit_folders / sizeof *toolkit_folders; i++)
        library = open_first(libraries, dc_cuda_root, toolkit_folders[i], &reason);

    void *address = library ? dlsym(library, name) : NULL;
    memcpy(function, &address, sizeof address);
    if (!library)
        return dc_fail(DC_NO_CODE,
                       "the library of %s cannot be opened (%s); install it, and put its folder "
                       "in LD_LIBRARY_PATH",
                       name, reason.text);
    if (!address)
        return dc_fail(DC_NO_CODE, "the library %s has no %s; install a newer one", libraries,
                       name);
    return DC_OK;
}
