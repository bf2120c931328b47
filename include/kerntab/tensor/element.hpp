#pragma once

#include <concepts>
#include <cstdint>
#include <kerntab/support/int128.hpp>

namespace kerntab {

/// What an `ndarray` can hold. Elements of type `bool` are packed, 64 to a word.
template <class T>
concept element =
    std::same_as<T, bool> || std::same_as<T, float> || std::same_as<T, double> ||
    std::same_as<T, std::int8_t> || std::same_as<T, std::int16_t> ||
    std::same_as<T, std::int32_t> || std::same_as<T, std::int64_t> ||
    std::same_as<T, std::uint8_t> || std::same_as<T, std::uint16_t> ||
    std::same_as<T, std::uint32_t> || std::same_as<T, std::uint64_t> || std::same_as<T, uint128>;

}  // namespace kerntab
