// Matrix products and bit planes, beside plain loops.

#include <kerntab/tensor/bit_planes.hpp>
#include <kerntab/tensor/matrix_product.hpp>
#include <random>

#include "support/check.hpp"

namespace products {

using namespace kerntab;

/// Floats are small whole numbers, so that every order of adding gives the same sum.
template <class T>
std::vector<T> random_elements(std::mt19937_64& random, std::size_t count) {
  std::vector<T> all(count);
  for (T& one : all) {
    if constexpr (std::floating_point<T>) {
      one = static_cast<T>(random() % 17) - 8;
    } else {
      const uint128 high = random();
      one = random() % 4 == 0 ? ~T{0} : static_cast<T>(high << 64U | random());
    }
  }
  return all;
}

TEST_CASE_TEMPLATE("a product is the sum of its terms", T, float, double, std::uint64_t, uint128) {
  std::mt19937_64 random(1);
  const product_size sizes[] = {{0, 3, 2},     {2, 0, 3},      {1, 1, 1},   {1, 70, 67},
                                {67, 70, 1},   {3, 5, 2},      {13, 9, 65}, {5, 4200, 9},
                                {7, 300, 530}, {150, 140, 130}};
  for (const auto [rows, inner, columns] : sizes) {
    const auto left = random_elements<T>(random, rows * inner);
    const auto right = random_elements<T>(random, inner * columns);
    std::vector<T> expected(rows * columns);
    for (std::size_t i = 0; i != expected.size(); ++i) {
      for (std::size_t k = 0; k != inner; ++k)
        expected[i] += left[i / columns * inner + k] * right[k * columns + i % columns];
    }
    std::vector<T> out(expected.size(), 1);
    multiply_matrices(out.data(), left.data(), right.data(), {rows, inner, columns});
    CHECK((out == expected));
  }
}

TEST_CASE_TEMPLATE("plane j has bit j of each element", T, std::uint64_t, uint128) {
  std::mt19937_64 random(2);
  for (const std::size_t size : {0U, 1U, 63U, 64U, 200U}) {
    const auto numbers = random_elements<T>(random, size);
    for (const std::size_t count : {std::size_t{1}, std::size_t{39}, 8 * sizeof(T)}) {
      std::vector<bool> expected;
      for (std::size_t i = 0; i != count * size; ++i)
        expected.push_back((numbers[i % size] >> (i / size) & 1U) != 0);
      CHECK((bit_planes(ndarray<T>(numbers, {size}), count).to_vector() == expected));
    }
  }
}

}  // namespace products
