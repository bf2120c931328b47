// Placements that some machines lack, and fallbacks between them.

#include <kerntab/cpu.hpp>
#include <kerntab/dynamic.hpp>
#include <variant>

#include "support/check.hpp"

namespace on_placements {

using namespace kerntab;

int questions = 0;

struct Plain {
  static constexpr int id = 1;
};
struct Present : Plain {
  static constexpr int id = 2;
  static bool available() { return ++questions != 0; }
};
struct Absent : Present {
  static constexpr int id = 3;
  static bool available() { return false; }
};
struct Unrelated {
  static constexpr int id = 4;
};

KERNTAB_OP(Where, where);
KERNTAB_OP(Outer, outer);

template <class P>
int id_of(auto& /*session*/, P, auto /*x*/) {
  return P::id;
}
int passes_on(auto& session, auto placement, int x) { return where(session, placement, x); }
int stays_plain(auto& session, Plain placement, long /*x*/) { return where(session, placement, 0); }

// clang-format off
KERNTAB_FAMILY(WhereRows, Where, ((P, types<Plain, Present, Absent, Unrelated>)),
  (P, (int) -> int, runtime, id_of<P>),
  (Plain, (long) -> int, runtime, id_of<Plain>));
KERNTAB_KERNELS(OuterRows, Outer, (Plain, (int) -> int, runtime, passes_on), (Plain, (long) -> int, runtime, stays_plain));
// clang-format on

using Session = eager_session<WhereRows>;
using Number = std::variant<int, long>;

TEST_CASE("best_of is the first that is available, asked once") {
  Session session;
  CHECK(dispatch(where, session, best_of<Absent, Present, Plain>(), 0) == 2);
  CHECK(dispatch(where, session, best_of<Present, Plain>(), 0) == 2);
  CHECK(dispatch(where, session, best_of<Absent, Unrelated, Plain>(), 0) == 4);
  CHECK(questions == 1);
  CHECK_ERROR("best_of<Absent> (none is available)",
              dispatch(where, session, best_of<Absent>(), 0));
  CHECK(best_of<Absent, Present>::run([](int x) { return x + 1; }, 4) == 5);
  CHECK_ERROR("Absent is not available", best_of<Absent>::run([] {}));
}

TEST_CASE("under best_of, only a base stands in for a placement that lacks a row") {
  Session session;
  CHECK(dispatch(where, session, best_of<Present, Plain>(), Number(0)) == 2);
  CHECK(dispatch(where, session, best_of<Present, Plain>(), Number(0L)) == 1);
  CHECK_FALSE(try_dispatch(where, session, best_of<Unrelated, Plain>(), Number(0L)));
  static_assert(covers<Session, Where, best_of<Absent, Present, Plain>, Number>);
  static_assert(!covers<Session, Where, best_of<Unrelated, Plain>, Number>);
}

TEST_CASE("no run-time lookup chooses a placement that is not available") {
  Session session;
  using Either = std::variant<Plain, Absent>;
  CHECK(dispatch(where, session, Either(Plain{}), 0) == 1);
  CHECK_ERROR("Where on Absent (not available)", dispatch(where, session, Either(Absent{}), 0));
  CHECK_FALSE(try_dispatch(where, session, Absent{}, Number(0)));

  const auto& table = jump_table_of<Session>;
  CHECK(table.as<int>(session, Where{}, Present{}, 0) == 2);
  CHECK_FALSE(table.find(type_of<Where>, {type_of<Absent>, {type_of<int>}}));
  CHECK_ERROR("is not available", table(session, Where{}, Absent{}, 0));
  CHECK_ERROR("is not available", table.as<int>(session, Where{}, Absent{}, 0));
  int listed = 0;
  for (std::size_t i = 0; i != table.size(); ++i) {
    if (table[i].info().placement != "Absent") continue;
    ++listed;
    CHECK_ERROR("is not available", table[i](session, Where{}, Absent{}, 0));
  }
  CHECK(listed == 1);

  open_registry kernels;
  kernels.install<WhereRows>().keep();
  kernels.add("f", [](Absent, int x) { return x; }).keep();
  CHECK(kernels.find(type_of<Where>, {type_of<Present>, {type_of<int>}}));
  CHECK_FALSE(kernels.find(type_of<Where>, {type_of<Absent>, {type_of<int>}}));
  CHECK_FALSE(kernels.find("f", {type_of<Absent>, {type_of<int>}}));
}

TEST_CASE("a fallback row passes its placement on when the kernel can take it") {
  using Kernels =
      with_fallback<with_fallback<registry<WhereRows, OuterRows>, Present, Plain>, Absent, Present>;
  eager_session<Kernels> session;
  CHECK(outer(session, Present{}, 0) == 2);
  CHECK(outer(session, Absent{}, 0) == 3);
  CHECK(outer(session, Absent{}, 0L) == 1);
}

}  // namespace on_placements
