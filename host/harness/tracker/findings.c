#include "tracker/findings.h"

#include "tracker/agents.h"

struct findings findings;

static uintptr_t cas_reads[MAX_FINDINGS];
static int cas_read_count;

void clear_findings(void)
{
    findings.count = cas_read_count = 0;
    findings.may_have_lock = false;
}

party party_of(stamp access, access_kind kind)
{
    const agent by = agent_of(access);
    return (party){block_of(access), by.thread,
                   code_of(access) ? findings.code_origin + code_of(access) : 0, .access = kind,
                   .engine = by.engine};
}

party running_party(uintptr_t code, access_kind kind)
{
    return (party){present.block->index, thread_of(present.now), code, .access = kind};
}

int reach_of(const finding *one)
{
    return one->first.block != one->second.block
               ? 2
               : (one->first.thread ^ one->second.thread) >= DC_WARP_SIZE;
}

static bool is_same_code(party a, party b)
{
    return a.code == b.code && a.site == b.site && a.access == b.access;
}

void add_finding(finding next)
{
    const bool is_excusable = next.excuse != NO_EXCUSE || is_excused(&next);
    if (next.excuse == EXCUSED_AS_FLAG ? next.about->is_polled
                                       : next.excuse == EXCUSED_BY_CAS && is_excused(&next))
        return;
    finding *known = findings.all;
    while (known < findings.all + findings.count &&
           !(known->kind == next.kind && known->about == next.about &&
             is_same_code(known->first, next.first) && is_same_code(known->second, next.second)))
        known++;
    if (known < findings.all + findings.count
            ? next.kind != RACE || reach_of(&next) <= reach_of(known)
            : findings.count >= (is_excusable ? MAX_EXCUSABLE : MAX_FINDINGS))
        return;
    findings.count += known == findings.all + findings.count;
    next.pass = findings.pass;
    next.geometry = findings.geometry;
    next.is_cooperative = findings.is_cooperative;
    *known = next;
}

/* They end the launch, so one list is enough. */
void add_complaints(const dc_block *block, const region *shared)
{
    static dc_complaint kept[DC_MAX_COMPLAINTS];
    for (int i = 0; i < block->complaint_count; i++) {
        kept[i] = block->complaints[i];
        const party by = {block->index, kept[i].thread, (uintptr_t)kept[i].caller,
                          .site = kept[i].site};
        const uint32_t at = kept[i].barrier;
        add_finding(
            (finding){COMPLAINT, by, .complaint = &kept[i],
                      .about = at == DC_NO_BARRIER ? NULL : shared[at >> DC_WINDOW_SHIFT].about,
                      .offset = at % (1U << DC_WINDOW_SHIFT)});
    }
}

static bool is_read_for_cas(uintptr_t code)
{
    for (int i = 0; i < cas_read_count; i++)
        if (cas_reads[i] == code)
            return true;
    return false;
}

void note_read_for_cas(uintptr_t code)
{
    if (cas_read_count < MAX_FINDINGS && !is_read_for_cas(code))
        cas_reads[cas_read_count++] = code;
}

bool is_excused(const finding *one)
{
    if (one->excuse == EXCUSED_AS_FLAG)
        return one->about->is_polled ||
               (one->first.access != one->second.access && one->about->value_count <= FLAG_VALUES);
    if (one->excuse == EXCUSED_BY_CAS)
        return is_read_for_cas(one->first.code) || is_read_for_cas(one->second.code);
    return one->excuse == EXCUSED_AS_STRUCT || one->kind == ABSENT_LANE;
}
