#include <array>
#include <kerntab/dynamic/box.hpp>
#include <memory>
#include <vector>

#include "support/allocations.hpp"
#include "support/check.hpp"

using namespace kerntab;

namespace {

template <std::size_t Alignment>
struct alignas(Alignment) Tracked {
  std::shared_ptr<int> count;
};

TEST_CASE_TEMPLATE("a box owns exactly one value, inline or not", T, Tracked<8>, Tracked<128>) {
  const auto count = std::make_shared<int>();
  box first = T{count};
  box second = first;
  CHECK(count.use_count() == 3);
  box third = std::move(first);
  CHECK(count.use_count() == 3);
  CHECK(reinterpret_cast<std::uintptr_t>(&third.get<T>()) % alignof(T) == 0);
  second = 5;
  third.reset();
  CHECK(count.use_count() == 1);
  CHECK_FALSE(third.has_value());
}

TEST_CASE("a box checks the type that is asked for") {
  const box x = 5;
  CHECK(x.get_if<unsigned>() == nullptr);
  CHECK_ERROR("expected a double, but the box holds a int", x.get<double>());
  const box owned = std::make_unique<int>();
  CHECK_ERROR("cannot be copied", box(owned));
}

TEST_CASE("small values are not allocated") {
  std::vector<box> boxes(100);
  const std::size_t before = test::allocated_bytes();
  for (box& one : boxes) one = std::array<char, 32>{};
  CHECK(test::allocated_bytes() == before);
}

}  // namespace
