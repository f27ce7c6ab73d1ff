#include "core/resolve.h"

#include "core/configuration.h"
#include "core/settings.h"

#define TABLE(constant, name) [constant] = &dc_##name##_backend,
static const dc_backend_table *const tables[] = {DC_BACKENDS(TABLE)};
#undef TABLE

const dc_backend_table *dc_table_of(dc_backend backend)
{
    return (size_t)backend < sizeof tables / sizeof(const dc_backend_table *) ? tables[backend]
                                                                              : NULL;
}

/* The first back end that is built and present. If only one target is built, its back end is chosen
 * even without a device, so that the error says what the machine lacks. */
static dc_backend default_backend(unsigned targets)
{
    const dc_backend_table *table;
    for (dc_backend backend = DC_DEFAULT + 1; (table = dc_table_of(backend)); backend++)
        if (targets == table->target || (targets & table->target && table->is_present()))
            return backend;
    return DC_CPU;
}

dc_status dc_resolve(dc_where *where, unsigned targets)
{
    if (dc_read_settings() != DC_OK)
        return DC_BAD_ARGUMENTS;
    if (where->backend != DC_DEFAULT && !dc_table_of(where->backend))
        return dc_fail(DC_BAD_ARGUMENTS, "%d is not a back end; start each dc_where from zeros",
                       (int)where->backend);

    if (where->backend == DC_DEFAULT)
        where->backend = dc_get_settings()->backend;
    if (where->backend == DC_DEFAULT)
        where->backend = default_backend(targets);
    return DC_OK;
}

dc_status dc_enter(dc_where *where, const dc_backend_table **table)
{
    const dc_status status = dc_resolve(where, dc_built_targets);
    *table = dc_table_of(where->backend);
    return status == DC_OK ? (*table)->enter() : status;
}

/* After a failure the result is still DC_DEFAULT, so its first use reports the same failure. */
dc_where dc_family_where(const dc_family *family)
{
    dc_where where = {0};
    dc_resolve(&where, dc_targets_of(family));
    return where;
}

const char *dc_device_name(dc_where where)
{
    static _Thread_local char name[DC_DEVICE_SIZE];
    const dc_backend_table *table = NULL;
    return dc_enter(&where, &table) == DC_OK && table->name_device(name) == DC_OK ? name : NULL;
}
