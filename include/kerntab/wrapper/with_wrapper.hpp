#pragma once

/// Wrappers: types that add fields to a child of any type, and get rows wherever it has them.

#include <boost/mp11/algorithm.hpp>
#include <kerntab/table/macros.hpp>
#include <kerntab/table/reflection.hpp>
#include <kerntab/table/registry.hpp>
#include <kerntab/table/structure.hpp>
#include <kerntab/wrapper/detail/forwarding.hpp>

namespace kerntab {

/// An instance of a template that has `KERNTAB_WRAPPER`.
template <class T>
concept wrapper = structure<T> && requires { typename T::kerntab_forwarded; };

namespace detail {

/// So that a child keeps its own name inside a wrapper's.
template <template <class> class Wrapper, class Child>
  requires(!has_name_tag<Wrapper<Child>> && wrapper<Wrapper<Child>>)
struct spelled<Wrapper<Child>> {
  using type = Wrapper<spelled_t<Child>>;
};

template <template <class> class Wrapper, class T>
inline constexpr bool is_instance = false;
template <template <class> class Wrapper, class Child>
inline constexpr bool is_instance<Wrapper, Wrapper<Child>> = true;

/// Any instance tells what the template forwards and wraps.
struct any_child {};

template <template <class> class Wrapper, class T>
inline constexpr bool wraps = true;
template <template <class> class Wrapper, class T>
  requires requires { Wrapper<any_child>::template wraps<T>; }
inline constexpr bool wraps<Wrapper, T> = Wrapper<any_child>::template wraps<T>;

/// An input or an output with its operand wrapped, if the wrapper wraps that.
template <template <class> class Wrapper, class T>
struct lifted_type {
  using operand = operand_t<T>;
  static constexpr bool wrapped = !std::is_void_v<operand> && wraps<Wrapper, operand>;
  using type = with_operand_t<T, choose<wrapped, Wrapper<operand>, operand>>;
};

/// A reference is to an input that the row changes, and otherwise its value is wrapped.
template <template <class> class Wrapper, class Output, class... Inputs>
struct lifted_output {
  using value = std::remove_cvref_t<Output>;
  using lifted = typename lifted_type<Wrapper, value>::type;
  using reference = std::add_lvalue_reference_t<
      choose<std::is_const_v<std::remove_reference_t<Output>>, const lifted, lifted>>;
  using type = choose<__is_same(lifted, value), Output,
                      choose<std::is_reference_v<Output> && (__is_same(Inputs, mut<value>) || ...),
                             reference, lifted>>;
};
template <template <class> class Wrapper, class... Parts, class... Inputs>
  requires(Wrapper<any_child>::wraps_tuple_parts)
struct lifted_output<Wrapper, std::tuple<Parts...>, Inputs...> {
  using type = std::tuple<typename lifted_type<Wrapper, std::remove_cvref_t<Parts>>::type...>;
};

template <class Kernels>
struct probe_session {
  using kernels = Kernels;
};

/// A list of the wrapper's row for `Row`, or an empty one when it gets none.
template <class Kernels, template <class> class Wrapper, class Op, class Row>
struct lifted_row;

template <class Kernels, template <class> class Wrapper, class Op, class Placement, class Output,
          class... Inputs, kind Kind, class Kernel>
struct lifted_row<Kernels, Wrapper, Op, row<Placement, Output(Inputs...), Kind, Kernel>> {
  template <class T>
  using lifted = typename lifted_type<Wrapper, T>::type;
  template <class Input>
  using argument = choose<is_vec<Input>, Input, operand_t<Input>>;
  using output = typename lifted_output<Wrapper, Output, Inputs...>::type;
  using session = probe_session<Kernels>;

  /// A row of the user's wins, even with another output if that would make plain calls ambiguous.
  static constexpr bool is_wanted() {
    // The result takes its fields from an input, which must therefore be there.
    if constexpr (!((lifted_type<Wrapper, Inputs>::wrapped && !is_opt<Inputs>) || ...) ||
                  (is_instance<Wrapper, std::remove_cvref_t<Output>> || ... ||
                   is_instance<Wrapper, operand_t<Inputs>>)) {
      return false;
    } else {
      return !requires {
        requires has_kernel_as<session, Op, output, Placement, argument<lifted<Inputs>>...>;
      } && !requires {
        requires has_kernel<session, Op, Placement, argument<lifted<Inputs>>...> &&
                     has_kernel<session, Op, Placement, argument<Inputs>...>;
      };
    }
  }

  using signature = output(lifted<Inputs>...);
  using type =
      keep_if<is_wanted(),
              row<Placement, signature,
                  (lifted_type<Wrapper, Inputs>::wrapped && ...) ? kind::concrete : kind::hybrid,
                  forward_to_child<Op, signature, Output(Inputs...)>>>;
};

template <class Kernels, template <class> class Wrapper, class Op>
struct lifted_table {
  template <class... Rows>
  using lift =
      mp::mp_append<mp::mp_list<>, typename lifted_row<Kernels, Wrapper, Op, Rows>::type...>;
  using op = Op;
  using rows = mp::mp_apply<lift, rows_of<Kernels, Op>>;
  static constexpr source_line origin = Wrapper<any_child>::kerntab_origin;
};

template <class Kernels, template <class> class Wrapper, class Ops>
struct lifted_tables;
template <class Kernels, template <class> class Wrapper, class... Ops>
struct lifted_tables<Kernels, Wrapper, mp::mp_list<Ops...>>
    : registry<Kernels, lifted_table<Kernels, Wrapper, Ops>...> {};

}  // namespace detail

/// The rows of `Kernels`, and for each row of a forwarded op the same row on `Wrapper`s, unless
/// `Kernels` has that one already. `MoreOps` are forwarded as well as those that the wrapper names.
/// Nest it to nest wrappers: `with_wrapper<with_wrapper<builtin, Inner>, Outer>`.
template <kernel_set Kernels, template <class> class Wrapper, class... MoreOps>
struct with_wrapper
    : detail::lifted_tables<
          Kernels, Wrapper,
          boost::mp11::mp_set_push_back<typename Wrapper<detail::any_child>::kerntab_forwarded,
                                        MoreOps...>> {};

}  // namespace kerntab

// clang-format off

/// KERNTAB_WRAPPER(Wrapper, (child, fields...), Ops...) goes inside `template <class Child> struct
/// Wrapper`, after its data members, and lists all of them in order. The struct may also have:
///
///     template <class T> static constexpr bool wraps = ...;    // Which types of a row to wrap; all by default.
///     static constexpr bool wraps_tuple_parts = true;          // Wrap each of several results, not their tuple.
///     void before_call(const auto& op, const auto& placement) const;
///     void after_call(const auto& op, const auto& placement, const auto& result) const;
#define KERNTAB_WRAPPER(Wrapper, members, ...)                                                    \
  KERNTAB_DETAIL_WITH_MEMBERS(Wrapper, KERNTAB_DETAIL_OPEN members)                               \
  template <template <class> class KerntabPart>                                                   \
  using rebind = Wrapper<KerntabPart<kerntab_child>>;                                             \
  using kerntab_forwarded = ::boost::mp11::mp_unique<::boost::mp11::mp_list<__VA_ARGS__>>;        \
  static constexpr ::kerntab::source_line kerntab_origin = ::kerntab::here()

#define KERNTAB_DETAIL_WITH_MEMBERS(...) KERNTAB_DETAIL_WRAPPER_MEMBERS(__VA_ARGS__)
#define KERNTAB_DETAIL_WRAPPER_MEMBERS(Wrapper, child, ...)                                       \
  using kerntab_child = decltype(child);                                                          \
  using kerntab_fields = ::kerntab::detail::fields_after<                                         \
      void KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_WRAPPER_FIELD, Wrapper, child, __VA_ARGS__)>;       \
  [[nodiscard]] auto placement() const requires ::kerntab::placed<kerntab_child> {                \
    return child.placement();                                                                     \
  }                                                                                               \
  template <class KerntabOther>                                                                   \
  [[nodiscard]] Wrapper<KerntabOther> with_child(KerntabOther kerntab_other) const {              \
    return {.child = static_cast<KerntabOther&&>(kerntab_other)                                   \
            KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_KEEP_FIELD, ~, __VA_ARGS__)};                      \
  }
#define KERNTAB_DETAIL_WRAPPER_FIELD(Wrapper, id, name) , ::kerntab::field<#name, &Wrapper::name>
#define KERNTAB_DETAIL_KEEP_FIELD(unused, id, name) , .name = name

// clang-format on
