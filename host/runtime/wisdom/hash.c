#include "wisdom/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/host_function.h"
#include "core/lookup.h"

/* FNV-1a, without the blanks. Stored wisdom depends on every detail of dc_hash_code. */
static uint64_t mix(uint64_t hash, const char *text, size_t length)
{
    const uint64_t prime = 0x100000001b3;
    for (size_t i = 0; i < length; i++)
        if (text[i] != ' ')
            hash = (hash ^ (unsigned char)text[i]) * prime;
    return hash * prime;
}

const char *dc_digest_of(const dc_variant *variant, const dc_backend_table *backend)
{
    return dc_is_host_function(variant) ? variant->host.digest : backend->digest_of(variant);
}

dc_hash dc_hash_code(const dc_family *family, int id, const dc_backend_table *backend)
{
    static const char not_built[DC_DIGEST_SIZE];
    const char *digest = dc_digest_of(family->built[id], backend);
    uint64_t hash = mix(0xcbf29ce484222325, digest ? digest : not_built, DC_DIGEST_SIZE);
    hash = mix(hash, family->shape, strlen(family->shape));
    for (const dc_family_axis *axis = family->axes; axis->name; axis++) {
        const char *text = axis->values[dc_position_of(family, id, axis)].text;
        hash = mix(hash, text, strlen(text));
    }

    dc_hash result;
    (void)snprintf(result.text, sizeof result.text, "%016" PRIx64, hash);
    return result;
}
