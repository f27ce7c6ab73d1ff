DC_KERNEL
{
    const int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i >= n)
        return;
    out[i] = DC_OP(NUMBER, mul)(alpha, DC_OP(NUMBER, conj)(in[i]));
    if (offset)
        out[i] = DC_OP(NUMBER, add)(out[i], DC_NARROW(NUMBER, DC_WIDEN(NUMBER, offset[i])));
}
