/* Barriers for part of a block: named barriers and mbarriers. */
#ifndef DIECAST_PRIMITIVES_BARRIERS_H
#define DIECAST_PRIMITIVES_BARRIERS_H

#include "diecast/primitives/common.h"

#ifdef __CUDACC__

DC_INLINE void dc_bar_sync(int id, int threads)
{
    asm volatile("bar.sync %0, %1;" ::"r"(id), "r"(threads) : "memory");
}

DC_INLINE void dc_bar_arrive(int id, int threads)
{
    asm volatile("bar.arrive %0, %1;" ::"r"(id), "r"(threads) : "memory");
}

DC_INLINE bool dc_elect_one(void)
{
    uint32_t is_elected;
    asm volatile("{.reg .pred p; elect.sync _|p, 0xffffffff; selp.u32 %0, 1, 0, p;}"
                 : "=r"(is_elected));
    return is_elected;
}

DC_INLINE void dc_mbarrier_init(uint64_t *barrier, int count)
{
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(dc_shared_address(barrier)), "r"(count)
                 : "memory");
}

#define dc_mbarrier_init_fence() DC_INSTRUCTION("fence.mbarrier_init.release.cluster")

DC_INLINE void dc_mbarrier_arrive(uint64_t *barrier)
{
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(dc_shared_address(barrier))
                 : "memory");
}

DC_INLINE void dc_mbarrier_arrive_expect(uint64_t *barrier, int bytes)
{
    asm volatile(
        "mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(dc_shared_address(barrier)),
        "r"(bytes)
        : "memory");
}

DC_INLINE void dc_mbarrier_expect(uint64_t *barrier, int bytes)
{
    asm volatile("mbarrier.expect_tx.shared.b64 [%0], %1;" ::"r"(dc_shared_address(barrier)),
                 "r"(bytes)
                 : "memory");
}

/* A release at the scope of the cluster would add a fence of the whole GPU to each call. */
DC_INLINE void dc_mbarrier_arrive_at(uint64_t *barrier, int rank)
{
    asm volatile(
        "{.reg .b32 there; mapa.shared::cluster.u32 there, %0, %1;"
        " mbarrier.arrive.shared::cluster.b64 _, [there];}" ::"r"(dc_shared_address(barrier)),
        "r"(rank)
        : "memory");
}

DC_INLINE bool dc_mbarrier_test(uint64_t *barrier, int parity)
{
    uint32_t is_complete;
    asm volatile(
        "{.reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p;}"
        : "=r"(is_complete)
        : "r"(dc_shared_address(barrier)), "r"(parity)
        : "memory");
    return is_complete;
}

/* Unlike test_wait, try_wait lets the thread sleep. */
#if __CUDA_ARCH__ >= 900
#define DC_MBARRIER_TEST "try_wait"
#else
#define DC_MBARRIER_TEST "test_wait"
#endif

DC_INLINE void dc_mbarrier_wait(uint64_t *barrier, int parity)
{
    asm volatile("{.reg .pred p; again: mbarrier." DC_MBARRIER_TEST
                 ".parity.shared.b64 p, [%0], %1;"
                 " @!p bra again;}" ::"r"(dc_shared_address(barrier)),
                 "r"(parity)
                 : "memory");
}

#else

#define dc_bar_sync(...) dc_emulate_named_barrier(DC_SITE, true, __VA_ARGS__)
#define dc_bar_arrive(...) dc_emulate_named_barrier(DC_SITE, false, __VA_ARGS__)
#define dc_elect_one() dc_emulate_election(DC_SITE)
#define dc_mbarrier_init(...) dc_emulate_mbarrier_init(DC_SITE, __VA_ARGS__)
#define dc_mbarrier_init_fence() dc_emulate_init_fence(DC_SITE)
#define dc_mbarrier_arrive(barrier) dc_emulate_mbarrier_arrive(DC_SITE, barrier, 0)
#define dc_mbarrier_arrive_expect(...) dc_emulate_mbarrier_arrive(DC_SITE, __VA_ARGS__)
#define dc_mbarrier_arrive_at(...) dc_emulate_mbarrier_arrive_at(DC_SITE, __VA_ARGS__)
#define dc_mbarrier_expect(...) dc_emulate_mbarrier_expect(DC_SITE, __VA_ARGS__)
#define dc_mbarrier_test(...) dc_emulate_mbarrier_test(DC_SITE, __VA_ARGS__)
#define dc_mbarrier_wait(...) dc_emulate_mbarrier_wait(DC_SITE, __VA_ARGS__)

#endif
#endif
