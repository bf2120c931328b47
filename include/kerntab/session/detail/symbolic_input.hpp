#pragma once

#include <kerntab/session/symbolic_value.hpp>
#include <kerntab/table/detail/arguments.hpp>
#include <kerntab/table/detail/lists.hpp>
#include <optional>
#include <vector>

namespace kerntab::detail {

[[gnu::noinline]] inline void add_handle(handle one, std::vector<handle>& out) {
  out.push_back(one);
}

/// One input of a row, as a symbolic session holds it and as it gives it to a kernel.
template <class Input>
struct symbolic_input {
  using held = symbolic<Input>;
  template <bool Open>
  using given = const choose<Open, opened_t<Input>, held>&;
  static constexpr bool can_open = structure<Input>;

  template <class Argument>
  static constexpr bool takes = std::is_convertible_v<Argument, held>;

  static held hold(held value) { return value; }
  static bool is_structure(const held& value) { return !value.is_handle(); }
  static bool add_handles(const held& value, std::vector<handle>& out) {
    if (value.is_handle()) add_handle(value.as_handle(), out);
    return value.is_handle();
  }
  template <bool Open>
  static given<Open> give(const held& value) {
    if constexpr (Open) {
      return value.as_structure();
    } else {
      return value;
    }
  }
};

template <class T>
struct symbolic_input<vec<T>> {
  using held = std::vector<symbolic<T>>;
  template <bool Open>
  using given = vec<choose<Open, opened_t<T>, symbolic<T>>>;
  static constexpr bool can_open = structure<T>;

  template <class Argument>
  static constexpr bool takes = true;

  template <contiguous Items>
  static held hold(const Items& items) {
    return held(std::begin(items), std::end(items));
  }
  static bool is_structure(const held& values) {
    bool all = true;
    for (const auto& value : values) all = all && !value.is_handle();
    return all;
  }
  static bool add_handles(const held& values, std::vector<handle>& out) {
    bool all = true;
    for (const auto& value : values) all = all && symbolic_input<T>::add_handles(value, out);
    return all;
  }
  template <bool Open>
  [[gnu::noinline]] static auto give(const held& values) {
    std::vector<typename given<Open>::value_type> items;
    items.reserve(values.size());
    for (const auto& value : values) items.push_back(symbolic_input<T>::template give<Open>(value));
    return items;
  }
};

template <class T>
struct symbolic_input<opt<T>> {
  using held = std::optional<symbolic<T>>;
  template <bool Open>
  using given = const choose<Open, opened_t<T>, symbolic<T>>*;
  static constexpr bool can_open = structure<T>;

  template <class Argument>
  static constexpr bool takes =
      std::is_convertible_v<Argument, held> || requires(Argument x) { held(*x); };

  template <class Argument>
  static held hold(const Argument& value) {
    if constexpr (std::is_convertible_v<Argument, held>) {
      return value;
    } else {
      return value ? held(*value) : std::nullopt;
    }
  }
  static bool is_structure(const held& value) { return !value || !value->is_handle(); }
  static bool add_handles(const held& value, std::vector<handle>& out) {
    if (value) return symbolic_input<T>::add_handles(*value, out);
    add_handle(handle::absent(), out);
    return true;
  }
  template <bool Open>
  static given<Open> give(const held& value) {
    return value ? &symbolic_input<T>::template give<Open>(*value) : nullptr;
  }
};

/// No kernel ever gets one; see `symbolic_runner::call_error`.
template <class T>
struct symbolic_input<mut<T>> : symbolic_input<T> {};

}  // namespace kerntab::detail
