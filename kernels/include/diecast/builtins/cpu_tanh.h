/* For the CPU, the fast tanh. CUDA has had it only since 12.8, so many sources define their own. */
#ifndef DIECAST_BUILTINS_CPU_TANH_H
#define DIECAST_BUILTINS_CPU_TANH_H

#define __tanhf tanhf

#endif
