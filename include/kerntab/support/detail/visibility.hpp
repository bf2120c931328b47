#pragma once

// A file that is compiled for a wider instruction set than the others must share with them no code
// that they would run. So what run-time dispatch compiles for it has a name of its own, and calls
// no inline function that the linker could hand to another file.
#if defined(__AVX512F__)
#define KERNTAB_DETAIL_ISA gnu::abi_tag("avx512")
#elif defined(__AVX2__)
#define KERNTAB_DETAIL_ISA gnu::abi_tag("avx2")
#elif defined(__AVX__)
#define KERNTAB_DETAIL_ISA gnu::abi_tag("avx")
#endif

#ifdef KERNTAB_DETAIL_ISA
#define KERNTAB_DETAIL_PER_ISA [[KERNTAB_DETAIL_ISA, gnu::flatten]]
#else
#define KERNTAB_DETAIL_ISA
#define KERNTAB_DETAIL_PER_ISA
#endif

// Gives each shared library its own copy of a template's data. g++ would otherwise keep one for the
// whole process, and a plugin would get the rows of an earlier one that has the same names.
#ifdef _WIN32  // A DLL shares nothing unless it says so.
#define KERNTAB_DETAIL_PER_LIBRARY [[KERNTAB_DETAIL_ISA]]
#else
#define KERNTAB_DETAIL_PER_LIBRARY [[gnu::visibility("hidden"), KERNTAB_DETAIL_ISA]]
#endif

// A switch or a fold with one caller should be inlined. clang does that only if it has internal
// linkage.
#ifdef __clang__
#define KERNTAB_DETAIL_INLINE_IF_ALONE [[clang::internal_linkage]]
#else
#define KERNTAB_DETAIL_INLINE_IF_ALONE
#endif

// What a shared library gives others, whatever else it hides.
#ifdef _WIN32
#define KERNTAB_DETAIL_EXPORT __declspec(dllexport)
#else
#define KERNTAB_DETAIL_EXPORT __attribute__((visibility("default")))
#endif

// Lets a typed call be made in CUDA's device code too. The pragma goes before a template, and keeps
// nvcc from warning of the kernels that are for the host alone.
#ifdef __NVCC__
#define KERNTAB_DETAIL_ANY_CALLEE _Pragma("nv_exec_check_disable")
#else
#define KERNTAB_DETAIL_ANY_CALLEE
#endif
#ifdef __CUDA_ARCH__
// Nobody defines it, so its name is the error.
extern "C" __device__ void kerntab_device_code_takes_no_hook_linked_session_opt_or_vec();
#define KERNTAB_DETAIL_CONSTANT static __device__ constexpr
// Under that pragma, a call of what is for the host alone would vanish from device code.
#define KERNTAB_DETAIL_ON_DEVICE_IF(...)             \
  if constexpr (!requires { requires __VA_ARGS__; }) \
  __builtin_is_constant_evaluated()                  \
      ? void()                                       \
      : kerntab_device_code_takes_no_hook_linked_session_opt_or_vec()
#else
#define KERNTAB_DETAIL_ON_DEVICE_IF(...)
#define KERNTAB_DETAIL_CONSTANT inline constexpr
#endif
#ifdef __CUDACC__
#define KERNTAB_DETAIL_ANYWHERE __host__ __device__
#else
#define KERNTAB_DETAIL_ANYWHERE
#endif
