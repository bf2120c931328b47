#pragma once

/// The ways in which a row can take an operand, other than as one value that it only reads.

#include <kerntab/support/detail/visibility.hpp>
#include <span>
#include <type_traits>

namespace kerntab {

/// A variadic input: any number of `T`. Callers pass a vector, an array or a span.
template <class T>
struct vec : std::span<const T> {
  using std::span<const T>::span;
  constexpr vec(std::span<const T> items) noexcept : std::span<const T>(items) {}
  constexpr vec() = default;
};

/// An input that the kernel may change. Callers pass a non-const lvalue, and the kernel gets `T&`.
template <class T>
struct mut {
  mut() = delete;  // It is only a word for rows.
};

/// An input that may be absent. Callers pass a `T`, a `std::optional<T>`, a pointer or
/// `std::nullopt`, and the kernel gets `const T*`.
template <class T>
struct opt {
  opt() = delete;
};

namespace detail {

enum class input_form : unsigned char { plain, variadic, changed, optional };

/// `with<U>` is the input of the same form on the type `U`.
template <class Input>
struct form_of {
  static constexpr input_form value = input_form::plain;
  using operand = Input;
  template <class U>
  using with = U;
};

template <input_form Value, template <class> class Mark, class T>
struct marked_input {
  static constexpr input_form value = Value;
  using operand = T;
  template <class U>
  using with = Mark<U>;
};
template <class T>
struct form_of<vec<T>> : marked_input<input_form::variadic, vec, T> {};
template <class T>
struct form_of<mut<T>> : marked_input<input_form::changed, mut, T> {};
template <class T>
struct form_of<opt<T>> : marked_input<input_form::optional, opt, T> {};

/// `T` for each of `T`, `vec<T>`, `mut<T>` and `opt<T>`.
template <class Input>
using operand_t = typename form_of<Input>::operand;

template <class Input, class Operand>
using with_operand_t = typename form_of<Input>::template with<Operand>;

template <class Input>
inline constexpr bool is_marked = form_of<Input>::value != input_form::plain;
template <class Input>
inline constexpr bool is_vec = form_of<Input>::value == input_form::variadic;
template <class Input>
inline constexpr bool is_mut = form_of<Input>::value == input_form::changed;
template <class Inputs>
inline constexpr bool changes_an_input = false;
template <template <class...> class List, class... Inputs>
inline constexpr bool changes_an_input<List<Inputs...>> = (is_mut<Inputs> || ...);
template <class Output, class... Inputs>
inline constexpr bool changes_an_input<Output(Inputs...)> = (is_mut<Inputs> || ...);
template <class Input>
inline constexpr bool is_opt = form_of<Input>::value == input_form::optional;

/// Whether the operand of an input has a `before_use(placement)`, which every row must call.
template <class Input>
inline constexpr bool is_guarded = requires { typename operand_t<Input>::kerntab_guarded; };

/// The forms of some inputs. The array has one more item, since it cannot be empty.
template <class... Inputs>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr input_form forms_of[] = {form_of<Inputs>::value...,
                                                                     input_form::plain};

template <class T>
concept contiguous = requires(const T& items) { std::span(items); };

template <contiguous T>
using item_t = typename decltype(std::span(std::declval<const T&>()))::value_type;

}  // namespace detail
}  // namespace kerntab
