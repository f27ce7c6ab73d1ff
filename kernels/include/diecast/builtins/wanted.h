/* Gives a unit the sets of built-ins and the type names that m4/scripts/builtins.awk has found in
 * its family. The others would cost compile time, and might clash with the family's own names. */
#ifndef DIECAST_BUILTINS_WANTED_H
#define DIECAST_BUILTINS_WANTED_H

#ifdef DC_WANTS_vectors
#include "diecast/all_vectors.h"
#endif

#ifndef DC_AS_HOST

#ifdef DC_WANTS_hints
#include "diecast/builtins/cache_hints.h"
#endif

#ifdef DC_WANTS_exchanges
#include "diecast/builtins/exchanges.h"
#endif

#ifdef DC_WANTS_barriers
#include "diecast/primitives/barriers.h"
#endif
#ifdef DC_WANTS_cp_async
#include "diecast/primitives/cp_async.h"
#endif
#ifdef DC_WANTS_grids
#include "diecast/primitives/grids.h"
#endif
#ifdef DC_WANTS_mma
#include "diecast/primitives/mma.h"
#endif
#ifdef DC_WANTS_tma
#include "diecast/primitives/tma.h"
#endif
#ifdef DC_WANTS_wgmma
#include "diecast/primitives/wgmma.h"
#endif

/* nvcc has these sets already. */
#ifndef __CUDACC__
#ifdef DC_WANTS_directed
#include "diecast/builtins/cpu_directed.h"
#endif
#ifdef DC_WANTS_faults
#include "diecast/builtins/cpu_faults.h"
#endif
#ifdef DC_WANTS_integers
#include "diecast/builtins/cpu_integers.h"
#endif
#ifdef DC_WANTS_nearest
#include "diecast/builtins/cpu_nearest.h"
#endif
#ifdef DC_WANTS_simd
#include "diecast/builtins/cpu_simd.h"
#endif
#ifdef DC_WANTS_tanh
#include "diecast/builtins/cpu_tanh.h"
#endif
#ifdef DC_WANTS_warps
#include "diecast/builtins/cpu_warps.h"
#endif
#endif

/* CUDA's headers define the rest too, and under nvcc an unread header may include them. */
#if !defined(__CUDACC__) || !defined(DC_HAS_UNREAD_HEADER)
#ifdef DC_WANTS_narrow
#include "diecast/builtins/narrow.h"
#endif
#ifdef DC_WANTS_half
typedef dc_half half;
#endif
#ifdef DC_WANTS_half2
typedef dc_half2 half2;
#endif
#ifdef DC_WANTS___half
typedef dc_half __half;
#endif
#ifdef DC_WANTS___half2
typedef dc_half2 __half2;
#endif
#ifdef DC_WANTS_nv_bfloat16
typedef dc_bfloat16 nv_bfloat16;
#endif
#ifdef DC_WANTS_nv_bfloat162
typedef dc_bfloat162 nv_bfloat162;
#endif
#ifdef DC_WANTS___nv_bfloat16
typedef dc_bfloat16 __nv_bfloat16;
#endif
#ifdef DC_WANTS___nv_bfloat162
typedef dc_bfloat162 __nv_bfloat162;
#endif
#ifdef DC_WANTS___nv_fp8_e4m3
typedef dc_fp8_e4m3 __nv_fp8_e4m3;
#endif
#ifdef DC_WANTS___nv_fp8_e5m2
typedef dc_fp8_e5m2 __nv_fp8_e5m2;
#endif
#endif

#endif
#endif
