#include "cpu/processor.h"

#include <pthread.h>
#include <stdio.h>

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
