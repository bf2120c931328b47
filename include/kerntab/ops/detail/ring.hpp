#pragma once

/// Addition and subtraction of shares, which for bits are both xor.

#include <kerntab/ops/detail/declarations.hpp>
#include <kerntab/values/host.hpp>
#include <type_traits>

namespace kerntab::detail {

template <class T>
concept bit_share = std::is_same_v<row_type_t<T>, HostBitTensor>;

template <class T>
inline constexpr op<choose<bit_share<T>, Xor, Add>> add_shares{};

template <class T>
inline constexpr op<choose<bit_share<T>, Xor, Sub>> sub_shares{};

}  // namespace kerntab::detail
