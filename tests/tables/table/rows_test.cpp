#include <kerntab/core.hpp>
#include <map>
#include <vector>

#include "support/check.hpp"

namespace shop {

struct Cpu {};
template <class T>
struct Box {};
using Prices = std::map<int, float>;
KERNTAB_TYPE(CpuBox, Box<Cpu>);

KERNTAB_OP(Weigh, weigh);

int weigh_all(auto& /*session*/, Cpu, const auto&... /*inputs*/) { return 0; }

constexpr unsigned first_line = __LINE__;
// clang-format off
KERNTAB_KERNELS(WeighRows, Weigh,
  (Cpu, (Prices, std::map<int, char>) -> int, hybrid, weigh_all),
  (Cpu, (::kerntab::vec<Prices>) -> int, runtime, shop::weigh_all),
  (Cpu, () -> int, transparent, weigh_all),
);
// clang-format on
constexpr unsigned last_line = __LINE__;

struct weigh_box {
  static constexpr auto origin = kerntab::source_line{"boxes.tsv", 12};
  bool operator()(auto& /*session*/, Cpu, kerntab::vec<CpuBox> /*boxes*/) const { return true; }
};
struct BoxRows : kerntab::table<Weigh, kerntab::row<Cpu, bool(kerntab::vec<CpuBox>),
                                                    kerntab::kind::concrete, weigh_box>> {};

}  // namespace shop

namespace {

struct Hidden {};

constexpr auto& rows = kerntab::rows<kerntab::registry<shop::WeighRows, shop::BoxRows>>;

TEST_CASE("rows carry the names that the table spells") {
  CHECK(to_string(rows[0]) == "Weigh on Cpu: (Prices, std::map<int, char>) -> int");
  CHECK(to_string(rows[1]) == "Weigh on Cpu: (vec<Prices>) -> int");
  CHECK(to_string(rows[2]) == "Weigh on Cpu: () -> int");
  CHECK(rows[0].inputs[1] == "std::map<int, char>");
  CHECK(rows[0].kind == kerntab::kind::hybrid);
  CHECK(rows[1].kernel == "shop::weigh_all");
  CHECK(rows[0].file.ends_with("rows_test.cpp"));
  CHECK(rows[0].line > shop::first_line);
  CHECK(rows[0].line < shop::last_line);
}

TEST_CASE("a row written without macros takes its names from its types") {
  CHECK(to_string(rows[3]) == "Weigh on Cpu: (vec<CpuBox>) -> bool");
  CHECK(rows[3].kernel == "weigh_box");
  CHECK(rows[3].file == "boxes.tsv");
  CHECK(rows[3].line == 12);
}

TEST_CASE("type names leave namespaces out") {
  CHECK(kerntab::type_name<Hidden> == "Hidden");
  CHECK(kerntab::type_name<shop::Box<Hidden>> == "Box<Hidden>");
  CHECK(kerntab::type_name<shop::Box<shop::Cpu>> == "CpuBox");
}

template <int N>
struct Nth {};
template <int N>
int nth(auto& /*session*/, shop::Cpu, Nth<N> /*x*/) {
  return N;
}

// clang-format off
#define ROW(n) (shop::Cpu, (Nth<n>) -> int, runtime, nth)
#define FOUR(n) ROW(4 * (n)), ROW(4 * (n) + 1), ROW(4 * (n) + 2), ROW(4 * (n) + 3)
#define SIXTEEN(n) FOUR(4 * (n)), FOUR(4 * (n) + 1), FOUR(4 * (n) + 2), FOUR(4 * (n) + 3)
#define SIXTY_FOUR(n) SIXTEEN(4 * (n)), SIXTEEN(4 * (n) + 1), SIXTEEN(4 * (n) + 2), SIXTEEN(4 * (n) + 3)
KERNTAB_KERNELS(FullRows, shop::Weigh, SIXTY_FOUR(0), SIXTY_FOUR(1), SIXTY_FOUR(2), SIXTY_FOUR(3),);
KERNTAB_KERNELS(NextRows, shop::Weigh, SIXTEEN(16), ROW(272));
// clang-format on

template <std::size_t... I>
auto repeated(std::index_sequence<I...> /*positions*/)
    -> kerntab::registry<std::conditional_t<I % 2 == 0, FullRows, NextRows>...>;
static_assert(kerntab::rows<decltype(repeated(std::make_index_sequence<300>{}))>.size() == 273,
              "a registry has any number of parts");

TEST_CASE("a table holds 256 rows, and an op any number") {
  using Session = kerntab::eager_session<kerntab::registry<FullRows, NextRows>>;
  static_assert(kerntab::verify<Session>());
  CHECK(kerntab::rows<Session::kernels>.size() == 273);
  CHECK(shop::weigh(Session{}, shop::Cpu{}, Nth<255>{}) == 255);
  CHECK(shop::weigh(Session{}, shop::Cpu{}, Nth<272>{}) == 272);
}

}  // namespace

// At global scope, and with the library's own names in view.
using namespace kerntab;
struct Global {};
KERNTAB_TYPE(GlobalBox, shop::Box<Global>);
static_assert(type_name<GlobalBox> == "GlobalBox");
