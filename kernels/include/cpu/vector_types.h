/* Stands in for CUDA's header on the CPU, where a kernel has its device side already. */
