#include "tracker/explain.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>

#include "random.h"
#include "tracker/explain_primitives.h"
#include "tracker/lines.h"
#include "tracker/phrases.h"

enum { MAX_EXPLAINED = 3 };

/* Whether different threads store to one place from this race's line, as in a sum. */
static bool is_contended(const finding *race)
{
    const uintptr_t write = race->first.access == WRITE ? race->first.code : race->second.code;
    for (const finding *one = findings.all; one < findings.all + findings.count; one++)
        if (one->kind == RACE && one->first.code == write && one->second.code == write)
            return true;
    return false;
}

static void explain_race(const finding *one, dc_message *text)
{
    static const char *const reaches[] = {"within a warp", "between warps", "between blocks"};
    static const char *const remedies[] = {
        "put __syncwarp() or __syncthreads() between the two",
        "put __syncthreads() between the two",
        "do one of them in a later PASS, or order them with __threadfence() and then an atomic"};
    dc_append(text, "race %s on ", reaches[reach_of(one)]);
    append_both_accesses(text, one);
    dc_append(text, "; %s",
              is_contended(one) ? "use an atomic function such as atomicAdd or atomicCAS, or give "
                                  "each thread its own element"
              : reach_of(one) < 2                 ? remedies[reach_of(one)]
              : one->about->kind == SHARED_MEMORY ? "put dc_cluster_sync() between the two"
              : one->is_cooperative               ? "put dc_grid_sync() between the two"
                                                  : remedies[reach_of(one)]);
    if (!is_contended(one) && reach_of(one) == 1 && one->first.access != one->second.access)
        dc_append(text, " (a loop needs one both before and after the read)");
    if (is_contended(one) && findings.may_have_lock)
        dc_append(text, ", or if a lock guards it, call __threadfence() after taking the lock and "
                        "before releasing it");
    if (!one->about->has_mbarrier)
        dc_append(text, ", or if the race is intended, add RACY(%s)", one->about->name);
}

static void explain_unwritten(const finding *one, dc_message *text)
{
    explain_access(one, "read before write", text);
    dc_append(text, ", but nothing has written it; ");
    if (one->about->kind == SHARED_MEMORY)
        dc_append(text, "a block's shared memory starts with arbitrary values, so check the "
                        "index, or store to it first and then call __syncthreads()");
    else
        dc_append(text,
                  "OUT and SCRATCH start with arbitrary values, so assign to it first, in an "
                  "earlier PASS if other threads read it, or declare it with INOUT, and for zeros "
                  "add RANDOM(%s, 0, 0)",
                  one->about->name);
}

static void append_counts(dc_message *text, const int64_t *counts, int rank)
{
    for (int i = 0; i < rank; i++)
        dc_append(text, "%s%" PRId64 "%s", i ? ", " : "(", counts[i], i == rank - 1 ? ")" : "");
}

static void explain_strides(const finding *one, dc_message *text)
{
    const variable *about = one->about;
    dc_append(text, ", which is %s %s; in this case its dimensions are ",
              (size_t)one->offset < about->bytes ? "in a gap of" : "outside", about->name);
    append_counts(text, about->layout->dimensions, about->layout->rank);
    dc_append(text, " and its strides ");
    append_counts(text, about->layout->strides, about->layout->rank);
    dc_append(text, "; index it with its STRIDES");
}

static void explain_bounds(const finding *one, dc_message *text)
{
    const variable *about = one->about;
    explain_access(one, "out of bounds", text);
    if (about->is_dynamic)
        dc_append(text,
                  ", but there are %" PRId64 " bytes; check the index, and that "
                  "DYNAMIC_SHARED counts bytes",
                  one->geometry.shared_bytes);
    else if (about->layout)
        explain_strides(one, text);
    else if (about->rank == 1)
        dc_append(text, ", but the length of %s is %zu; check the index", about->name,
                  about->dimensions[0]);
    else
        dc_append(text, ", but %s has %zu bytes; check the index", about->name, about->bytes);
}

static void explain_misalignment(const finding *one, dc_message *text)
{
    dc_message memory = {0};
    if (one->about)
        append_memory(&memory, one);
    dc_append(text, "misaligned access: ");
    append_party(text, one, one->first, "uses ", one->about ? memory.text : "an address");
    dc_append(text,
              " as a type that must start at a multiple of %lld bytes, and a GPU faults on "
              "that; use a narrower type there, or an index that is aligned",
              one->number);
}

static void explain_meeting(const finding *one, const char *kind, const char *remedy,
                            dc_message *text)
{
    dc_append(text, "%s: ", kind);
    append_party(text, one, one->first, "waits", "");
    if (one->kind == DEADLOCK)
        dc_append(text, " with the mask 0x%08llx", one->number);
    if (one->second.thread != one->first.thread) {
        dc_append(text, ", and ");
        append_party(text, one, one->second, "waits", "");
    }
    dc_append(text, "; %s", remedy);
}

/* The kind, what the thread does, and the rest, which may have the finding's number. */
#define EXPLAIN_DEED(kind, does, ...)              \
    dc_append(text, kind ": ");                    \
    append_party(text, one, one->first, does, ""); \
    dc_append(text, __VA_ARGS__)

static void explain_crash(const finding *one, dc_message *text)
{
    dc_append(text, "it crashed: %s, when ", strsignal((int)one->number));
    append_party(text, one, one->first, "was", "");
    dc_append(text, "; %s",
              one->number == SIGABRT
                  ? "an assert, __trap or __builtin_assume has stopped it, so see the message above"
              : one->number == SIGFPE ? "look for a division of the most negative integer by -1"
                                      : "check its pointers, the alignment of its vectors, and "
                                        "with SANITIZE=1 the indices of its local arrays");
}

void explain_finding(const finding *one, const dc_family *family, dc_message *text)
{
    if (one->pass > 0)
        dc_append(text, "in the pass %s, ", family->passes[one->pass].name);
    switch (one->kind) {
    case RACE:
        if (one->first.engine == DC_THREAD && one->second.engine == DC_THREAD)
            explain_race(one, text);
        else
            explain_asynchronous_race(one, text);
        break;
    case UNWRITTEN_READ:
        explain_unwritten(one, text);
        break;
    case OUT_OF_BOUNDS:
        explain_bounds(one, text);
        break;
    case MISALIGNED:
        explain_misalignment(one, text);
        break;
    case INPUT_WRITTEN:
        explain_access(one, "write to an input", text);
        dc_append(text, "; check the index, or declare %s with INOUT", one->about->name);
        break;
    case WILD_ACCESS:
        EXPLAIN_DEED("out of bounds", "uses an address that is in no array",
                     "; check the index, and that an OPTIONAL array is not NULL");
        break;
    case DIFFERENT_BARRIERS:
        explain_meeting(one, "threads meet at different barriers",
                        "take the barrier out of the "
                        "branch, so that every thread that has not returned reaches the same one",
                        text);
        break;
    case DIFFERENT_WARP_CALLS:
        explain_meeting(one, "lanes meet in different warp calls",
                        "take the call out of the "
                        "branch, or give it a mask of only the lanes that make it",
                        text);
        break;
    case DEADLOCK:
        if (one->first.thread == one->second.thread)
            explain_meeting(one, "a warp call's mask lacks the caller",
                            "add the calling lane to the mask, or keep it out of the call", text);
        else
            explain_meeting(one, "deadlock in a warp call",
                            "make every lane of the mask reach the same call, with the same mask",
                            text);
        break;
    case BAD_WIDTH:
        EXPLAIN_DEED("bad shuffle width", "shuffles",
                     " with the width %lld; use a power of two from 1 to 32", one->number);
        break;
    case ABSENT_LANE:
        EXPLAIN_DEED("the result depends on an absent lane", "shuffles",
                     " from lane %lld, which has returned, is not in the mask or does not exist, "
                     "so a GPU gives an arbitrary value; keep every lane in the call, with a "
                     "neutral value, or discard what an absent lane gives",
                     one->number);
        break;
    case BAD_CAST:
        EXPLAIN_DEED("cast out of range", "converts a real number to an integer type",
                     ", but it is NaN or does not fit; a GPU saturates there, and C does not, so "
                     "clamp the number first, or use a function such as __float2int_rz");
        break;
    case BAD_DIVISION:
        EXPLAIN_DEED("division by zero", "divides an integer",
                     "; the result is undefined, so test the divisor first");
        break;
    case BAD_SHIFT:
        EXPLAIN_DEED("shift out of range", "shifts",
                     " by a count that is negative, or is the width of the type or more; a GPU and "
                     "a CPU differ there, so test the count first, or shift a wider type");
        break;
    case CRASH:
        explain_crash(one, text);
        break;
    default:
        explain_misuse_of_primitive(one, text);
    }
}

static bool is_same_line(party a, party b) { return strcmp(line_of(a.code), line_of(b.code)) == 0; }

/* A compiler may have made two calls of one. */
static bool is_one_call(const finding *one)
{
    return (one->kind == DIFFERENT_BARRIERS || one->kind == DIFFERENT_WARP_CALLS) &&
           one->first.site == one->second.site && is_same_line(one->first, one->second);
}

/* One mistake shows as several findings: each pair of lines that a missing barrier lay between, and
 * the read that came too early to find a value. */
static bool is_same_fault(const finding *a, const finding *b)
{
    const bool is_early_read = a->kind == RACE && b->kind == UNWRITTEN_READ;
    if (a->about != b->about || (a->kind != b->kind && !is_early_read))
        return false;
    const party of_a[] = {a->first, a->second}, of_b[] = {b->first, b->second};
    for (int i = 0; i < 4; i++)
        if (of_a[i / 2].code && of_b[i % 2].code && is_same_line(of_a[i / 2], of_b[i % 2]))
            return true;
    return false;
}

uint64_t signature_of(const finding *one)
{
    const uint64_t lines =
        hash_text(line_of(one->first.code)) + hash_text(line_of(one->second.code));
    return random_bits(lines + hash_text(one->about ? one->about->name : ""), one->kind) | 1;
}

/* A fault that came before every race may be their cause, so it is first. The wider races are next,
 * since their remedy covers the narrower. Other faults follow in the order in which they happened.
 */
enum { RANKS = 5 };
static int rank_of(const finding *one)
{
    if (one->kind == RACE)
        return 3 - reach_of(one);
    for (const finding *earlier = findings.all; earlier <= one; earlier++)
        if (earlier->kind == RACE || earlier->kind == UNWRITTEN_READ)
            return RANKS - 1;
    return 0;
}

/* An index that came from an absent lane may be the cause of the faults after it. */
static void mention_absent_lane(dc_message *text)
{
    const finding *first = findings.all;
    if (first->kind != ABSENT_LANE)
        return;
    dc_append(text, "\n  before that, ");
    append_party(text, first, first->first, "shuffles", "");
    dc_append(text, " from lane %lld, which is absent and gives an arbitrary value", first->number);
}

uint64_t explain_faults(const dc_family *family, dc_message *text)
{
    const finding *seen[MAX_FINDINGS];
    int seen_count = 0, explained = 0;
    uint64_t signature = 0;
    for (int i = 0; i < RANKS * findings.count && explained < MAX_EXPLAINED; i++) {
        const finding *one = &findings.all[i % findings.count];
        if (rank_of(one) != i / findings.count || is_excused(one) || is_one_call(one))
            continue;
        bool is_new = true;
        for (int k = 0; k < seen_count; k++)
            is_new = is_new && !is_same_fault(seen[k], one);
        seen[seen_count++] = one;
        if (!is_new)
            continue;
        dc_append(text, "%s", explained++ ? "\n  also, " : "");
        explain_finding(one, family, text);
        signature += signature_of(one);
    }
    if (explained)
        mention_absent_lane(text);
    return explained ? signature | 1 : 0;
}
