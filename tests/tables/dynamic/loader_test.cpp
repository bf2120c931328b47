// What a model loader needs.

#include <array>
#include <functional>
#include <limits>

#include "dynamic/toys.hpp"

namespace toys::loading {

KERNTAB_OP(Pad, pad, (int, width), (float, fill) = 0.5F,
           (std::optional<short>, most) = std::nullopt);
double padded(auto& /*session*/, Cpu, int width, float fill, std::optional<short> most, int x) {
  return 1000.0 * width + fill + most.value_or(0) + x;
}
KERNTAB_KERNELS(PadRows, Pad, (Cpu, (int)->double, runtime, padded));
using Padding = eager_session<PadRows>;

TEST_CASE("a kernel lists its attributes, and takes them by name") {
  const boxed_kernel kernel = jump_table_of<Padding>[0];
  const std::vector<attribute_info> listed = kernel.attributes();
  REQUIRE(listed.size() == 3);
  CHECK(listed[0].name == "width");
  CHECK(listed[0].type == type_of<int>);
  CHECK_FALSE(listed[0].default_value.has_value());
  CHECK(listed[1].default_value.get<float>() == 0.5F);

  Padding session;
  const box op = kernel.make_op(named_attributes{{"most", 20.0}, {"width", 3L}});
  CHECK(kernel(session, op, Cpu{}, 1).get<double>() == 3021.5);
  CHECK_FAULT(wrong_operand, "no attribute 'wide'; it has width, fill, most",
              kernel.make_op(named_attributes{{"wide", 1}}));
  CHECK_FAULT(wrong_operand, "'width' has no default",
              kernel.make_op(named_attributes{{"fill", 1}}));
}

TEST_CASE("a number converts only when that is exact") {
  const boxed_kernel kernel = jump_table_of<Padding>[0];
  const auto takes = [&](const char* name, const box& value) {
    named_attributes given = {{"width", 1}};
    given[name] = value;
    return static_cast<bool>(kernel.try_make_op(given));
  };
  CHECK(takes("width", -2147483648L));
  CHECK(takes("width", 4.0));
  CHECK(takes("fill", 16777216));
  CHECK(takes("fill", std::numeric_limits<double>::infinity()));
  CHECK_FALSE(takes("width", 2147483648L));
  CHECK_FALSE(takes("width", 4294967295U));
  CHECK_FALSE(takes("width", 4.5));
  CHECK_FALSE(takes("width", std::numeric_limits<double>::quiet_NaN()));
  CHECK_FALSE(takes("width", true));
  CHECK_FALSE(takes("fill", 16777217));
  CHECK_FALSE(takes("fill", 0.1));
  CHECK_FALSE(takes("most", 40000));
}

TEST_CASE("try_call gives every fault as a result") {
  Session session;
  const auto& kernels = jump_table_of<Session>;
  const auto call = [&](const box_ref& op, const box_ref& x) {
    return kernels.try_call(session, op, Cpu{}, {&x, 1});
  };
  CHECK(call(Scale{3}, 2).value.get<int>() == 6);
  CHECK(call(Scale{3}, 2.0F).fault == dispatch_fault::not_found);
  CHECK(test::mentions(call(Scale{3}, 2.0F).message, "the nearest rows are"));
  CHECK(kernels.try_call(session, Zero{}, Cpu{}, {}).fault == dispatch_fault::ambiguous);
  const Owned kept = std::make_unique<int>(1);
  CHECK(test::mentions(call(Scale{3}, kept).message, "cannot be copied"));
  const boxed_kernel on_ints = kernels.resolve(type_of<Scale>, types<Cpu, int>());
  CHECK(on_ints.try_call(session, Scale{3}, Cpu{}, {}).fault == dispatch_fault::wrong_operand);
}

enum class Dtype { whole, real, text };
static_assert(type_for<kerntab::types<int, double>>(Dtype::real) == type_of<double>);
static_assert(type_for<kerntab::types<int, double>, std::optional>(Dtype::whole) ==
              type_of<std::optional<int>>);
static_assert(!type_for<kerntab::types<int, double>>(Dtype::text));
static_assert(type_for<kerntab::types<char, long>>(8, []<class T>(std::type_identity<T>) {
                return int{sizeof(T)};
              }) == type_of<long>);

TEST_CASE("a scope tries its archs in order, and follows each change of the registry") {
  open_registry kernels;
  const std::array<std::string_view, 3> archs = {"avx512", "avx2", "cpu"};
  const auto arch_for = [&](const search_scope& scope) {
    const auto found = kernels.find(type_of<Scale>, types<Cpu, int>(), scope);
    return found ? found->arch() : "none";
  };
  kernels.install<Kernels>({.arch = "cpu"}).keep();
  kernels.install<Kernels>({.arch = "arm"}).keep();
  for (int round = 0; round != 2; ++round) {
    CHECK(arch_for({.archs = archs}) == "cpu");
    const registration faster = kernels.install<Kernels>({.provider = "vendor", .arch = "avx2"});
    CHECK(arch_for({.archs = archs}) == "avx2");
    CHECK(arch_for({.archs = archs}) == "avx2");
    CHECK(arch_for({.provider = "default", .archs = archs}) == "cpu");
    CHECK(arch_for({.archs = std::span(archs).first(1)}) == "none");
    CHECK(arch_for({}) == "arm");
  }
  CHECK_FAULT(
      not_found, "for arch 'avx512' or 'avx2'",
      kernels.resolve(type_of<Scale>, types<Cpu, int>(), {.archs = std::span(archs).first(2)}));
}

TEST_CASE("a table that is installed twice is there once, until both are gone") {
  open_registry kernels;
  registration first = kernels.install<Kernels>();
  const registration second = kernels.install<Kernels>();
  CHECK(kernels.size() == 7);
  first.reset();
  CHECK(kernels.size() == 7);
}

// A selection has no empty parts, with which a registry of a thousand would exhaust the compiler.
using TwoTables = registry<only<Kernels, Scale, Cpu>, only<Kernels, Scale, Gpu>>;
static_assert(boost::mp11::mp_size<only<TwoTables, Scale, Gpu>::tables>::value == 1);

// Selections that overlap each other or their table.
static_assert(
    rows<registry<only<Kernels, Scale, Cpu>, only<Kernels, Scale, Cpu, int>, only<Kernels, Scale>>>.size() ==
    5);
static_assert(rows<registry<only<Kernels, Scale, Gpu>, Kernels>>.size() == 7);

KERNTAB_OP(Drop, drop);
void dropped(auto& session, Cpu, int x) { session.drops += x; }
struct Counter {
  int drops = 0;
  int total = 0;
  int add(Cpu, double by) { return total += static_cast<int>(by); }
};
KERNTAB_KERNELS(DropRows, Drop, (Cpu, (int)->void, runtime, dropped),
                (Cpu, (double)->int, runtime, std::mem_fn(&Counter::add)));
struct Counting : eager_session<DropRows>, Counter {};

TEST_CASE("a row may give void, and its kernel may be a member of the session") {
  Counting session;
  jump_table_of<Counting>.as<void>(session, Drop{}, Cpu{}, 1);
  CHECK(session.drops == 1);
  CHECK(drop(session, Cpu{}, 2.0) == 2);
  CHECK(jump_table_of<Counting>.as<int>(session, Drop{}, Cpu{}, 3.0) == 5);
}

}  // namespace toys::loading
