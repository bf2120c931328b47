// Where kernels are left out, the library's rows must not name them. Users' own rows still do.
#include <kerntab/table/macros.hpp>
#pragma push_macro("KERNTAB_DETAIL_CALLS")
#ifdef KERNTAB_DETAIL_NO_KERNELS
#undef KERNTAB_DETAIL_CALLS
#define KERNTAB_DETAIL_CALLS(...) ::kerntab::detail::no_kernel_here operator()(auto&&...) const;
#endif
