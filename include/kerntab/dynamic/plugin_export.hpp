#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <kerntab/dynamic/detail/compiled_rows.hpp>
#include <kerntab/session/eager.hpp>

// Host and plugin pass each other kerntab's and the standard library's types, so they must agree on
// their layout. The number goes up whenever a type that a plugin can see changes.
#ifndef KERNTAB_DETAIL_ABI
#define KERNTAB_DETAIL_ABI "kerntab ABI 4"
#endif

#if defined(_LIBCPP_VERSION)
#define KERNTAB_DETAIL_STANDARD_ABI "libc++"
#elif defined(_GLIBCXX_DEBUG)
#define KERNTAB_DETAIL_STANDARD_ABI "libstdc++ in debug mode"
#elif defined(_GLIBCXX_USE_CXX11_ABI) && !_GLIBCXX_USE_CXX11_ABI
#define KERNTAB_DETAIL_STANDARD_ABI "libstdc++ with its old strings"
#else
#define KERNTAB_DETAIL_STANDARD_ABI "libstdc++"
#endif

// Compilers spell types differently, and a type is known by its name.
#ifdef __clang__
#define KERNTAB_DETAIL_FULL_ABI KERNTAB_DETAIL_ABI ", " KERNTAB_DETAIL_STANDARD_ABI ", clang"
#else
#define KERNTAB_DETAIL_FULL_ABI KERNTAB_DETAIL_ABI ", " KERNTAB_DETAIL_STANDARD_ABI ", g++"
#endif

namespace kerntab::detail {

/// What a plugin exports. `abi` stays first in every version, since it says how to read the rest.
struct plugin_manifest {
  const char* abi;
  lazy_index* rows;
  /// Which file the host loaded this from; zero until it has.
  std::atomic<std::uint64_t> file_stamp;
};

template <kernel_set Kernels, class Session = eager_session<Kernels>>
constexpr plugin_manifest manifest_of(const char* abi) {
  static_cast<void>(compiled_rows_t<Session, Kernels>::count());  // It finds duplicates.
  return {abi, &index_of_rows<Session, Kernels>, 0};
}

}  // namespace kerntab::detail

/// KERNTAB_PLUGIN(Kernels[, Session]) exports a table or registry from a shared library, once.
/// Its kernels reach other ops through `Session`, which by default has only `Kernels`.
#define KERNTAB_PLUGIN(...)                                                             \
  extern "C" {                                                                          \
  KERNTAB_DETAIL_EXPORT constinit ::kerntab::detail::plugin_manifest kerntab_manifest = \
      ::kerntab::detail::manifest_of<__VA_ARGS__>(KERNTAB_DETAIL_FULL_ABI);             \
  }                                                                                     \
  static_assert(true)
