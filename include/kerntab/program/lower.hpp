#pragma once

#include <kerntab/ops/builtin.hpp>
#include <kerntab/program/program.hpp>
#include <kerntab/program/trace.hpp>
#include <span>
#include <string>
#include <vector>

namespace kerntab {

/// A place where a program shows a secret to a role.
struct reveal_site {
  std::string op_name;
  text_position position;
  role receiver;
  bool in_reveal = true;  ///< False for a transfer that is no step of a Reveal that was lowered.
};

/// What `lower` gives.
struct lowering {
  program lowered;  ///< Sorted. Of the built-in placements, only hosts remain.
  std::vector<reveal_site> reveals;
};

namespace detail {

/// A row type as a symbolic session holds it.
struct symbolic_type {
  type_id plain;
  type_id held;
  handle (*handle_of)(const box&);
  box (*from_handle)(handle, const HostPlacement&);
  std::span<const symbolic_type* const> parts;
};

template <class T>
struct symbolic_parts {
  static constexpr std::span<const symbolic_type* const> list{};
};

template <class T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr symbolic_type symbolic_type_of = {
    type_of<T>, type_of<symbolic<T>>,
    [](const box& value) { return value.get<symbolic<T>>().as_handle(); },
    [](handle recorded, const HostPlacement& host) -> box { return symbolic<T>(recorded, host); },
    symbolic_parts<T>::list};

template <class First, class... Rest>
struct symbolic_parts<std::tuple<First, Rest...>> {
  KERNTAB_DETAIL_PER_LIBRARY static constexpr const symbolic_type* list[] = {
      &symbolic_type_of<std::remove_cvref_t<First>>,
      &symbolic_type_of<std::remove_cvref_t<Rest>>...};
};

template <class... Tables, class... Rows>
KERNTAB_DETAIL_PER_LIBRARY std::span<const symbolic_type* const> symbolic_outputs(
    mp::mp_list<table_row<Tables, Rows>...> /*rows*/) {
  static constexpr const symbolic_type* outputs[] = {
      &symbolic_type_of<HostUnit>,
      &symbolic_type_of<std::remove_cvref_t<typename Rows::output>>...};
  return outputs;
}

/// Defined beside the ready compiled rows.
template <class Kernels>
std::span<const symbolic_type* const> compiled_outputs();

struct packed_lowering {
  packed_program lowered;
  std::vector<reveal_site> reveals;

  [[nodiscard]] lowering unpacked() const { return {lowered.unpacked(), reveals}; }
};

packed_lowering lower_with(const untyped_session& tracing, program_recorder& session,
                           std::span<const symbolic_type* const> outputs,
                           const packed_program& source);

template <kernel_set Kernels>
std::span<const symbolic_type* const> outputs_of() {
  if constexpr (ready_compiled<Kernels>) {
    return compiled_outputs<Kernels>();
  } else {
    return symbolic_outputs(all_rows<Kernels>{});
  }
}

template <kernel_set Kernels>
packed_lowering lower_packed(
    const packed_program& source, const session_options& options,
    const jump_table<tracing_session<Kernels>>& kernels = jump_table_of<tracing_session<Kernels>>) {
  tracing_session<Kernels> session;
  if constexpr (std::derived_from<decltype(session), secret_state>)
    static_cast<secret_state&>(session) = secret_state(options);
  return detail::lower_with({session, kernels}, session, outputs_of<Kernels>(), source);
}

}  // namespace detail

/// Replaces each op with those that its row lowers to, in a new session that derives from
/// `tracing_session`, and whose hook sees each row. The result is the same on every run.
template <class Session, class Kernels = typename Session::kernels>
  requires std::derived_from<Session, tracing_session<Kernels>>
lowering lower(const program& source, Session& session,
               const jump_table<Session>& kernels = jump_table_of<Session>) {
  return detail::lower_with({session, kernels}, session, detail::outputs_of<Kernels>(),
                            detail::packed_program(source))
      .unpacked();
}

/// The same in a plain `tracing_session`. Pass `kernels` to use a table that another file compiled.
template <kernel_set Kernels = builtin>
lowering lower(
    const program& source, const session_options& options = {},
    const jump_table<tracing_session<Kernels>>& kernels = jump_table_of<tracing_session<Kernels>>) {
  return detail::lower_packed<Kernels>(detail::packed_program(source), options, kernels).unpacked();
}

}  // namespace kerntab
