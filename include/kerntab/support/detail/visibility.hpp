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
#define KERNTAB_DETAIL_PER_LIBRARY [[gnu::visibility("hidden"), KERNTAB_DETAIL_ISA]]
