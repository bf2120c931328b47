#pragma once

// Integers of any size as their residues, by the Chinese remainder theorem.

#include <boost/multiprecision/cpp_int.hpp>
#include <cstdint>
#include <functional>
#include <kerntab/kerntab.hpp>
#include <numeric>
#include <vector>

namespace syft {

using namespace kerntab;

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

struct Integers {
  std::vector<Integer> numbers;
};

/// One tensor of residues per modulus. Arithmetic is modulo the product of the moduli.
struct Residues {
  std::vector<std::uint32_t> moduli;
  std::vector<ndarray<std::uint64_t>> residues;
};

KERNTAB_OP(ToResidues, to_residues, (std::vector<std::uint32_t>, moduli));
/// Gives the integers nearest zero, so that negative ones come back.
KERNTAB_OP(FromResidues, from_residues);

inline Integer product_of(const std::vector<std::uint32_t>& moduli) {
  return std::accumulate(moduli.begin(), moduli.end(), Integer(1), std::multiplies());
}

Residues split(auto& /*session*/, const HostPlacement&, const std::vector<std::uint32_t>& moduli,
               const Integers& x) {
  const Integer product = product_of(moduli);
  if (product < 2) throw error("the product of the moduli must be at least 2");
  for (const Integer& number : x.numbers) {
    if (2 * number > product || 2 * number <= -product)
      throw error("a number is too large for these moduli");
  }
  Residues out{moduli, {}};
  for (const std::uint32_t modulus : moduli) {
    if (gcd(product / modulus, Integer(modulus)) != 1) throw error("the moduli must be coprime");
    out.residues.push_back(ndarray<std::uint64_t>::generate({x.numbers.size()}, [&](std::size_t i) {
      return static_cast<std::uint64_t>((x.numbers[i] + product) % modulus);
    }));
  }
  return out;
}

inline std::uint64_t inverse_modulo(std::int64_t number, std::int64_t modulus) {
  std::int64_t inverse = 0;
  for (std::int64_t a = modulus, next = 1; number != 0;) {  // Euclid's algorithm.
    inverse = std::exchange(next, inverse - a / number * next);
    a = std::exchange(number, a % number);
  }
  return static_cast<std::uint64_t>((inverse + modulus) % modulus);
}

Integers reconstruct(auto& /*session*/, const HostPlacement&, const Residues& x) {
  const Integer product = product_of(x.moduli);
  std::vector<Integer> sums(x.residues.at(0).size());
  for (std::size_t k = 0; k != x.moduli.size(); ++k) {
    const Integer others = product / x.moduli[k];
    const Integer unit =
        others * inverse_modulo(static_cast<std::int64_t>(others % x.moduli[k]), x.moduli[k]);
    for (std::size_t i = 0; i != sums.size(); ++i)
      sums[i] = (sums[i] + unit * x.residues[k](i)) % product;
  }
  for (Integer& sum : sums) sum = 2 * sum > product ? sum - product : sum;
  return {sums};
}

/// The modulus is added to the left operand, so that a difference is never negative.
template <class Combine>
Residues per_residue(auto& /*session*/, const HostPlacement&, const Residues& x,
                     const Residues& y) {
  if (x.moduli != y.moduli) throw error("the operands have different moduli");
  if (x.residues.at(0).shape() != y.residues.at(0).shape())
    throw error("the operands have different shapes");
  Residues out{x.moduli, {}};
  for (std::size_t k = 0; k != x.moduli.size(); ++k) {
    out.residues.push_back(
        ndarray<std::uint64_t>::generate(x.residues[k].shape(), [&](std::size_t i) {
          return static_cast<std::uint64_t>(
              Combine{}(uint128{x.residues[k](i)} + x.moduli[k], y.residues[k](i)) % x.moduli[k]);
        }));
  }
  return out;
}

// clang-format off
KERNTAB_KERNELS(ToResiduesRows, ToResidues, (HostPlacement, (Integers) -> Residues, runtime, split));
KERNTAB_KERNELS(FromResiduesRows, FromResidues, (HostPlacement, (Residues) -> Integers, runtime, reconstruct));
KERNTAB_KERNELS(CrtAddRows, Add, (HostPlacement, (Residues, Residues) -> Residues, runtime, per_residue<std::plus<>>));
KERNTAB_KERNELS(CrtSubRows, Sub, (HostPlacement, (Residues, Residues) -> Residues, runtime, per_residue<std::minus<>>));
KERNTAB_KERNELS(CrtMulRows, Mul, (HostPlacement, (Residues, Residues) -> Residues, runtime, per_residue<std::multiplies<>>));
// clang-format on

struct CrtKernels : registry<ToResiduesRows, FromResiduesRows, CrtAddRows, CrtSubRows, CrtMulRows> {
};

}  // namespace syft
