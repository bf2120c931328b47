#pragma once

#include <kerntab/support/detail/message.hpp>
#include <optional>
#include <string>

namespace kerntab {
namespace detail {

/// What holds a session's inputs, results and saved values. It may be null.
template <class Session>
auto* storage_of(Session& session) {
  if constexpr (requires { requires __is_same(typename Session::kerntab_compiled_as, Session); }) {
    return session.kerntab_storage();
  } else {
    return &session;
  }
}

}  // namespace detail

/// The kernel of an Input row, for any type.
template <class T, class Session, class Placement>
T read_input(Session& session, const Placement& placement, const std::string& name) {
  if constexpr (requires { detail::storage_of(session)->template input<T>(placement, name); }) {
    if (auto* const storage = detail::storage_of(session))
      return storage->template input<T>(placement, name);
  }
  detail::fail({"this session has no inputs, so none is called ", detail::quote(name)});
}

/// The kernel of an Output row, for any type.
template <class Session, class Placement, class T>
T write_output(Session& session, const Placement& placement, const std::optional<std::string>& tag,
               const T& x) {
  if constexpr (requires { detail::storage_of(session)->output(placement, *tag, x); }) {
    if (auto* const storage = detail::storage_of(session)) {
      storage->output(placement, tag.value_or(""), x);
      return x;
    }
  }
  detail::fail({"this session has no outputs"});
}

}  // namespace kerntab
