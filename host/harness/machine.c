#include "machine.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "allocation.h"
#include "bandwidth.h"
#include "core/configuration.h"
#include "core/error.h"
#include "core/resolve.h"
#include "device.h"
#include "device_table.h"
#include "diecast/generated/harness.h"

static int count_threads(void)
{
    int count = 0;
#pragma omp parallel reduction(+ : count)
    count++;
    return count;
}

static dc_status detect(machine *found, bool measures_bandwidth)
{
    dc_where where = {0};
    dc_status status = dc_resolve(&where, dc_built_targets);
    if (status != DC_OK)
        return status;
    const dc_backend_table *backend = dc_table_of(where.backend);
    const device_table *device = device_of(where.backend);
    found->backend = where.backend;
    found->has_gpu = backend->target != DC_TARGET_CPU;
    found->threads = count_threads();
    if (!(dc_targets_of(dc_tested_families[0]->family) & backend->target))
        return dc_fail(DC_NOT_BUILT, "DIECAST_BACKEND names a back end that is not built; unset "
                                     "it, or add the back end to BACKENDS");
    if (measures_bandwidth && !device->start_timer)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "emulation is for checking, not timing; unset DIECAST_BACKEND");

    status = backend->identify_device(found->device);
    if (status == DC_OK)
        status = device->driver_version(&found->driver);
    if (status == DC_OK && measures_bandwidth)
        status = measure_copy_bandwidth(where, &found->copy_bandwidth);
    return status;
}

dc_status detect_machine(machine *found, bool measures_bandwidth)
{
    struct {
        machine machine;
        dc_status status;
        dc_message message;
    } *shared = share_memory(sizeof *shared);
    if (!shared)
        return DC_OUT_OF_MEMORY;

    const pid_t child = fork();
    if (child == 0) {
        shared->status = detect(&shared->machine, measures_bandwidth);
        dc_append(&shared->message, "%s", dc_error());
        _exit(0);
    }
    int wait_status = 0;
    if (child < 0 || waitpid(child, &wait_status, 0) != child)
        return dc_fail(DC_OUT_OF_MEMORY, "cannot start a process: %s; end some", strerror(errno));
    if (wait_status != 0)
        return dc_fail(DC_DEVICE_FAULT, "the process that opened the device died; check "
                                        "nvidia-smi, or set DIECAST_BACKEND=cpu");
    *found = shared->machine;
    return shared->status == DC_OK ? DC_OK : dc_fail(shared->status, "%s", shared->message.text);
}
