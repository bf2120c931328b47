#pragma once

/// Note: how a row is linked.
///
/// A linked row is an ordinary function, which is a friend of two class templates. Callers
/// instantiate the one that declares it, and a single shard the one that defines it. A function
/// template would not do: wherever its body is visible, each use compiles it again.

#include <kerntab/support/detail/visibility.hpp>

// A DLL exports its rows by this. Elsewhere g++ heeds no visibility on a friend, so the build does
// it.
#if defined(_WIN32) && defined(KERNTAB_EXPORT_ROWS)
#define KERNTAB_DETAIL_ROW_EXPORT KERNTAB_DETAIL_EXPORT
#else
#define KERNTAB_DETAIL_ROW_EXPORT
#endif

namespace kerntab::detail {

template <class Kernels>
concept is_linked = requires { typename Kernels::kerntab_linked; };

#ifdef __NVCC__
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1301
#endif
#ifndef __clang__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif

/// A base of `Key`, through which a call finds the function. The linker shows its name when no
/// shard has it.
template <class Key, class Output, class... Parameters>
struct link_to {
  friend KERNTAB_DETAIL_ROW_EXPORT Output compiled_by_kerntab_add_kernels(Key, Parameters...);
};

#ifndef __clang__
#pragma GCC diagnostic pop
#endif
#ifdef __NVCC__
#pragma nv_diagnostic pop
#endif

/// Defines that function as `Body::compiled`. It is emitted if the same file also calls it.
template <class Key, class Body, class Output, class... Parameters>
struct link_target {
  [[gnu::used, gnu::noinline]] friend KERNTAB_DETAIL_ROW_EXPORT Output
  compiled_by_kerntab_add_kernels(Key /*key*/, Parameters... arguments) {
    return Body::compiled(static_cast<Parameters>(arguments)...);
  }
};

template <class Body, class Key, class Output, class... Parameters>
link_target<Key, Body, Output, Parameters...> target_for(link_to<Key, Output, Parameters...>*);

template <class Key, class Body>
using link_target_t = decltype(detail::target_for<Body>(static_cast<Key*>(nullptr)));

}  // namespace kerntab::detail
