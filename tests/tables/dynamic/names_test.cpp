// Things that are spelled alike are not taken for one.

#include <kerntab/dynamic.hpp>

#include "support/check.hpp"

namespace alike {
namespace {

using namespace kerntab;

struct Cpu {};

template <auto Pad>
struct Padded {};
template <class T, auto Pad>
struct Held {};

static_assert(type_of<Padded<0>>.hash() != type_of<Padded<0U>>.hash());
static_assert(type_of<Held<int, 0>>.hash() != type_of<Held<int, 0L>>.hash());
static_assert(type_of<Padded<0>*>.hash() != type_of<Padded<0U>*>.hash());

namespace stock {
KERNTAB_OP(Step, step);
int k0(auto& /*session*/, Cpu, int x) { return x + 1; }
struct Rows_kernels {};
KERNTAB_KERNELS(Rows, Step, (Cpu, (int)->int, runtime, k0));
}  // namespace stock

namespace vendor {
KERNTAB_OP(Step, step);
KERNTAB_KERNELS(Rows, Step, (Cpu, (int)->int, runtime, stock::k0));
}  // namespace vendor

template <class A, class B>
A first(Cpu, A a, B /*b*/) {
  return a;
}

TEST_CASE("a name that two ops share finds neither") {
  CHECK(jump_table_of<eager_session<stock::Rows>>.op_named("Step") == type_of<stock::Step>);
  CHECK_FALSE(jump_table_of<eager_session<registry<stock::Rows, vendor::Rows>>>.op_named("Step"));
}

TEST_CASE("a function in parentheses is added under its name") {
  open_registry functions;
  KERNTAB_ADD(functions, (first<int, long>)).keep();
  CHECK(functions.kernels().at(0).info().op == "first");
}

TEST_CASE("many functions are all found, and a table stays until its last registration goes") {
  open_registry kernels;
  for (int i = 0; i != 500; ++i) kernels.add(i, [i](Cpu, int x) { return x + i; }).keep();
  for (int i = 0; i != 500; ++i)
    CHECK(kernels.resolve(i, {type_of<Cpu>, {type_of<int>}})(Cpu{}, 1).get<int>() == i + 1);
  registration one = kernels.install<stock::Rows>();
  registration again = kernels.install<stock::Rows>();
  one.reset();
  CHECK(kernels.size() == 501);
  again.reset();
  CHECK(kernels.size() == 500);
}

}  // namespace
}  // namespace alike
