#pragma once

#include <cstddef>
#include <kerntab/dynamic/type_id.hpp>
#include <kerntab/table/family.hpp>
#include <optional>
#include <type_traits>

namespace kerntab {

/// A number or an enum by which a file names a type.
template <class T>
concept type_code = std::is_enum_v<T> || std::is_integral_v<T>;

/// From a run-time code of the user's own, such as a dtype enum, to `type_of<Wrap<T>>` for the `T`
/// of `List` whose `code_of(std::type_identity<T>{})` it is. Nothing when no type has that code.
template <detail::type_list List, template <class> class Wrap = std::type_identity_t,
          type_code Code, class CodeOf>
constexpr std::optional<type_id> type_for(Code code, CodeOf code_of) {
  std::optional<type_id> found;
  [&]<class... T>(detail::mp::mp_list<T...> /*types*/) {
    const auto consider = [&](bool has_code, type_id type) {
      if (has_code && !found) found = type;
    };
    (..., consider(code_of(std::type_identity<T>{}) == code, type_of<Wrap<T>>));
  }(typename detail::as_mp_list<List>::type{});
  return found;
}

/// The same where the codes count from zero, in the order of the list.
template <detail::type_list List, template <class> class Wrap = std::type_identity_t,
          type_code Code>
constexpr std::optional<type_id> type_for(Code code) {
  std::size_t next = 0;
  return type_for<List, Wrap>(static_cast<std::size_t>(code),
                              [&](auto /*type*/) { return next++; });
}

}  // namespace kerntab
