#include "tracker/explain_primitives.h"

#include "tracker/phrases.h"

/* How a thread comes to know that an access is over. */
static const char *const waits[] = {
    [DC_THREAD] = "synchronize the threads",
    [DC_CP_ASYNC_ENGINE] = "wait for the copy with dc_cp_async_commit and dc_cp_async_wait, and "
                           "then synchronize the threads",
    [DC_WGMMA_ENGINE] = "wait for the wgmma with dc_wgmma_commit and dc_wgmma_wait, and then "
                        "synchronize the threads",
    [DC_TMA_LOAD_ENGINE] = "wait for the load with dc_mbarrier_wait, on a phase that expects all "
                           "its bytes",
    [DC_TMA_STORE_READER] = "wait for the store with dc_tma_store_commit and "
                            "dc_tma_store_wait_read, and then synchronize the threads",
    [DC_TMA_STORE_WRITER] = "wait for the store with dc_tma_store_commit and dc_tma_store_wait, "
                            "and then synchronize the threads"};

/* A read that comes first may have been meant to come second. */
void explain_asynchronous_race(const finding *one, dc_message *text)
{
    dc_append(text, "race on ");
    append_both_accesses(text, one);
    if (one->first.access == READ && one->second.engine != DC_THREAD)
        dc_append(text,
                  "; if the read is of what the copy brings, first %s; if it is of the old "
                  "contents, then before the copy, %s",
                  waits[one->second.engine], waits[one->first.engine]);
    else
        dc_append(text, "; between the two, %s", waits[one->first.engine]);
    if (one->first.code == one->second.code && one->first.thread != one->second.thread)
        dc_append(text, "; or have only one thread make this copy");
}

void explain_misuse_of_primitive(const finding *one, dc_message *text)
{
    switch (one->kind) {
    case COMPLAINT:
        dc_append(text, "%s%s", one->complaint->kind, one->about ? " on " : "");
        if (one->about)
            append_memory(text, one);
        dc_append(text, ": ");
        append_party(text, one, one->first, "calls ", one->complaint->primitive);
        dc_append(text, "%s", one->complaint->text);
        break;
    case NO_PROXY_FENCE:
        dc_append(text, "missing proxy fence for ");
        append_both_accesses(text, one);
        dc_append(text,
                  "; wgmma and the TMA may not see ordinary stores, so have the writer call "
                  "dc_fence_proxy_async%s() before the barrier",
                  one->about->kind == SHARED_MEMORY ? "" : "_global");
        break;
    case SUMS_IN_USE:
        dc_append(text, "race on the sums of a wgmma: ");
        append_party(text, one, one->first, "starts the wgmma", "");
        dc_append(text, ", and ");
        append_party(text, one, one->second, verb_of(one->second), " them");
        dc_append(text, "; between the two, call dc_wgmma_commit and dc_wgmma_wait");
        break;
    case UNWAITED_STORE:
        dc_append(text, "a TMA store may outlast its shared memory: ");
        append_party(text, one, one->first, "starts it", "");
        dc_append(text, ", and returns; first call dc_tma_store_commit() and "
                        "dc_tma_store_wait_read(0)");
        break;
    case EARLY_ARRIVAL:
        dc_append(text, "race on the named barrier %lld: ", one->number);
        append_party(text, one, one->first, "arrives", "");
        dc_append(text, ", and ");
        append_party(text, one, one->second, "arrives", "");
        dc_append(text,
                  " without knowing that the first arrival's phase is over, so a GPU may count "
                  "them together; look for an arrival too many, or use another id");
        break;
    case EARLY_ACCESS:
        explain_access(one, "race with the previous kernel", text);
        dc_append(text, ", and a DEPENDENT pass may start before that kernel has ended; first call "
                        "dc_wait_for_previous_kernel()");
        break;
    default:
        explain_access(one, "use of another block's memory", text);
        dc_append(text, one->kind == ENDED_BLOCK
                            ? ", but that block has ended; call dc_cluster_sync() before the "
                              "kernel returns"
                            : ", but that block has not started; first call dc_cluster_sync()");
    }
}
