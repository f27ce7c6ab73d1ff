/* All the sets of built-ins; docs/builtins.md is the manual. A unit normally gets only the sets
 * that its family uses, from builtins/wanted.h. */
#ifndef DIECAST_BUILTINS_H
#define DIECAST_BUILTINS_H

#include "diecast/all_vectors.h"
#include "diecast/builtins/cache_hints.h"
#include "diecast/builtins/exchanges.h"
#include "diecast/builtins/narrow.h"
#include "diecast/primitives/barriers.h"
#include "diecast/primitives/cp_async.h"
#include "diecast/primitives/grids.h"
#include "diecast/primitives/tma.h"
#include "diecast/primitives/wgmma.h"

#ifndef __CUDACC__
#include "diecast/builtins/cpu_directed.h"
#include "diecast/builtins/cpu_faults.h"
#include "diecast/builtins/cpu_integers.h"
#include "diecast/builtins/cpu_nearest.h"
#include "diecast/builtins/cpu_simd.h"
#include "diecast/builtins/cpu_tanh.h"
#include "diecast/builtins/cpu_warps.h"
#endif

#endif
