#include "dynamic/toys.hpp"
#include "support/allocations.hpp"

namespace toys {
namespace {

registration constant(open_registry& kernels, int result, const install_options& where = {}) {
  return kernels.install<Session, Scale, Cpu, int(int)>(
      [result](Session&, Cpu, int, int) { return result; }, where);
}

int call(const open_registry& kernels, const search_scope& scope = {}) {
  Session session;
  return kernels.resolve(type_of<Scale>, types<Cpu, int>(), scope)(session, Scale{2}, Cpu{}, 21)
      .get<int>();
}

int one(Cpu /*device*/) { return 1; }

TEST_CASE("a table is installed whole or not at all") {
  open_registry kernels;
  registration blocker = constant(kernels, 7);
  CHECK_FAULT(duplicate, "Scale on Cpu: (int) -> int from times at", kernels.install<Kernels>());
  CHECK_ERROR("is already registered from " __FILE__, kernels.install<Kernels>());
  CHECK(kernels.size() == 1);
  CHECK(call(kernels) == 7);
  blocker.reset();
  const registration all = kernels.install<Kernels>();
  CHECK(call(kernels) == 42);
  CHECK_FAULT(ambiguous, "Zero", kernels.resolve(type_of<Zero>, types<Cpu>()));
}

TEST_CASE("the same table twice is harmless") {
  open_registry kernels;
  registration first = kernels.install<Kernels>();
  registration second = kernels.install<ScaleRows>();
  first.reset();
  CHECK(call(kernels) == 42);
  second.reset();
  CHECK(kernels.size() == 0);
}

TEST_CASE("priority decides, whatever the order of installing") {
  for (const int first : {1, 2}) {
    open_registry kernels;
    registration held[3];
    for (const int priority : {first, 3 - first})
      held[priority] = constant(kernels, priority, {.priority = priority});
    CHECK(call(kernels) == 2);
    CHECK_FAULT(duplicate, "priority 1", constant(kernels, 9, {.priority = 1}));
    held[2] = {};
    CHECK(call(kernels) == 1);
  }
}

TEST_CASE("providers and archs are searched in a fixed order") {
  open_registry kernels;
  constant(kernels, 3, {"zeta", "cpu", 9}).keep();
  constant(kernels, 2, {"acme", "gpu"}).keep();
  constant(kernels, 1, {"acme", "dsp"}).keep();
  const boxed_kernel found = kernels.resolve(type_of<Scale>, types<Cpu, int>());
  CHECK(found.provider() == "acme");
  CHECK(found.arch() == "dsp");
  CHECK(call(kernels, {.arch = "cpu"}) == 3);
  CHECK(call(kernels, {"acme", "gpu"}) == 2);
  CHECK_FAULT(not_found, "from provider 'zeta', for arch 'gpu'; the nearest rows",
              call(kernels, {"zeta", "gpu"}));
}

TEST_CASE("the default limits") {
  open_registry kernels;
  std::vector<registration> held;
  for (int i = 0; i != 10; ++i) held.push_back(kernels.add(1, one, {std::to_string(i), "0"}));
  CHECK_FAULT(over_limit, "no room for 'more': the limit is 10 providers",
              kernels.add(1, one, {"more", "0"}));
  for (int i = 1; i != 10; ++i) held.push_back(kernels.add(1, one, {"0", std::to_string(i)}));
  CHECK_FAULT(over_limit, "10 archs per provider", kernels.add(1, one, {"0", "more"}));
  for (int i = 0; i != 200; ++i)
    held.push_back(kernels.add("op" + std::to_string(i), one, {"0", "0"}));
  CHECK_FAULT(over_limit, "200 custom ops per arch", kernels.add("more", one, {"0", "0"}));
  CHECK(kernels.size() == 219);
  held.pop_back();
  CHECK_NOTHROW(kernels.add("more", one, {"0", "0"}).reset());
  CHECK_FAULT(empty_name, "an op", kernels.add("", one, {"1", "0"}));
  CHECK_FAULT(over_limit, "0 providers", open_registry({.providers = 0}).install<Kernels>());
}

TEST_CASE("a number and a name are different ops") {
  open_registry kernels;
  kernels.add(7, one).keep();
  CHECK(kernels.resolve(7, types<Cpu>())(Cpu{}).get<int>() == 1);
  CHECK_FALSE(kernels.find("7", types<Cpu>()));
  CHECK_FALSE(kernels.find("#7", types<Cpu>()));
}

struct OnGpu {
  int value;
  [[nodiscard]] Gpu placement() const { return {5}; }
};
int shift(Gpu gpu, const OnGpu& x, int by) { return x.value + by + gpu.device; }

TEST_CASE("dispatch by name takes the placement from the first argument") {
  open_registry kernels;
  KERNTAB_ADD(kernels, toys::shift).keep();
  CHECK(kernels.dispatch("shift", OnGpu{10}, 100).get<int>() == 115);
  CHECK(kernels.dispatch(std::string("shift"), box(OnGpu{1}), box(1)).get<int>() == 7);
  CHECK_FAULT(duplicate, "shift on Gpu", kernels.add("shift", shift));
  const auto as_text = [](Gpu, const OnGpu&, int) { return std::string("text"); };
  CHECK_FAULT(duplicate, "shift on Gpu", kernels.add("shift", as_text));
  registration over = kernels.add("shift", as_text, {.priority = 1});
  CHECK(kernels.dispatch("shift", OnGpu{1}, 1).get<std::string>() == "text");
  over.reset();
  CHECK_FAULT(not_found,
              "no kernel for shfit on Gpu with (OnGpu, int); the nearest rows are:\n  shift on Gpu",
              kernels.dispatch("shfit", OnGpu{1}, 1));
  CHECK_FAULT(wrong_operand, "has no placement()", kernels.dispatch("shift", 1, 1));
}

TEST_CASE("each created kernel has its own state") {
  open_registry kernels;
  const auto creator = [](const Scale& attributes, std::span<const type_id> inputs) {
    return [total = attributes.factor * static_cast<int>(inputs.size())](
               Cpu, vec<int> items) mutable { return total += items.back(); };
  };
  kernels.add_creator("Running", creator).keep();
  kernels.add("Plain", one).keep();
  const boxed_kernel first = kernels.create("Running", Scale{10}, types<Cpu, int, int>());
  const boxed_kernel second = kernels.create("Running", Scale{100}, types<Cpu, int>());
  CHECK(first(Cpu{}, 0, 1).get<int>() == 21);
  CHECK(second(Cpu{}, 1).get<int>() == 101);
  CHECK(first(Cpu{}, 0, 1).get<int>() == 22);
  CHECK_FAULT(wrong_operand, "expected a Scale", kernels.create("Running", 1.5, types<Cpu, int>()));
  CHECK_FAULT(wrong_operand, "is a creator",
              kernels.resolve("Running", types<Cpu, int>())(Cpu{}, 1));
  Session session;
  CHECK_FAULT(wrong_operand, "is a creator",
              kernels.resolve("Running", types<Cpu, int>())(session, box(), Cpu{}, 1));
  CHECK_FAULT(wrong_operand, "not a creator", kernels.create("Plain", 1, types<Cpu>()));
}

TEST_CASE("only the inputs that a kernel takes over must be moved, and a refusal moves none") {
  open_registry kernels;
  kernels.add("sum", [](Cpu, Owned a, const Owned& b, Owned c) { return *a + *b + *c; }).keep();
  const boxed_kernel sum = kernels.resolve("sum", types<Cpu, Owned, Owned, Owned>());
  Owned held[] = {std::make_unique<int>(1), std::make_unique<int>(2), std::make_unique<int>(4)};
  CHECK_FAULT(wrong_operand, "std::move", sum(Cpu{}, held[0], held[1], std::move(held[2])));
  CHECK(sum(Cpu{}, std::move(held[0]), held[1], std::move(held[2])).get<int>() == 7);
}

struct Counting : Session {
  int count = 0;
};

TEST_CASE("a kernel runs in the session type that it was compiled for") {
  open_registry kernels;
  kernels.install<ZeroRows>().keep();
  kernels.install<ScaleRows, Counting>().keep();
  Session session;
  const boxed_kernel next =
      kernels.resolve(type_of<Zero>, {.placement = type_of<Cpu>, .output = type_of<int>});
  CHECK(session.next_nonce() == 0);
  CHECK(next(session, Zero{}, Cpu{}).get<int>() == 1);
  CHECK(session.next_nonce() == 2);
  CHECK_FAULT(wrong_operand, "needs a session of type Counting", call(kernels));
}

TEST_CASE("kernels and registrations outlive the registry") {
  auto kernels = std::make_unique<open_registry>();
  registration held = kernels->add("text", [text = std::string(50, 'x')](Cpu) { return text; });
  const boxed_kernel kernel = kernels->resolve("text", types<Cpu>());
  kernels.reset();
  held.reset();
  CHECK(kernel(Cpu{}).get<std::string>() == std::string(50, 'x'));
}

TEST_CASE("a million misses change nothing") {
  open_registry kernels;
  kernels.add("0", one).keep();
  const call_types wanted = types<Cpu>();
  const std::size_t before = test::allocated_bytes();
  int hits = 0;
  for (int i = 0; i != 1000000; ++i) hits += kernels.find(std::to_string(i), wanted) ? 1 : 0;
  CHECK(test::allocated_bytes() == before);
  CHECK(hits == 1);
  CHECK(kernels.size() == 1);
}

}  // namespace
}  // namespace toys
