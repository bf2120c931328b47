#pragma once

/// What KERNTAB_FAMILY makes of its variables and of each line.

#include <kerntab/table/detail/caller.hpp>
#include <kerntab/table/detail/family_line.hpp>
#include <kerntab/table/detail/pending_call.hpp>
#include <kerntab/table/detail/row_macros.hpp>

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

// Each is 1 or 0: whether the first argument starts with one parenthesis, or with two.
#define KERNTAB_DETAIL_STARTS_GROUP(first, ...) KERNTAB_DETAIL_CHOOSE(KERNTAB_DETAIL_APART first, 0, ~)
#define KERNTAB_DETAIL_STARTS_NESTED(first) KERNTAB_DETAIL_CHOOSE(KERNTAB_DETAIL_LOOK_INSIDE first, 0, ~)
#define KERNTAB_DETAIL_LOOK_INSIDE(...) ~, KERNTAB_DETAIL_SECOND_OF_INSIDE(KERNTAB_DETAIL_APART __VA_ARGS__, 0, ~),
#define KERNTAB_DETAIL_SECOND_OF_INSIDE(first, ...) KERNTAB_DETAIL_SECOND(first, 0, ~)

// WITH_VARIABLES(M, variables) expands to M((requires clause), (Name, List)...). It treats `(T, List)` as `((T, List))`, so that this mistake gives only one error.
#define KERNTAB_DETAIL_WITH_VARIABLES(M, variables) \
  KERNTAB_DETAIL_VARIABLES(KERNTAB_DETAIL_STARTS_NESTED(variables), M, KERNTAB_DETAIL_APART variables)
#define KERNTAB_DETAIL_VARIABLES(...) KERNTAB_DETAIL_PICK_VARIABLES(__VA_ARGS__)
#define KERNTAB_DETAIL_PICK_VARIABLES(nested, M, unused, form, inside, ...) KERNTAB_DETAIL_VARIABLES_##nested(M, inside, __VA_ARGS__)
#define KERNTAB_DETAIL_VARIABLES_1(M, inside, ...) KERNTAB_DETAIL_APPLY(M, (__VA_ARGS__), KERNTAB_DETAIL_OPEN inside)
#define KERNTAB_DETAIL_VARIABLES_0(M, inside, ...) M((__VA_ARGS__), inside)

#define KERNTAB_DETAIL_VARIABLE(M, id, item) M item

#define KERNTAB_DETAIL_LIST_VARIABLES(clause, first, ...) \
  ::kerntab::types<KERNTAB_DETAIL_LISTED first KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_VARIABLE, KERNTAB_DETAIL_NEXT_LISTED, __VA_ARGS__)>
#define KERNTAB_DETAIL_LISTED(Name, ...) ::kerntab::family_variable<#Name, decltype(::kerntab::detail::list_type<__VA_ARGS__>())>
#define KERNTAB_DETAIL_NEXT_LISTED(...) , KERNTAB_DETAIL_LISTED(__VA_ARGS__)

// The context of each line. It is made here, because EACH cannot run inside EACH.
#define KERNTAB_DETAIL_LINE_CONTEXT(clause, first, ...) \
  (KERNTAB_DETAIL_LINE, clause, \
   (KERNTAB_DETAIL_FIRST first KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_VARIABLE, KERNTAB_DETAIL_NEXT_NAME, __VA_ARGS__)), \
   (KERNTAB_DETAIL_PARAMETER first KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_VARIABLE, KERNTAB_DETAIL_NEXT_PARAMETER, __VA_ARGS__)), \
   (class KERNTAB_DETAIL_FIRST first KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_VARIABLE, KERNTAB_DETAIL_NEXT_CLASS, __VA_ARGS__)))
#define KERNTAB_DETAIL_NEXT_CLASS(Name, ...) , class Name
#define KERNTAB_DETAIL_NEXT_NAME(Name, ...) , Name
#define KERNTAB_DETAIL_PARAMETER(Name, ...) class Name = ::kerntab::detail::undeduced
#define KERNTAB_DETAIL_NEXT_PARAMETER(Name, ...) , KERNTAB_DETAIL_PARAMETER(Name, ~)

#define KERNTAB_DETAIL_LINE(C, ...) KERNTAB_DETAIL_APPLY(KERNTAB_DETAIL_DECLARE_LINE, KERNTAB_DETAIL_OPEN C, __VA_ARGS__)
#define KERNTAB_DETAIL_DECLARE_LINE(M, clause, names, parameters, bare, id, Placement, Signature, Kind, ...) \
  struct id { \
    static constexpr const char* kerntab_pattern = #names #__VA_ARGS__; \
    static constexpr bool kerntab_admits_all = KERNTAB_DETAIL_IS_EMPTY clause; \
    template <KERNTAB_DETAIL_OPEN parameters> KERNTAB_DETAIL_OPEN clause \
    struct kerntab_kernel { KERNTAB_DETAIL_CALLS(__VA_ARGS__) }; \
    template <KERNTAB_DETAIL_OPEN parameters> \
    static ::kerntab::row<Placement, auto KERNTAB_DETAIL_OPEN Signature, ::kerntab::kind::Kind, \
                          ::kerntab::detail::line_kernel<id, ::boost::mp11::mp_list<KERNTAB_DETAIL_OPEN names>>>* \
        kerntab_at(::boost::mp11::mp_list<KERNTAB_DETAIL_OPEN names>*); \
    template <KERNTAB_DETAIL_OPEN parameters> struct kerntab_identity { \
      template <class... KerntabN, class... KerntabX> friend void kerntab_one_kernel(::kerntab::detail::kernel_pair, \
          ::boost::mp11::mp_list<KerntabN, decltype((__VA_ARGS__)(::std::declval<KerntabX>()...))>*...); \
    }; \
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
    template <class KerntabCall, class KerntabHeld> struct kerntab_body; \
    template <class KerntabO, class KerntabS, class... KerntabH, KERNTAB_DETAIL_OPEN bare> \
    struct kerntab_body<KerntabO (*)(::boost::mp11::mp_list<KERNTAB_DETAIL_OPEN names>*), ::kerntab::detail::held_arguments<KerntabS, KerntabH...>> \
        : ::kerntab::detail::held_arguments<KerntabS, KerntabH...> { \
      constexpr KerntabO operator()() const { \
        return (__VA_ARGS__)(this->kerntab_session, static_cast<typename KerntabH::type>(this->KerntabH::kerntab_held)...); \
      } \
    }; \
    template <template <class...> class KerntabF, KERNTAB_DETAIL_OPEN parameters> \
    static KerntabF<KERNTAB_DETAIL_OPEN names> kerntab_deduce(Placement (*) KERNTAB_DETAIL_INPUTS Signature); \
  };
#define KERNTAB_DETAIL_IS_EMPTY(...) (true __VA_OPT__(&& false))
#define KERNTAB_DETAIL_INPUTS(start, ...) KERNTAB_DETAIL_CHOOSE(KERNTAB_DETAIL_KEEP_GROUP start, ~)
#define KERNTAB_DETAIL_KEEP_GROUP(...) ~, (__VA_ARGS__),
#define KERNTAB_DETAIL_NAME_LINE(Lines, id, item) , Lines::id
// clang-format on
