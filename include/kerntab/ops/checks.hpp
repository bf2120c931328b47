#pragma once

/// What an owner states of its data, and the host ops that checks are made of.

#include <cstddef>
#include <cstring>
#include <kerntab/math/protocol/bounds.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/protocol/aes.hpp>
#include <kerntab/tensor/along_axis.hpp>
#include <optional>
#include <span>
#include <vector>

namespace kerntab {

/// The operand, or an error if it has another shape or a number larger in size than `bound`. The
/// ops that follow rely on both, and so need fewer checks in secret.
KERNTAB_OP(Expect, expect, (std::optional<double>, bound),
           (std::optional<std::vector<std::size_t>>, shape));

}  // namespace kerntab

namespace kerntab::detail::ops {

using stated_shape = std::optional<std::vector<std::size_t>>;

/// The error gives the position of an element but not its value, which may be a secret.
template <host_tensor T, class Element = typename T::value_type>
T host_expect(auto& /*session*/, const HostPlacement& host, std::optional<double> bound,
              const stated_shape& shape, const T& x) {
  if (shape && extents(*shape) != x.shape())
    fail(
        {"the shape is ", to_string(x.shape()), ", but is stated as ", to_string(extents(*shape))});
  if (!bound) return {host, x};
  if (!(*bound >= 0)) fail({"a bound is a number from 0 up"});
  const auto is_within = [limit = *bound](Element one) {
    const double number = std::same_as<T, HostUint64Tensor> ? static_cast<double>(one)
                                                            : static_cast<double>(as_signed(one));
    return std::abs(number) <= limit ? std::optional(true) : std::nullopt;
  };
  map_elements<bool>(x, is_within, [](Element) { return "is outside the stated bound"; });
  return {host, x};
}

template <class Ring>
Fixed<Ring> fixed_expect(auto& session, const HostPlacement& host, std::optional<double> bound,
                         const stated_shape& shape, const Fixed<Ring>& x) {
  const double unit = unit_of(x.precision());
  // Encoding may have rounded a number past its bound.
  const auto most = bound && *bound >= 0 ? std::optional(std::round(*bound / unit)) : bound;
  return {expect(session, host, most, shape, x.child()), x.precision(),
          most ? std::min(x.bound(), raised((*most + 1) * unit)) : x.bound(), x.error()};
}

template <host_tensor T>
T host_within(auto& /*session*/, const HostPlacement& host, const ring_scalar& limit,
              const std::string& cause, const T& tested, const T& x) {
  if (bound_of_sum(tested) > static_cast<double>(limit.value)) throw refusal(cause);
  return {host, x};
}

template <host_tensor T>
T host_at_most(auto& /*session*/, const HostPlacement& host, std::optional<std::size_t> axis,
               std::size_t length, const T& x) {
  const std::size_t place = axis == last_axis ? x.rank() - 1 : axis.value_or(0);
  if (axis ? place < x.rank() && x.shape()[place] > length : x.size() > length) {
    fail({"a sum over shape ", to_string(x.shape()), " is past the limit of ", length,
          " terms; state the shapes of the inputs"});
  }
  return {host, x};
}

template <host_tensor T, class Ring = typename T::value_type>
T host_random_sums(auto& /*session*/, const HostPlacement& host, std::size_t block,
                   std::uint32_t weight_bits, const ring_scalar& limit, const T& x,
                   const HostSeed& seed) {
  if (block == 0 || block > 4096 || weight_bits == 0 || weight_bits > 8)
    fail({"a block has 1 to 4096 elements, and a weight 1 to 8 bits"});
  const std::size_t sums = (soundness_bits + weight_bits - 1) / weight_bits;
  const std::size_t length = std::min(block, x.size());
  std::vector<std::uint8_t> weights(sums * length);
  aes_keystream(seed.value(), weights.data(), weights.size());
  for (std::uint8_t& one : weights) one = static_cast<std::uint8_t>(one >> (8 - weight_bits));
  const dense_elements<Ring> cells(x);
  const std::size_t count = (x.size() + block - 1) / block * sums;
  return {host, ndarray<Ring>::from_cells({2 * count}, [&](std::span<Ring> out) {
            for (std::size_t at = 0; at != count; ++at) {
              const std::size_t first = at / sums * block;
              const std::uint8_t* const own = &weights[at % sums * length];
              Ring sum = 0;
              for (std::size_t i = 0, end = std::min(block, x.size() - first); i != end; ++i)
                sum += cells[first + i] * own[i];
              out[2 * at] = static_cast<Ring>(limit.value) + sum;
              out[2 * at + 1] = static_cast<Ring>(limit.value) - sum;
            }
          })};
}

HostRing64Tensor host_tally(auto& /*session*/, const HostPlacement& host,
                            const HostRing64Tensor& x) {
  const dense_elements<std::uint64_t> cells(x);
  std::uint64_t sum = 0;
  for (std::size_t i = 0, count = x.size(); i != count; ++i) sum += cells[i];
  return {host, sum};
}

HostSeed host_unlock(auto& /*session*/, const HostPlacement& host, const HostBitTensor& key) {
  if (key.size() != 128) fail({"a key has 128 bits, not ", key.size()});
  block bytes{};
  std::memcpy(bytes.data(), dense_elements<bool>(key).data(), bytes.size());
  if (bytes == block{}) {
    throw refusal(
        "the result is refused, since a secret is too large, too near zero, or outside the domain "
        "of "
        "an op; to find that op, run the program in one process on sample data");
  }
  return {host, bytes};
}

// clang-format off
KERNTAB_FAMILY(HostExpect, Expect, ((T, host_tensor_types)), (HostPlacement, (T) -> T, runtime, host_expect));
KERNTAB_FAMILY(FixedExpect, Expect, ((R, Rings)), (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, fixed_expect));
KERNTAB_FAMILY(LogicalExpect, Expect, ((T, LogicalTensors)),
  (HostPlacement, (T) -> T, concrete, on_placed<Expect>),
  (HostPlacement, (Tensor) -> Tensor, concrete, on_dtype<Expect>));

KERNTAB_FAMILY(HostWithin, Within, ((R, Rings)), (HostPlacement, (R, R) -> R, runtime, host_within));
KERNTAB_FAMILY(HostAtMost, AtMost, ((R, Rings)), (HostPlacement, (R) -> R, runtime, host_at_most));
KERNTAB_FAMILY(HostRandomSums, RandomSums, ((R, Rings)), (HostPlacement, (R, HostSeed) -> R, runtime, host_random_sums));
KERNTAB_KERNELS(HostTally, Tally, (HostPlacement, (HostRing64Tensor) -> HostRing64Tensor, runtime, host_tally));
KERNTAB_KERNELS(HostUnlock, Unlock, (HostPlacement, (HostBitTensor) -> HostSeed, runtime, host_unlock));
// clang-format on

using builtin_checks = deferred<HostWithin, HostRandomSums, HostTally, HostUnlock>;
using math_checks = lazy_registry<HostAtMost>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct ExpectRows : lazy_table_of<Expect, detail::ops::HostExpect, detail::ops::FixedExpect,
                                  detail::ops::LogicalExpect> {};

}  // namespace kerntab
