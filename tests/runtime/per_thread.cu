/* For nvcc --default-stream per-thread. Captures a table call on stream 0, and prints y before and
 * after the graph runs. */
#include <stdio.h>

#include "blend.h"

int main(void)
{
    float x = 1, y = 10;
    cudaGraph_t graph;
    cudaGraphExec_t instance;
    blend_args args = {};
    args.n = 1;
    args.alpha = 2;
    args.x = dc_upload(args.dc, &x, sizeof x);
    args.y = dc_upload(args.dc, &y, sizeof y);

    if (cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal) || kernels[1](&args) ||
        cudaStreamEndCapture(0, &graph) || cudaGraphInstantiate(&instance, graph, 0) ||
        dc_download(args.dc, &x, args.y, sizeof x) || cudaGraphLaunch(instance, 0) ||
        dc_download(args.dc, &y, args.y, sizeof y))
        return printf("%s; %s\n", dc_error(), cudaGetErrorString(cudaGetLastError()));
    printf("%g %g\n", x, y);
    return 0;
}
