#pragma once

/// The members by which `dispatch` calls the kernels of a family's line with no class for each row:
/// a thunk for one row, a body for a hook to run, and a fold for all the rows together.

#include <kerntab/table/detail/caller.hpp>
#include <kerntab/table/detail/family_line.hpp>
#include <kerntab/table/detail/fold_macros.hpp>
#include <kerntab/table/detail/pending_call.hpp>

#pragma GCC system_header  // See preprocessor.hpp.

namespace kerntab::detail {

/// Points to the row of a line at some values.
template <class Line, class Values>
using row_of_line = decltype(Line::kerntab_at(static_cast<Values*>(nullptr)));

/// Runs a route to a line whose kernel does not return exactly its row's output. The row's caller
/// converts the result, or reports the error.
template <class Result, class Op, class Line, class Values, class Output, class... Getters>
constexpr Result run_as_row(
    route<Op, line_kernel<Line, Values>*, Output (*)(Getters*...)> /*route*/, auto& session,
    typename Getters::parameter&... x) {
  return any_line::kerntab_thunk<Result>(
      route<Op, row_of_line<Line, Values>, Output (*)(Getters*...)>{}, session,
      static_cast<typename Getters::parameter>(x)...);
}

/// What the session's hook gets for a route to a line.
template <class Op, class Line, class Values, class Output, class... Getters, class Session>
auto pending_on(route<Op, line_kernel<Line, Values>*, Output (*)(Getters*...)> /*route*/,
                Session& /*session*/)
    -> pending_call<Op (*)(row_of_line<Line, Values>, Output (*)()),
                    typename Line::template kerntab_body<
                        Output (*)(Values*), held_t<Session, typename Getters::argument...>>>;

}  // namespace kerntab::detail

// clang-format off

// Lines of the other kinds are seldom dispatched, and would pay to parse these all the same.
#define KERNTAB_DETAIL_SHORTCUTS_concrete(...)
#define KERNTAB_DETAIL_SHORTCUTS_hybrid(...)
#define KERNTAB_DETAIL_SHORTCUTS_transparent(...)
#ifdef __CUDACC__  // Only a kernel's class checks it for device code.
#define KERNTAB_DETAIL_SHORTCUTS_runtime(...)
#else
#define KERNTAB_DETAIL_SHORTCUTS_runtime(names, parameters, bare, packs, id, Signature, ...) \
  using kerntab_has_shortcuts = void; \
  template <class KerntabR, class KerntabOp, class KerntabO, class... KerntabG, class KerntabS, KERNTAB_DETAIL_OPEN parameters> \
  static constexpr KerntabR kerntab_thunk([[maybe_unused]] KerntabOp (*kerntab_route)(::kerntab::detail::line_kernel<id, ::boost::mp11::mp_list<KERNTAB_DETAIL_OPEN names>>*, KerntabO (*)(KerntabG*...)), \
                                          KerntabS& kerntab_s, typename KerntabG::parameter... kerntab_x) { \
    if constexpr (!requires { requires __is_same(KerntabO, decltype((__VA_ARGS__)(kerntab_s, KerntabG::get(kerntab_x)...))); }) \
      return ::kerntab::detail::run_as_row<KerntabR>(kerntab_route, kerntab_s, kerntab_x...); \
    else if constexpr (KerntabS::template kerntab_has_hook<KerntabS>) \
      return static_cast<KerntabR>(static_cast<KerntabO>(kerntab_s.around_call( \
          decltype(::kerntab::detail::pending_on(kerntab_route, kerntab_s)){{{{KerntabG::get(kerntab_x)}..., kerntab_s}}}))); \
    else \
      return static_cast<KerntabR>((__VA_ARGS__)(kerntab_s, KerntabG::get(kerntab_x)...)); \
  } \
  KERNTAB_DETAIL_FOLD(names, packs, KERNTAB_DETAIL_INPUTS Signature, __VA_ARGS__) \
  template <class KerntabCall, class KerntabHeld> struct kerntab_body; \
  template <class KerntabO, class KerntabS, class... KerntabH, KERNTAB_DETAIL_OPEN bare> \
  struct kerntab_body<KerntabO (*)(::boost::mp11::mp_list<KERNTAB_DETAIL_OPEN names>*), ::kerntab::detail::held_arguments<KerntabS, KerntabH...>> \
      : ::kerntab::detail::held_arguments<KerntabS, KerntabH...> { \
    constexpr KerntabO operator()() const { \
      return (__VA_ARGS__)(this->kerntab_session, static_cast<typename KerntabH::type>(this->KerntabH::kerntab_held)...); \
    } \
  };
#endif
// clang-format on
