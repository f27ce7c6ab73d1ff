#include "tracker/accesses.h"

#include <sys/mman.h>
#include <unistd.h>

#include "tracker/sums.h"
#include "tracker/yielding.h"

region *last_regions[REMEMBERED_REGIONS];
static uintptr_t last_codes[REMEMBERED_REGIONS];

/* A page that belongs to no region, such as one that an argument points to. */
static region other_page;

void forget_last_regions(void)
{
    other_page = (region){0};
    for (int i = 0; i < REMEMBERED_REGIONS; i++)
        last_regions[i] = &other_page;
}

static void stop_at(finding_kind fault, const region *in, uintptr_t address, party by)
{
    add_finding((finding){fault, by, .about = in ? in->about : NULL,
                          .offset = (ptrdiff_t)(address - (in ? in->start : 0))});
    stop_launch(AT_FAULT);
}

void refuse_write_to_input(const region *in, size_t offset, uintptr_t code, access_kind kind)
{
    stop_at(INPUT_WRITTEN, in, in->start + offset, running_party(code, kind));
}

static region *look_in_cluster(uintptr_t address, party by)
{
    const dc_block *owner = NULL;
    region *in = region_of_neighbour(address, &owner);
    if (in && (!owner->has_started || owner->has_finished))
        stop_at(owner->has_finished ? ENDED_BLOCK : UNSTARTED_BLOCK, in, address, by);
    return in;
}

static bool follows_previous_kernel(void)
{
    const uint32_t start = present.block->start;
    bool follows = time_of(regions.waits[thread_of(present.now)]) >= start;
    for (int thread = 0; !follows && thread < DC_MAX_BLOCK_THREADS; thread++)
        follows =
            time_of(regions.waits[thread]) >= start && is_ordered(regions.waits[thread], start);
    return follows;
}

static void refuse_gap(const region *in, uintptr_t address, size_t bytes, party by)
{
    const size_t size = in->about->element_size, offset = address - in->start;
    for (size_t i = offset / size; i * size < offset + bytes; i++)
        if (in->about->is_gap[i])
            stop_at(OUT_OF_BOUNDS, in, in->start + i * size, by);
}

region *look_up_region(uintptr_t address, size_t bytes, uintptr_t code, access_kind kind)
{
    const size_t slot = code % REMEMBERED_REGIONS;
    region *in =
        address - other_page.start < other_page.bytes ? &other_page : region_holding(address);
    if (!in)
        in = look_in_cluster(address, running_party(code, kind));
    if (in && in->about && bytes > in->bytes - (address - in->start))
        stop_at(OUT_OF_BOUNDS, in, in->start + in->bytes, running_party(code, kind));
    if (!in) {
        /* Code that leaves its array for unknown memory has a wrong index, however far it lands. */
        const region *missed = region_near(address);
        if (!missed && last_codes[slot] == code && last_regions[slot]->about)
            missed = last_regions[slot];
        if (missed)
            stop_at(OUT_OF_BOUNDS, missed, address, running_party(code, kind));

        const size_t page = (size_t)sysconf(_SC_PAGESIZE);
        in = &other_page;
        *in = (region){address - address % page, page, .kind = OWN_MEMORY};
        if (msync((void *)in->start, page, MS_ASYNC) != 0) /* NOLINT(performance-no-int-to-ptr) */
            stop_at(WILD_ACCESS, NULL, address, running_party(code, kind));
        if (region_holding(in->start) || region_near(in->start) ||
            region_holding(in->start + page - 1) || region_near(in->start + page - 1))
            *in = (region){address, bytes, .kind = OWN_MEMORY};
    } else if (in->about) {
        in->about->was_used = true;
        in->about->has_wide_access |= bytes > in->about->element_size;
        const bool must_wait = regions.waits && in->kind == GLOBAL_MEMORY;
        if (must_wait && !follows_previous_kernel())
            stop_at(EARLY_ACCESS, in, address, running_party(code, kind));
        if (in->about->is_gap)
            refuse_gap(in, address, bytes, running_party(code, kind));
        if (must_wait || in->about->is_gap)
            return in; /* it is not remembered, so that the next access is checked too */
    }
    last_codes[slot] = code;
    return last_regions[slot] = in;
}

/* Judges the accesses in a history that are not ordered before this one, and returns whether there
 * were any. */
static bool judge_history(const region *in, size_t unit, access_kind earlier_kind, stamp self,
                          access_kind kind)
{
    const history earlier = in->histories[earlier_kind];
    if (!earlier.newest)
        return false;
    const stamp both[] = {earlier.other[unit], earlier.newest[unit]};
    bool has_conflict = false;
    present.is_overwriting = earlier_kind == READ;
    for (int i = 0; i < 2; i++) {
        if (!is_ordered(both[i], in->since)) {
            judge_conflict(in, unit << in->unit_shift, both[i], earlier_kind, self, kind);
            has_conflict = true;
        }
    }
    present.is_overwriting = false;
    return has_conflict;
}

/* Each atomic sees those before it, so an access that is ordered after the newest follows them all.
 * That is how the last block resets a counter. But the thread may have come last only by chance. */
static bool follows_atomics(const region *in, size_t unit)
{
    const history atomics = in->histories[ATOMIC];
    if (!atomics.newest)
        return true;
    if (!is_ordered(atomics.newest[unit], in->since))
        return false;
    present.may_depend_on_order |= !is_ordered(atomics.other[unit], in->since);
    return true;
}

/* Two writes in one history have stored the same value, or else they are a race themselves. So it
 * is enough for a read to come after either, and a further store of that value disturbs no read. */
static void check_unit(const region *in, size_t unit, stamp self, access_kind kind)
{
    const history writes = in->histories[WRITE];
    const bool follows_a_write = is_ordered(writes.newest[unit], in->since) ||
                                 (writes.other[unit] && is_ordered(writes.other[unit], in->since));
    const bool joins_writes = (kind != READ || !follows_a_write) &&
                              judge_history(in, unit, WRITE, self, kind) && kind == WRITE;
    if (kind != READ && !joins_writes)
        judge_history(in, unit, READ, self, kind);
    if (kind != ATOMIC && !follows_atomics(in, unit))
        judge_history(in, unit, ATOMIC, self, kind);
    if (kind == WRITE && writes.other[unit] && is_ordered(writes.other[unit], in->since))
        writes.other[unit] = 0;

    /* An agent finishes its operations in order, so its newest stands for the earlier ones. */
    const history own = in->histories[kind];
    if (self & ASYNCHRONOUS && !((own.newest[unit] ^ self) & AGENT_BITS))
        own.newest[unit] = self;
    else
        remember(&own, unit, self, in->since);
}

static bool is_written(const region *in, size_t unit)
{
    return time_of(in->histories[WRITE].newest[unit]) >= in->written_since ||
           (in->histories[ATOMIC].newest &&
            time_of(in->histories[ATOMIC].newest[unit]) >= in->written_since);
}

/* Returns the offset of the first piece of a read that has no value, or -1. A piece is an element
 * if the read is of a vector of them. Otherwise it is the whole read, since a struct may have
 * padding, or members that are not needed. */
static ptrdiff_t find_unwritten(const region *in, size_t offset, size_t bytes)
{
    const size_t element = in->about->element_size;
    const bool is_vector = element > 1 && bytes <= WIDEST_VECTOR && bytes % element == 0;
    const size_t piece = is_vector ? element : bytes;
    for (size_t start = offset; start < offset + bytes; start += piece) {
        size_t unit = start >> in->unit_shift;
        const size_t last = (start + piece - 1) >> in->unit_shift;
        while (unit <= last && !is_written(in, unit))
            unit++;
        if (unit > last)
            return (ptrdiff_t)start;
    }
    return -1;
}

void check_units(region *in, size_t offset, size_t bytes, stamp self, access_kind kind,
                 bool value_matters)
{
    if (in == &regions.stack) {
        check_use_of_sums(in->start + offset, bytes, party_of(self, kind));
        return;
    }
    if (!in->histories[kind].newest || (offset | bytes) & (((size_t)1 << in->unit_shift) - 1))
        if (!prepare_histories(in, offset | bytes, kind))
            stop_launch(FOR_MEMORY);
    const ptrdiff_t unwritten =
        value_matters && in->written_since ? find_unwritten(in, offset, bytes) : -1;
    for (size_t unit = offset >> in->unit_shift; unit < (offset + bytes) >> in->unit_shift; unit++)
        check_unit(in, unit, self, kind);
    if (unwritten >= 0)
        add_finding((finding){UNWRITTEN_READ, party_of(self, kind), .about = in->about,
                              .offset = unwritten});
}

static void note_value(variable *about, uint64_t value)
{
    for (int i = 0; i < about->value_count && i < FLAG_VALUES; i++)
        if (about->values[i] == value)
            return;
    if (about->value_count < FLAG_VALUES)
        about->values[about->value_count] = value;
    about->value_count += about->value_count <= FLAG_VALUES;
}

void check_volatile(uintptr_t address, size_t bytes, uintptr_t code, access_kind kind)
{
    judge_stores();
    region *in = find_region(address, bytes, code, kind);
    if (!in->about)
        return;
    interleave();
    if (kind == READ)
        in->about->is_polled |= yield_if_polling(address, bytes, code, true);
    else
        give_pollers_a_turn(code, in->kind == GLOBAL_MEMORY);
    if (in->kind == INPUT_MEMORY)
        return;

    const size_t offset = address - in->start;
    const stamp self = present.now | stamp_code(code) | STRONG;
    if (kind == WRITE)
        release_to(in->location + offset);
    present.is_volatile = true;
    check_units(in, offset, bytes, self, kind, kind == READ);
    present.is_volatile = false;
    if (kind == READ) {
        note_value(in->about, value_at(address, bytes));
        acquire_from(in->location + offset);
    }
}

/* A loop around atomicCAS starts with a plain read, whose value the atomic then checks. */
static void excuse_read_before_cas(const region *in, size_t offset)
{
    const stamp *reads = in->histories[READ].newest;
    const stamp read = reads ? reads[offset >> in->unit_shift] : 0;
    if (read && distance_to(read) == 0)
        note_read_for_cas(party_of(read, READ).code);
}

/* CUDA has no atomic load, so one is the start of DC_ATOMIC's loop, and is not recorded. */
void check_atomic(uintptr_t address, size_t bytes, uintptr_t code, atomic_kind kind)
{
    if (doubtful_stores)
        judge_stores();
    region *in = find_region(address, bytes, code, kind == ATOMIC_LOAD ? READ : ATOMIC);
    if (kind == ATOMIC_CAS && in->kind > INPUT_MEMORY)
        excuse_read_before_cas(in, address - in->start);
    if (kind != ATOMIC_WEAK_CAS)
        interleave();
    const bool polls = yield_if_polling(address, bytes, code, false);
    if (in->kind <= INPUT_MEMORY || !in->about)
        return;
    in->about->is_polled |= polls;
    if (kind == ATOMIC_LOAD)
        return;

    const size_t offset = address - in->start;
    findings.may_have_lock |= kind == ATOMIC_CAS || kind == ATOMIC_REPLACE;
    check_units(in, offset, bytes, present.now | stamp_code(code) | STRONG, ATOMIC,
                kind != ATOMIC_REPLACE);
    acquire_from(in->location + offset);
    release_to(in->location + offset);
}

/* The processor itself might fault on the access that follows. */
void refuse_misalignment(uintptr_t address, size_t alignment, uintptr_t code)
{
    const region *in = region_holding(address);
    in = in ? in : region_near(address);
    add_finding((finding){MISALIGNED, running_party(code, READ), .about = in ? in->about : NULL,
                          .offset = (ptrdiff_t)(address - (in ? in->start : 0)),
                          .number = (long long)alignment});
    stop_launch(AT_FAULT);
}

void suspect_vector(uintptr_t address, size_t bytes, uintptr_t code)
{
    const bool is_vector_sized = bytes == 2 || bytes == 4 || bytes == 8 || bytes == 16;
    const region *in = is_vector_sized && address % bytes ? region_holding(address) : NULL;
    if (in && in->about && in->about->holds_scalars)
        add_finding((finding){MISALIGNED, running_party(code, READ), .about = in->about,
                              .offset = (ptrdiff_t)(address - in->start),
                              .number = (long long)bytes, .excuse = EXCUSED_AS_STRUCT});
}
