// Families, forms of input, defaults, layers and hooks, through each kind of run-time call.

#include <kerntab/dynamic.hpp>

#include "support/check.hpp"
#include "support/runtime.hpp"

namespace runtime {

using kerntab::box, kerntab::box_ref, kerntab::type_of;

constexpr const auto& table = kerntab::jump_table_of<Session>;

/// `call(session, op, placement, inputs...)` finds a row in one way or another, and calls it.
void check_forms(const auto& call) {
  Session session;
  const Int x{5};
  CHECK(call(session, Affine{}, Avx2{}, x).template get<Int>() == Int{9});
  CHECK(call(session, Biased{}, Cpu{}, Real{1}, Real{1}).template get<Real>() == Real{99});
  CHECK(call(session, Biased{}, Cpu{}, x, x).template get<Int>() == Int{10});
  CHECK(call(session, Biased{}, Cpu{}, x, std::optional(x)).template get<Int>() == Int{10});
  CHECK(call(session, Biased{}, Cpu{}, x, std::optional<Int>()).template get<Int>() == Int{-5});
  CHECK(call(session, Biased{}, Cpu{}, x, std::nullopt).template get<Int>() == Int{-5});
  CHECK(call(session, Biased{}, Avx2{}, x, box()).template get<Int>() == Int{-5});
  CHECK_ERROR("no kernel for Biased", call(session, Biased{}, Cpu{}, box(), x));

  box total = Int{1};
  const box same = call(session, AddTo{}, Avx2{}, total, x);
  CHECK(&same.get<Int>() == &total.get<Int>());
  CHECK(total.get<Int>() == Int{6});
  CHECK_ERROR("changes its Tensor<int>", call(session, AddTo{}, Cpu{}, std::as_const(total), x));
  CHECK_ERROR("changes its Tensor<int>", call(session, AddTo{}, Cpu{}, Int{1}, x));

  session.ops.clear();
  const auto [units, tens] =
      call(session, Swapped{}, Cpu{}, Real{42}).template get<std::tuple<Int, Real>>();
  CHECK(units == Int{2});
  CHECK(tens == Real{4});
  CHECK(session.ops == "Swapped Split ");
}

void check_forms_in(const kerntab::open_registry& kernels) {
  check_forms([&](Session& session, box_ref op, box_ref placement, auto&&... inputs) {
    return kernels.resolve(op.type(), {placement.type(), {box_ref(inputs).type()...}})(
        session, op, placement, std::forward<decltype(inputs)>(inputs)...);
  });
}

TEST_CASE("every form of row works in a jump table, an open registry and a plugin") {
  check_forms(table);

  kerntab::open_registry installed;
  installed.install<Kernels, Session>().keep();
  check_forms_in(installed);

  kerntab::open_registry loaded;
  const kerntab::plugin library(loaded, PLUGIN_FOLDER "/forms.so");
  CHECK(loaded.size() == kerntab::rows<Kernels>.size());
  check_forms_in(loaded);
}

KERNTAB_OP(Which, which);
template <int Number>
int row_number(auto& /*session*/, Cpu, auto&&... /*inputs*/) {
  return Number;
}

// clang-format off
KERNTAB_KERNELS(WhichRows, Which,
  (Cpu, (kerntab::vec<Int>) -> int, runtime, row_number<0>),
  (Cpu, (opt<Int>) -> int, runtime, row_number<1>),
  (Cpu, (Int, opt<Int>) -> int, runtime, row_number<2>),
  (Cpu, (Int, Int) -> int, runtime, row_number<3>),
  (Cpu, (Int, Int, kerntab::vec<Int>) -> int, runtime, row_number<4>));
// clang-format on

TEST_CASE("jump tables and the open registry choose the closest row, as a typed call does") {
  kerntab::eager_session<WhichRows> session;
  kerntab::open_registry installed;
  installed.install<WhichRows>().keep();
  const Int x{1};
  const auto check = [&](const auto& kernels) {
    const auto find = [&](std::size_t count) {
      return kernels.find(type_of<Which>, Cpu{}, std::vector<box_ref>(count, x));
    };
    CHECK(find(1).value()(session, Which{}, Cpu{}, x).template get<int>() == 1);
    CHECK(find(2).value()(session, Which{}, Cpu{}, x, x).template get<int>() == 3);
    CHECK(find(3).value()(session, Which{}, Cpu{}, x, x, x).template get<int>() == 4);
  };
  check(kerntab::jump_table_of<decltype(session)>);
  check(installed);
  CHECK(which(session, Cpu{}, x) == 1);
  CHECK(which(session, Cpu{}, x, x) == 3);
}

TEST_CASE("a box of a reference owns nothing, and its copies do") {
  Session session;
  box x = Int{1};
  const box copy = [&] {
    const box reference = table(session, AddTo{}, Cpu{}, x, Int{1});
    CHECK(reference.is_reference());
    return box(reference);
  }();
  x = table(session, AddTo{}, Cpu{}, table(session, AddTo{}, Cpu{}, x, Int{1}), Int{1});
  CHECK_FALSE(x.is_reference());
  CHECK(x.get<Int>() == Int{4});
  CHECK(copy.get<Int>() == Int{2});

  box unique = Unique{std::make_unique<int>(1)};
  CHECK_ERROR("cannot be copied", table(session, AddTo{}, Cpu{}, unique, Int{1}).get<Unique>());
  CHECK(*unique.get<Unique>().held == 2);
}

struct Shelf {
  int label;
  std::vector<std::string> books;
};
KERNTAB_OP(PartOf, part_of);
KERNTAB_OP(Book, book);
int& label_of(auto& /*session*/, Cpu, Shelf& x) { return x.label; }
std::string& last_book(auto& /*session*/, Cpu, Shelf& x) { return x.books.back(); }
char& initial(auto& /*session*/, Cpu, std::string& x) { return x.front(); }
// clang-format off
KERNTAB_KERNELS(PartRows, PartOf,
  (Cpu, (kerntab::mut<Shelf>) -> int&, runtime, label_of),
  (Cpu, (kerntab::mut<std::string>) -> char&, runtime, initial));
KERNTAB_KERNELS(BookRows, Book, (Cpu, (kerntab::mut<Shelf>) -> std::string&, runtime, last_book));
// clang-format on

TEST_CASE("a box that is assigned a part of its own value keeps that value alive") {
  kerntab::eager_session<kerntab::registry<PartRows, BookRows>> session;
  const auto& parts = kerntab::jump_table_of<decltype(session)>;
  const std::string title(100, 't');

  box x = Shelf{7, {"a", title}};
  x = parts(session, Book{}, Cpu{}, x);
  CHECK(x.get<std::string>() == title);
  x = parts(session, PartOf{}, Cpu{}, x);
  const box moved = std::move(x);
  CHECK(moved.is_reference());
  CHECK(moved.get<char>() == 't');

  x = Shelf{7, {}};
  x = parts(session, PartOf{}, Cpu{}, x);
  CHECK(x.get<int>() == 7);

  Shelf other{8, {}};
  x = parts(session, PartOf{}, Cpu{}, other);
  CHECK(&x.get<int>() == &other.label);
}

TEST_CASE("as gives a reference, a copy of one, or nothing") {
  Session session;
  Int x{1};
  CHECK(&table.as<Int&>(session, AddTo{}, Cpu{}, x, Int{1}) == &x);
  CHECK(table.as<Int>(session, AddTo{}, Cpu{}, x, Int{1}) == Int{3});
  CHECK(table.as<Int>(session, Biased{}, Cpu{}, x, std::nullopt) == Int{-3});
  CHECK_ERROR("gives no such reference", table.as<Int&>(session, Affine{}, Cpu{}, x));
  emitted.clear();
  table.as<void>(session, Emit{}, Cpu{}, x);
  CHECK(emitted == std::vector{3.0});
}

TEST_CASE("make_op fills in defaults") {
  const kerntab::boxed_kernel kernel =
      table.resolve(type_of<Affine>, {type_of<Cpu>, {type_of<Int>}});
  const int three = 3;
  const std::optional<int> none;
  CHECK(kernel.make_op().get<Affine>().scale == 2);
  CHECK(kernel.make_op(std::vector<box_ref>{three}).get<Affine>().shift == -1);
  const auto second = kernel.make_op(std::vector<box_ref>{{}, none}).get<Affine>();
  CHECK(second.scale == 2);
  CHECK_FALSE(second.shift.has_value());
}

TEST_CASE("a kernel with state takes mut and opt too, and the hook sees it") {
  kerntab::open_registry kernels;
  const auto added = kernels.install<Session, AddTo, Cpu, long&(mut<long>, opt<long>)>(
      [step = 10L](Session&, Cpu, long& x, const long* by) -> long& {
        return x += by != nullptr ? *by : step;
      });
  Session session;
  long x = 0;
  kernels.resolve(type_of<AddTo>, {type_of<Cpu>, {type_of<long>, {}}})(session, AddTo{}, Cpu{}, x,
                                                                       box());
  CHECK(x == 10);
  CHECK(session.ops == "AddTo ");
}

}  // namespace runtime
