#include <kerntab/values/print.hpp>
#include <memory>
#include <sstream>
#include <thread>

#include "support/check.hpp"
#include "support/values.hpp"

namespace test {
namespace {

static_assert(sizeof(HostPlacement) == sizeof(void*) &&
              std::is_trivially_copyable_v<ReplicatedPlacement>);

const HostPlacement made_before_main("early");

std::string printed(const auto& value) {
  std::ostringstream out;
  out << value;
  return out.str();
}

TEST_CASE("roles compare by name") {
  CHECK(made_before_main == HostPlacement(std::string("early")));
  CHECK(alice() != bob());
  CHECK(parties() != ReplicatedPlacement("bob", "alice", "carole"));
  CHECK_ERROR("ReplicatedPlacement(a, b, a) needs three distinct roles",
              ReplicatedPlacement("a", "b", "a"));
  CHECK_ERROR("no role name", role(""));
  CHECK_ERROR("no role name", role("a, b"));
}

TEST_CASE("threads that intern one name get one entry") {
  std::vector<const char*> seen[2];
  const auto intern = [](std::vector<const char*>& out) {
    for (int i = 0; i != 2000; ++i) out.push_back(role("party" + std::to_string(i)).name().data());
  };
  std::thread other(intern, std::ref(seen[0]));
  intern(seen[1]);
  other.join();
  CHECK(seen[0] == seen[1]);
}

TEST_CASE("a logical value holds any of its types, at any depth") {
  const Tensor x = HostFloat64Tensor(alice(), {1.5});
  CHECK(x.get<HostFloat64Tensor>()(0) == 1.5);
  CHECK(x.get_if<Float64Tensor>() != nullptr);
  CHECK(x.get_if<Mirrored3Float64>() == nullptr);
  CHECK_ERROR("this Tensor holds a HostFloat64Tensor, not a ReplicatedBitTensor",
              x.get<ReplicatedBitTensor>());
  static_assert(!std::is_constructible_v<Tensor, HostRing64Tensor>);
}

/// It has no move of its own, so a move copies.
struct Brittle {
  const bool* breaks;
  explicit Brittle(const bool& flag) : breaks(&flag) {}
  Brittle(const Brittle& other) : breaks(other.breaks) {
    if (*breaks) throw error("the copy broke");
  }
};

TEST_CASE("a move that throws in a logical value reaches the caller") {
  bool breaks = false;
  using Either = OneOf<int, Brittle>;
  Either source = Brittle(breaks);
  breaks = true;
  CHECK_ERROR("the copy broke", Either(std::move(source)));
}

TEST_CASE("a logical value copies, moves and destroys what it holds, once each") {
  const auto counted = std::make_shared<int>(7);
  using Either = OneOf<std::string, std::shared_ptr<int>>;
  {
    Either first = counted;
    Either second = first;
    const Either third = std::move(first);
    CHECK(counted.use_count() == 3);
    second = Either(std::string(99, 'a'));
    CHECK(counted.use_count() == 2);
    CHECK(second.get<std::string>() == std::string(99, 'a'));
    const Either& same = second = third;
    second = same;
    CHECK(second.get<std::shared_ptr<int>>() == counted);
    CHECK(counted.use_count() == 3);
  }
  CHECK(counted.use_count() == 1);
}

TEST_CASE("host tensors from a scalar or a vector of lengths, and their views, keep their host") {
  CHECK(HostFloat64Tensor(bob(), 1.5)() == 1.5);
  const HostRing64Tensor x(bob(), {1, 2, 3, 4}, std::vector<std::size_t>{2, 2});
  CHECK(x.index_axis(0, 1).slice(SliceInfo::numpy("1:")).copy().placement() == bob());
}

TEST_CASE("a bit array checks its length") {
  CHECK_ERROR("length 64, but the shape is [2]", HostBitArray64(HostBitTensor(alice(), {1, 0})));
}

TEST_CASE("public values print their elements, and secrets do not") {
  const model x{{2}, {6, -1}};
  CHECK(printed(io<HostFixed64Tensor>::make(x)) == "[ 1.5  -0.25]");
  CHECK(printed(Tensor(io<Mirrored3Fixed128Tensor>::make(x))) == "[ 1.5  -0.25]");
  CHECK(printed(io<ReplicatedShape>::make({{2}, {3, 4}})) == "[3, 4]");
  CHECK(printed(Tensor(io<ReplicatedFixed64Tensor>::make(x))) ==
        "ReplicatedFixed64Tensor of shape [2] on ReplicatedPlacement(alice, bob, carole)");
}

}  // namespace
}  // namespace test
