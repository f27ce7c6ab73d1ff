#include "cuda/failures.h"

static dc_cuda_failure fault(const char *remedy)
{
    return (dc_cuda_failure){DC_DEVICE_FAULT, remedy};
}

/* The comments give each CUresult's name in cuda.h, without CUDA_ERROR_. */
dc_cuda_failure dc_explain_result(int result)
{
    switch (result) {
    case 1:   /* INVALID_VALUE */
    case 400: /* INVALID_HANDLE */
        return (dc_cuda_failure){
            DC_BAD_ARGUMENTS,
            "check the sizes, and that the memory and the stream belong to this device"};
    case 701: /* LAUNCH_OUT_OF_RESOURCES */
        return (dc_cuda_failure){DC_BAD_ARGUMENTS, "use a smaller block"};
    case 2: /* OUT_OF_MEMORY */
        return (dc_cuda_failure){DC_OUT_OF_MEMORY,
                                 "free some device memory, or work in smaller pieces"};

    case 200: /* INVALID_IMAGE */
    case 222: /* UNSUPPORTED_PTX_VERSION */
        return (dc_cuda_failure){DC_NO_CODE,
                                 "update the driver (CUDA 13 needs version 580), or rebuild with "
                                 "an nvcc that is no newer than it"};
    case 218: /* INVALID_PTX */
    case 221: /* JIT_COMPILER_NOT_FOUND */
    case 223: /* JIT_COMPILATION_DISABLED */
        return fault("the driver could not compile the PTX; rebuild with this GPU in ARCHS");

    case 3: /* NOT_INITIALIZED */
        return fault("CUDA does not survive a fork: fork before the first use of the GPU");
    case 4: /* DEINITIALIZED */
        return fault("the driver has shut down; finish with the GPU before the process exits");
    case 46: /* DEVICE_UNAVAILABLE */
        return fault("another process has the GPU to itself, or its compute mode forbids use; try "
                     "again later, or choose another with CUDA_VISIBLE_DEVICES");
    case 101: /* INVALID_DEVICE */
        return fault("this process sees no such device; check CUDA_VISIBLE_DEVICES");
    case 201: /* INVALID_CONTEXT */
    case 709: /* CONTEXT_IS_DESTROYED */
        return fault("the context of this thread or of the stream has been destroyed; make a live "
                     "context current, and use its own streams and memory");

    case 900: /* STREAM_CAPTURE_UNSUPPORTED */
        return fault("a stream is being captured, which forbids allocating, freeing and waiting; "
                     "capture only table calls and dc_zero, and do the rest before or after");
    case 901: /* STREAM_CAPTURE_INVALIDATED */
        return fault("an earlier call spoilt the capture of this stream; end the capture, and "
                     "repeat it without that call");
    case 906: /* STREAM_CAPTURE_IMPLICIT */
        return fault("the legacy default stream cannot be used while a blocking stream is being "
                     "captured; put the stream under capture in dc_where");

    case 214: /* ECC_UNCORRECTABLE */
    case 220: /* NVLINK_UNCORRECTABLE */
    case 226: /* CONTAINED */
    case 810: /* MPS_CLIENT_TERMINATED */
    case 911: /* EXTERNAL_DEVICE */
        return fault("the GPU or a device that it uses has failed, so the process must restart; "
                     "check nvidia-smi");
    case 702: /* LAUNCH_TIMEOUT */
        return fault("a kernel ran longer than this GPU allows, so the process must restart; "
                     "launch less work at a time");
    case 700: /* ILLEGAL_ADDRESS */
    case 710: /* ASSERT */
    case 714: /* HARDWARE_STACK_ERROR */
    case 715: /* ILLEGAL_INSTRUCTION */
    case 716: /* MISALIGNED_ADDRESS */
    case 717: /* INVALID_ADDRESS_SPACE */
    case 718: /* INVALID_PC */
    case 719: /* LAUNCH_FAILED */
    case 721: /* TENSOR_MEMORY_LEAK */
        return fault("a kernel faulted, so the process must restart: DIECAST_CHECK=1 or "
                     "compute-sanitizer can find the cause");
    default:
        return fault("see that number under CUresult in cuda.h, and check nvidia-smi");
    }
}
