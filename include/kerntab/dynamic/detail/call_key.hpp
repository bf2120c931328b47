#pragma once

/// The key of a call is a sum of type hashes, weighted by position. It stands for the types.

#include <cstdint>
#include <kerntab/dynamic/box.hpp>
#include <span>
#include <type_traits>

namespace kerntab::detail {

constexpr std::uint64_t extend_key(std::uint64_t key, std::uint64_t hash) { return 3 * key + hash; }

/// `T`, `T&` and `const T&` are three outputs, though one `type_id` stands for them all.
enum class output_form : unsigned char { value, reference, const_reference };

template <class Output>
inline constexpr output_form form_of_output =
    !std::is_reference_v<Output>                       ? output_form::value
    : std::is_const_v<std::remove_reference_t<Output>> ? output_form::const_reference
                                                       : output_form::reference;

inline std::uint64_t op_with_output(std::uint64_t op, type_id output,
                                    output_form form = output_form::value) {
  return op + scramble(output.key()) + static_cast<unsigned>(form);
}

constexpr type_id type_in(type_id type) { return type; }
inline type_id type_in(const box_ref& value) { return value.type(); }
inline std::uint64_t key_in(type_id type) { return type.key(); }
inline std::uint64_t key_in(const box_ref& value) { return value.type_key(); }

template <class T>
concept type_or_value = std::is_same_v<T, type_id> || std::is_same_v<T, box_ref>;

template <type_or_value Operand>
[[gnu::always_inline]] inline std::uint64_t key_of(std::uint64_t op, std::uint64_t placement,
                                                   std::span<const Operand> inputs) {
  std::uint64_t key = extend_key(op, placement);
  for (const Operand& input : inputs) key = extend_key(key, key_in(input));
  return key;
}

}  // namespace kerntab::detail
