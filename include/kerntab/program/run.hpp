#pragma once

#include <cstddef>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/program/detail/from_npy.hpp>
#include <kerntab/program/program.hpp>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace kerntab {

/// What an Output or a Save gave.
struct program_result {
  std::string name;  ///< The tag or the key.
  box placement;
  box value;
  bool saved = false;
  text_position position{};  ///< Of its op, when a program was run.
};

namespace detail {

/// The members that a `program_session` adds.
class program_storage {
 public:
  /// What Input reads, and what Load reads unless the role has saved that key. A value has the
  /// op's own type, or is an `npy_array`, whose numbers are converted.
  std::map<std::string, box, std::less<>> inputs;
  std::vector<program_result> results;

  /// After an unchecked run in one process: the first op whose numbers left their type, and what
  /// would hold them. It is empty if there was none.
  std::string first_excess;
  /// `run` refuses to allocate a tensor that is larger.
  std::size_t max_tensor_bytes = std::size_t{1} << 32U;
  /// Is called after each op, if it is set. It may throw to stop the run.
  void (*between_ops)() = nullptr;

  template <class T, class Placement>
  T input(const Placement& placement, const std::string& name) {
    return as<T>(placement, given(name));
  }
  template <class T>
  T load(const HostPlacement& host, const std::string& key) {
    return as<T>(host, saved_or_given(host, key));
  }
  void output(box placement, const std::string& tag, box held);
  void save(const HostPlacement& host, const std::string& key, const box& held);

 private:
  friend class program_run;

  /// The values are shared, so that a run can cheaply keep a copy to go back to.
  using by_role_and_key =
      std::map<std::pair<std::string_view, std::string>, std::shared_ptr<const box>>;

  [[nodiscard]] const box& given(const std::string& name) const;
  [[nodiscard]] const box& saved_or_given(const HostPlacement& host, const std::string& key) const;

  template <class T, class Placement>
  static T as(const Placement& placement, const box& held) {
    if constexpr (requires(const npy_array& file) { detail::from_npy<T>(placement, file); }) {
      if (const auto* const file = held.get_if<npy_array>())
        return detail::from_npy<T>(placement, *file);
      if constexpr (host_tensor<T>) {
        // Fixed-point numbers come as either of these, by their precision.
        if (const auto* const floats = held.get_if<HostFloat64Tensor>();
            floats != nullptr && std::same_as<T, math::HostInt64Tensor>)
          return detail::from_npy<T>(placement, {npy_type::float64, *floats});
        if (const auto* const whole = held.get_if<math::HostInt64Tensor>();
            whole != nullptr && std::same_as<T, HostFloat64Tensor>)
          return detail::from_npy<T>(placement, {npy_type::int64, *whole});
        return {placement, held.get<T>()};
      } else {
        return {placement, held.get<T>().value()};
      }
    } else {
      return held.get<T>();
    }
  }

  by_role_and_key stored_;
};

void run_with(const untyped_session& session, program_storage& storage, const program& source,
              secret_state* state);

}  // namespace detail

/// An eager session with `inputs`, storage, `results` and `max_tensor_bytes`.
template <kernel_set Kernels>
class program_session : public eager_session<Kernels>, public detail::program_storage {
 public:
  using eager_session<Kernels>::eager_session;

  // Not for callers.
  using kerntab_self = program_session;
  // NOLINTNEXTLINE(modernize-use-override): only a ready compiled session has it as a virtual.
  detail::program_storage* kerntab_storage() { return this; }
};

namespace detail {

template <class Session>
concept runs_programs = std::derived_from<Session, program_session<typename Session::kernels>>;

/// The type for which a session's rows are compiled. Only one with a hook needs rows of its own.
template <runs_programs Session>
using rows_session_t =
    choose<may_have_hook<Session>, Session, program_session<typename Session::kernels>>;

}  // namespace detail

/// Runs a logical or lowered program, with every role in this process, and adds to
/// `session.results`; after an error, it has added and saved nothing. Pass `kernels` to use a
/// subset of the rows, or a table that another file compiled.
template <detail::runs_programs Session>
void run_program(const program& source, Session& session,
                 const jump_table<detail::rows_session_t<Session>>& kernels =
                     jump_table_of<detail::rows_session_t<Session>>) {
  detail::rows_session_t<Session>& same = session;
  secret_state* state = nullptr;
  if constexpr (std::derived_from<Session, secret_state>) state = &session;
  detail::run_with({same, kernels}, session, source, state);
}

}  // namespace kerntab
