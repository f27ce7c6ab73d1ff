/* An empty substitute for CUDA's header. On the CPU, on_cpu.h has what kernels need from it. */
