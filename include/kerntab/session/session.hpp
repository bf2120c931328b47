#pragma once

#include <concepts>
#include <kerntab/support/error.hpp>
#include <kerntab/table/op.hpp>
#include <kerntab/table/row_info.hpp>
#include <string>

namespace kerntab {

/// What every kind of session derives from. A session is for one thread at a time; values may be
/// shared.
class session_base : public detail::reports_misses {
 public:
  using kerntab_states = boost::mp11::mp_list<>;  // Not for callers.
};

/// Specialise it for an op whose kernels need something of their session, such as options. Every
/// session that has rows of that op then derives from `type`, and has its constructors.
template <class Op>
struct session_state {
  using type = void;
};

namespace detail {

template <class Tables>
struct states_for;
template <class... Tables>
struct states_for<mp::mp_list<Tables...>>
    : few_distinct<
          joined<keep_if<!__is_same(typename session_state<typename Tables::op>::type, void),
                         typename session_state<typename Tables::op>::type>...>> {};

template <class States>
class session_with;
template <class... States>
class session_with<mp::mp_list<States...>> : public session_base, public States... {
 public:
  using States::States...;
  using kerntab_states = mp::mp_list<States...>;
};

template <class Kernels>
using session_for = session_with<typename states_for<tables_of_t<Kernels>>::type>;

/// The session type whose compiled rows serve `Session`. A library may compile its rows once for a
/// base, `kerntab_compiled_as`, of several sessions. A user's class that derives from one of those
/// inherits a `kerntab_self` that is not itself, and so gets rows of its own.
template <class Session>
struct compiled_as {
  using type = Session;
};
template <class Session>
  requires std::is_same_v<typename Session::kerntab_self, Session> &&
           requires { typename Session::kerntab_compiled_as; }
struct compiled_as<Session> {
  using type = typename Session::kerntab_compiled_as;
};
template <class Session>
using compiled_as_t = typename compiled_as<Session>::type;

}  // namespace detail

/// A placement that can say which one it is. A `kerntab::error` that leaves one of its rows gains
/// the op, the placement and the input types.
template <class T>
concept described_placement = requires(const T& placement) {
  { placement.describe() } -> std::convertible_to<std::string>;
};

namespace detail {

template <class Placement>
std::string describe_placement(const Placement& placement,
                               std::string_view name = type_name<Placement>) {
  if constexpr (described_placement<Placement>) {
    return placement.describe();
  } else {
    return std::string(name);
  }
}

/// Gives an error the name of the call that it leaves.
template <class Placement>
[[gnu::cold, gnu::noinline]] void name_call(error& failure, std::string_view op,
                                            const Placement& placement, const row_text& row) {
  failure.set_call(
      describe_call(op, describe_placement(placement), row_names(op, row).info().inputs));
}

}  // namespace detail
}  // namespace kerntab
