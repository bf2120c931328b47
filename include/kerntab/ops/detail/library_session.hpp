#pragma once

/// Note: the library's sessions.
///
/// A row of the library is compiled twice: for `library_session`, and for `library_tracer`. Every
/// session of `linked<builtin>` or `linked<math::kernels>` derives from one of those, and calls the
/// same code.

#include <kerntab/kernels/input_output.hpp>
#include <kerntab/kernels/secret_state.hpp>
#include <kerntab/session/linked.hpp>

namespace kerntab::detail {

struct library_rows;  // Only the shards define it.
class program_storage;

/// One of the library's own registries, and not one that derives from it.
template <class Kernels>
concept library_registry = __is_same(typename Kernels::kerntab_compiled, Kernels);

template <class Kernels>
inline constexpr bool ready_compiled = false;
template <library_registry Kernels>
inline constexpr bool ready_compiled<linked<Kernels>> = true;

using library_state = session_with<mp::mp_list<secret_state>>;

class library_session : public eager_calls<library_state, true> {
 public:
  using eager_calls::eager_calls;
  library_session() = default;
  library_session(const library_session&) = default;
  library_session& operator=(const library_session&) = default;
  virtual ~library_session() = default;

  using kernels = library_rows;
  using kerntab_compiled_as = library_session;
  using kerntab_bare = library_session;

  /// Null unless this is a `program_session`.
  virtual program_storage* kerntab_storage() { return nullptr; }
};

template <library_registry Kernels>
struct eager_base<linked<Kernels>> {
  using type = library_session;
};

}  // namespace kerntab::detail
