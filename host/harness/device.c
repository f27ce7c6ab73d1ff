#include "device.h"

#include "core/backend.h"
#include "cpu_device.h"
#include "cuda_device.h"

#define TABLE(constant, name) [constant] = &name##_device,
static const device_table *const tables[] = {DC_BACKENDS(TABLE)};
#undef TABLE

const device_table *device_of(dc_backend backend) { return tables[backend]; }
