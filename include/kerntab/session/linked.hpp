#pragma once

#include <kerntab/session/eager.hpp>
#include <kerntab/table/registry.hpp>

namespace kerntab {
namespace detail {

template <class Kernels>
struct levels_as_in {};
template <class Kernels>
  requires requires { typename Kernels::kerntab_inlined_levels; }
struct levels_as_in<Kernels> {
  using kerntab_inlined_levels = void;
};

}  // namespace detail

/// The rows of `Kernels`, for a session of any kind whose calls instantiate no kernel. Each call
/// goes to code that a shard compiled for that very session type: see `kerntab_add_kernels`.
template <kernel_set Kernels>
struct linked : detail::levels_as_in<Kernels> {
  using tables = detail::tables_of_t<Kernels>;
  using kerntab_linked = void;  // Not for callers.
};

/// An eager session whose calls go to rows that a library has compiled.
template <kernel_set Kernels>
using linked_session = eager_session<linked<Kernels>>;

}  // namespace kerntab
