#pragma once

#include <boost/mp11/list.hpp>
#include <kerntab/support/detail/visibility.hpp>
#include <kerntab/table/inputs.hpp>
#include <string_view>
#include <type_traits>

namespace kerntab {

/// When a symbolic session runs a row's kernel. An eager session always runs it.
enum class kind : unsigned char {
  runtime,      ///< Never: the op is recorded.
  concrete,     ///< When every input is a structure, which the kernel gets opened one level.
  hybrid,       ///< When each input fits the kernel's own parameter, opened or not.
  transparent,  ///< Always, with the inputs as they are.
};

constexpr std::string_view to_string(kind k) {
  constexpr std::string_view names[] = {"runtime", "concrete", "hybrid", "transparent"};
  return names[static_cast<unsigned>(k)];
}

namespace detail {
namespace mp = boost::mp11;
}

/// One line of a table. `Signature` is `Output(Inputs...)`. `Kernel` is a default-constructible
/// function object, called as `Kernel{}(session, placement, attributes..., inputs...)`.
template <class Placement, class Signature, kerntab::kind Kind, class Kernel>
struct row;

template <class Placement, class Output, class... Inputs, kerntab::kind Kind, class Kernel>
struct row<Placement, Output(Inputs...), Kind, Kernel> {
  static_assert(!(std::is_reference_v<Inputs> || ...),
                "kerntab: a row names plain types; only its kernel takes them by reference");

  using placement = Placement;
  using signature = Output(Inputs...);
  using inputs = boost::mp11::mp_list<Inputs...>;
  using output = Output;
  using kernel = Kernel;
  static constexpr kerntab::kind kind = Kind;
};

/// Rows of one op. Derive a named struct from it, so that errors show that name.
template <class Op, class... Rows>
struct table {
  using op = Op;
  using rows = boost::mp11::mp_list<Rows...>;
};

/// A place in a source file. A table or a kernel states its own with the member
/// `static constexpr auto origin = kerntab::here();`.
struct source_line {
  std::string_view file;
  unsigned line = 0;
};

/// The file and line of its caller, for the `origin` of a kernel.
constexpr source_line here(const char* file = __builtin_FILE(), unsigned line = __builtin_LINE()) {
  return {file, line};
}

namespace detail {

template <class T>
inline constexpr source_line origin_of = {};
template <class T>
  requires requires { T::origin; }
KERNTAB_DETAIL_PER_LIBRARY inline constexpr source_line origin_of<T> = T::origin;

}  // namespace detail

}  // namespace kerntab
