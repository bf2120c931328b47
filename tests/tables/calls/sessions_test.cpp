// Which session a boxed kernel runs in, and which types and boxes are taken for the same.

#include <map>

#include "awkward.hpp"
#include "support/check.hpp"
#include "ways.hpp"

namespace awkward {

using kerntab::eager_session, kerntab::may_borrow, kerntab::type_of;

struct Tree {
  std::vector<Tree> children;
};
struct Record {
  std::string name;
  Pooled inner;
  std::array<int, 2> pair;
};
struct Quoting {
  int line;
  std::string_view text;
};
struct Referring {
  const int& number;
};

static_assert(!may_borrow<void> && !may_borrow<int> && !may_borrow<Record> && !may_borrow<Owner>);
static_assert(!may_borrow<std::tuple<std::string, std::optional<std::map<int, Record>>>>);
static_assert(may_borrow<const int&> && may_borrow<int*> && may_borrow<Numbers> &&
              may_borrow<Ticket>);
static_assert(may_borrow<Quoting> && may_borrow<Referring> && may_borrow<Tree>);
static_assert(may_borrow<std::vector<std::string_view>> && may_borrow<std::pair<int, const int&>>);

// A table that two layers reach counts once, if neither replaces its rows.
KERNTAB_KERNELS(Chars, Rank, (Cpu, (char)->int, runtime, row<8>));
static_assert(
    kerntab::rows<kerntab::registry<kerntab::overlay<Chars, Base>, kerntab::registry<Tuned, Base>>>.size() ==
    13);
static_assert(
    kerntab::rows<kerntab::registry<kerntab::overlay<Chars, Base>, kerntab::overlay<Tuned, Base>>>.size() ==
    13);

TEST_CASE("a stand-in replaces only a session that has nothing to lose") {
  const kerntab::boxed_kernel kernel = kerntab::jump_table_of<eager_session<Base>>.resolve(
      type_of<Outer>, {type_of<Cpu>, {type_of<int>}});
  const auto call = [&](auto session) {
    return kernel(session, Outer{}, Cpu{}, 0).template get<int>();
  };
  struct Counting : eager_session<Base> {
    char count = 0;
  };
  struct Renamed : eager_session<Base> {};
  CHECK(call(Renamed{}) == 101);
  CHECK(call(eager_session<kerntab::registry<Base, Chars>>{}) == 101);
  CHECK(call(eager_session<Chars>{}) == 101);
  CHECK_ERROR("hook would not run", call(Logged<Base>{}));
  CHECK_ERROR("state would be lost", call(Counting{}));
  CHECK_ERROR("has other rows", call(eager_session<kerntab::overlay<Replaced, Base>>{}));
  CHECK_ERROR("has other rows", call(eager_session<kerntab::registry<Replaced, OuterRows>>{}));
}

TEST_CASE("the same rows for another session are other kernels") {
  kerntab::open_registry registry;
  registry.install<Base>().keep();
  CHECK_ERROR("already registered", registry.install<Base, Logged<Base>>());
}

inline kerntab::box one_local() {
  struct Local {
    int number = 1;
  };
  return std::vector{Local{}};
}
inline kerntab::box another_local() {
  struct Local {
    float number = 1;
  };
  return std::vector{Local{}};
}

TEST_CASE("local classes of one name are two types") {
  CHECK(one_local().type() == one_local().type());
  CHECK(one_local().type() != another_local().type());
}

KERNTAB_OP(Part, part);
Record& whole(auto& /*session*/, Cpu, Record& x, char /*tag*/) { return x; }
std::string& name_of(auto& /*session*/, Cpu, Record& x) { return x.name; }
// clang-format off
KERNTAB_KERNELS(PartRows, Part,
  (Cpu, (mut<Record>, char) -> Record&, runtime, whole),
  (Cpu, (mut<Record>) -> std::string&, runtime, name_of));
// clang-format on

TEST_CASE("a box can be assigned a reference to its own first member") {
  eager_session<PartRows> session;
  const auto& table = kerntab::jump_table_of<eager_session<PartRows>>;
  Record record{std::string(40, 'n'), {}, {}};
  kerntab::box at = table(session, Part{}, Cpu{}, record, 'w');
  at = table(session, Part{}, Cpu{}, at);
  CHECK(at.get_if<std::string>() == &record.name);

  kerntab::box owner = record;
  owner = table(session, Part{}, Cpu{}, owner);
  CHECK(owner.get<std::string>() == record.name);
}

TEST_CASE("an optional attribute needs no default") {
  const auto made = kerntab::jump_table_of<eager_session<AtLeastRows>>[0].make_op(
      kerntab::named_attributes{{"floor", 2}});
  CHECK((made.get<AtLeast>().floor == 2 && !made.get<AtLeast>().unused));
}

}  // namespace awkward
