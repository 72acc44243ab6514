"""Compiles and calls the C++ in kernels/, for the GPU if there is one."""

import ctypes
import functools
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor

SIZE = 15
CELLS = SIZE * SIZE
POSITION_WORDS = 16
GPU = torch.cuda.is_available()
DEVICE = torch.device("cuda" if GPU else "cpu")


@functools.cache
def library() -> ctypes.CDLL:
    """The compiled kernels."""
    nvcc = "nvcc -x cu -arch=native --extended-lambda -Xcompiler -fPIC"
    compiler = nvcc if GPU else "c++ -fPIC"
    source = Path(__file__).parent / "kernels" / "kernels.cpp"
    with tempfile.TemporaryDirectory() as folder:
        target = f"{folder}/kernels.so"
        flags = ["-std=c++17", "-O3", "-shared", "-o", target]
        subprocess.run([*compiler.split(), *flags, source], check=True)
        return ctypes.CDLL(target)


def call(name: str, *arguments: Tensor | int) -> None:
    """Runs a kernel on the current stream. Tensors must be contiguous."""
    stream = torch.cuda.current_stream().cuda_stream if GPU else 0
    words = [a.data_ptr() if isinstance(a, Tensor) else a for a in arguments]
    getattr(library(), name)(*map(ctypes.c_long, [stream, *words]))


def blank_positions(count: int) -> Tensor:
    """Empty boards: a bitboard for the side to move, then one for its opponent."""
    return torch.zeros(count, POSITION_WORDS, dtype=torch.int32)


def recorded(step: Callable[[], None]) -> Callable[[], None]:
    """`step` as a CUDA graph, which saves launching each of its many small kernels."""
    if not GPU:
        return step
    stream = torch.Stream(DEVICE)
    torch.cuda.synchronize()
    with stream:
        for _ in range(3):
            step()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step()
    return graph.replay
