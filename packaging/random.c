/* Rust takes random bytes from bcryptprimitives.dll, which Wine 8.0 (Debian 12's) does not have.
 * Linked with --wrap for both of that function's names, this asks Windows's older one instead. */

#include <windows.h>

#include <ntsecapi.h>

BOOL WINAPI __wrap_ProcessPrng(PBYTE bytes, SIZE_T count)
{
    return count <= MAXDWORD && RtlGenRandom(bytes, (ULONG)count);
}

BOOL(WINAPI *__wrap___imp_ProcessPrng)(PBYTE, SIZE_T) = __wrap_ProcessPrng;
