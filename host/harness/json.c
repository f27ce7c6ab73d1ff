#include "json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "core/resolve.h"
#include "cpu/processor.h"
#include "diecast/generated/harness.h"
#include "job.h"
#include "machine.h"
#include "replace.h"
#include "wisdom/hash.h"

enum { JSON_VERSION = 1 };

/* Each member is written with the comma that precedes it. NULL or empty text is written as null. */
static void put_text(FILE *file, const char *name, const char *text)
{
    const bool is_null = !text || !*text;
    (void)fprintf(file, ", \"%s\": %s", name, is_null ? "null" : "\"");
    for (; !is_null && *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            (void)fprintf(file, "\\u%04x", *text);
        else
            (void)fputc(*text, file);
    }
    (void)fputs(is_null ? "" : "\"", file);
}

static void put_number(FILE *file, const char *name, double value, bool is_known)
{
    if (is_known && isfinite(value))
        (void)fprintf(file, ", \"%s\": %.*g", name, value == rint(value) ? 17 : 6, value);
    else
        (void)fprintf(file, ", \"%s\": null", name);
}

static void put_job(FILE *file, const plan *all, int index)
{
    const job *one = &all->jobs[index];
    const dc_family *family = one->tested->family;
    const bool has_time = one->timed_launches > 0, has_bytes = has_time && one->bytes > 0;
    (void)fprintf(file, "%s\n  {\"family\": \"%s\"", index ? "," : "", family->name);
    put_text(file, "variant", name_of(one));
    put_text(file, "case", case_of(one));
    put_text(file, "on", one->executor.name);
    put_text(file, "verdict", verdict_name(one->verdict));
    put_text(file, "message", one->verdict == PASSED ? NULL : all->messages[index]);
    put_number(file, "error", one->error, one->verdict == PASSED);
    put_number(file, "size", one->size, one->verdict != SKIPPED);
    put_number(file, "samples", one->timed_launches, true);
    put_number(file, "seconds", one->seconds, has_time);
    put_number(file, "spread", one->relative_iqr, has_time);
    put_number(file, "throughput", one->work / one->seconds, has_time);
    put_text(file, "unit", one->tested->unit);
    put_number(file, "bytes", one->bytes, has_bytes);
    put_number(file, "share_of_copy", one->bytes / one->seconds / all->machine.copy_bandwidth,
               has_bytes);
    put_text(file, "code", dc_hash_code(family, one->id, dc_table_of(one->executor.backend)).text);
    (void)fprintf(file, ", \"candidate\": %s, \"best\": %s}", is_candidate(one) ? "true" : "false",
                  one->is_best ? "true" : "false");
}

static dc_status put_results(FILE *file, const char *path DC_UNUSED, const void *context)
{
    const plan *all = context;
    const machine *on = &all->machine;
    const dc_family *any = dc_tested_families[0]->family;
    char date[32], driver[32];
    const time_t moment = time(NULL);
    (void)strftime(date, sizeof date, "%FT%TZ", gmtime(&moment));
    (void)snprintf(driver, sizeof driver, "%d.%d", on->driver / 1000, on->driver % 1000 / 10);

    (void)fprintf(file, "{\"format\": %d, \"seed\": %" PRIu64, JSON_VERSION, all->options.seed);
    put_text(file, "date", date);
    (void)fprintf(file, ",\n \"hardware\": {\"threads\": %d", on->threads);
    put_text(file, "device", on->device);
    put_text(file, "processor", dc_processor());
    put_number(file, "copy_bytes_per_second", on->copy_bandwidth, on->copy_bandwidth > 0);
    (void)fprintf(file, "},\n \"versions\": {\"diecast\": \"%s\"", DC_VERSION);
    put_text(file, "cc", any->cc);
    put_text(file, "nvcc", any->has_cuda ? any->nvcc : NULL);
    put_text(file, "archs", any->archs);
    put_text(file, "cuda_driver", on->driver > 0 ? driver : NULL);
    (void)fputs("},\n \"results\": [", file);
    for (int i = 0; i < all->count; i++)
        put_job(file, all, i);
    (void)fputs("]}\n", file);
    return DC_OK;
}

dc_status write_json(const plan *all, const char *path)
{
    const dc_status status = all->count > 0 ? replace_file(path, put_results, all) : DC_OK;
    if (status == DC_OK && all->count > 0)
        printf("Wrote %s\n", path);
    return status;
}
