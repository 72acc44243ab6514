// Runs a function once for each index: on the GPU under nvcc, otherwise in a plain loop.
#pragma once

#ifdef __CUDACC__
#define DEVICE __device__
#define OUT_OF_LINE __noinline__

template <class Work> __global__ void run_each(long count, Work work) {
    long index = blockIdx.x * long(blockDim.x) + threadIdx.x;
    if (index < count) work(index);
}

template <class Work> void for_each(long count, int block, void *stream, Work work) {
    run_each<<<(count + block - 1) / block, block, 0, cudaStream_t(stream)>>>(count, work);
}

template <class T> DEVICE T fetch_add(T *sum, T term) { return atomicAdd(sum, term); }
DEVICE inline int count_ones(unsigned word) { return __popc(word); }
DEVICE inline int lowest_one(unsigned word) { return __ffs(word) - 1; }
#else
#define DEVICE
#define OUT_OF_LINE

template <class Work> void for_each(long count, int, void *, Work work) {
    for (long index = 0; index < count; index++) work(index);
}

template <class T> T fetch_add(T *sum, T term) {
    T before = *sum;
    *sum += term;
    return before;
}
inline int count_ones(unsigned word) { return __builtin_popcount(word); }
inline int lowest_one(unsigned word) { return __builtin_ctz(word); }
#endif
