/* Names the code, the compiler and the device that a measurement holds for. */
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver.h"
#include "runtime.h"

/* FNV-1a, without the blanks. Stored wisdom depends on every detail of dc_hash_code. */
static uint64_t mix(uint64_t hash, const char *text, size_t length)
{
    const uint64_t prime = 0x100000001b3;
    for (size_t i = 0; i < length; i++)
        if (text[i] != ' ')
            hash = (hash ^ (unsigned char)text[i]) * prime;
    return hash * prime;
}

static const char *digest_of(const dc_variant *variant, dc_backend backend)
{
    static const char not_built[DC_DIGEST_SIZE];
    if (variant->host.backend != DC_DEFAULT)
        return variant->host.digest ? variant->host.digest : not_built;
    return backend == DC_CUDA ? variant->image->digest
                              : dc_choose_cpu_code(variant, backend)->digest;
}

dc_hash dc_hash_code(const dc_family *family, int id, dc_backend backend)
{
    uint64_t hash = mix(0xcbf29ce484222325, digest_of(family->built[id], backend), DC_DIGEST_SIZE);
    hash = mix(hash, family->shape, strlen(family->shape));
    for (const dc_family_axis *axis = family->axes; axis->name; axis++) {
        const char *text = axis->values[dc_position_of(family, id, axis)].text;
        hash = mix(hash, text, strlen(text));
    }

    dc_hash result;
    (void)snprintf(result.text, sizeof result.text, "%016" PRIx64, hash);
    return result;
}

const char *dc_compiler_of(const dc_family *family, dc_backend backend)
{
    return backend == DC_CUDA ? family->nvcc : family->cc;
}

static char processor[128] = "CPU";

/* x86 has a model name, and Arm the number of a part. */
static void read_processor(void)
{
    FILE *file = fopen("/proc/cpuinfo", "re");
    char line[256], part[16];
    while (file && fgets(line, sizeof line, file) &&
           sscanf(line, "model name : %127[^\n]", processor) != 1)
        if (sscanf(line, "CPU part : %15s", part) == 1)
            (void)snprintf(processor, sizeof processor, "CPU %s", part);
    if (file)
        (void)fclose(file);
}

const char *dc_processor(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_processor);
    return processor;
}

dc_status dc_identify_device(dc_backend backend, char name[DC_DEVICE_SIZE])
{
    if (backend != DC_CUDA) {
        (void)snprintf(name, DC_DEVICE_SIZE, "%s (%s)", dc_processor(), dc_cpu_mode(backend));
        return DC_OK;
    }
    int device = 0;
    dc_status status = dc_driver_enter_device(&device);
    if (status != DC_OK)
        return status;
    return dc_driver_check(dc_driver.cuDeviceGetName(name, DC_DEVICE_SIZE, device),
                           "describing the device");
}
