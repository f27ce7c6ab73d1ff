DC_KERNEL
{
    const int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i >= n)
        return;
    out[i] = DC_NARROW(
        NUMBER, DC_MUL(NUMBER, DC_WIDEN(NUMBER, alpha), DC_CONJ(NUMBER, DC_WIDEN(NUMBER, in[i]))));
    if (offset)
        out[i] = DC_NARROW(NUMBER,
                           DC_ADD(NUMBER, DC_WIDEN(NUMBER, out[i]), DC_WIDEN(NUMBER, offset[i])));
}
