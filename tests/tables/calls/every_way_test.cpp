// The typed call is the definition, so every other way must give what it gives.

#include <array>

#include "awkward.hpp"
#include "support/check.hpp"
#include "ways.hpp"

namespace awkward {

using Plain = kerntab::eager_session<Kernels>;
using Hooked = Logged<Kernels>;
using Linked = Logged<kerntab::linked<Kernels>>;

}  // namespace awkward

template struct kerntab::compile_rows<awkward::Linked>;

namespace awkward {

#define WAYS_THAT_MOVE                                                                         \
  ways::Typed<Plain>, ways::Typed<Hooked>, ways::Typed<Linked>, ways::Dispatched<Plain>,       \
      ways::Dispatched<Linked>, ways::Unboxed<Plain>, ways::Boxed<Plain>, ways::Boxed<Linked>, \
      ways::Registered<Linked>
#define EVERY_WAY_THAT_MOVES(name) TEST_CASE_TEMPLATE(name, Way, WAYS_THAT_MOVE)
#define EVERY_WAY(name) \
  TEST_CASE_TEMPLATE(name, Way, WAYS_THAT_MOVE, ways::Bound<Plain>, ways::Bound<Linked>)

EVERY_WAY("a view or a reference is into the caller's own argument") {
  typename Way::session session;
  const double number = 5;
  const std::string text(40, 'x');
  const std::vector<std::string> words = {"a", text};
  const Owner owner = std::make_unique<int>(1);
  CHECK(Way::template call<Numbers>(session, Look{}, Cpu{}, number).data() == &number);
  CHECK(Way::template call<std::string_view>(session, Look{}, Cpu{}, text).data() == text.data());
  CHECK(Way::template call<std::string_view>(session, Look{}, Cpu{}, words).data() ==
        words[1].data());
  CHECK(&Way::template call<const Owner&>(session, Look{}, Cpu{}, owner) == &owner);

  Numbers view;
  Way::template call<void>(session, Look{}, Cpu{}, view, number);
  CHECK(view.data() == &number);

  const AtLeast three{3, {}};
  CHECK(Way::template call<const double&>(session, three, Cpu{}, number) == 5);
}

EVERY_WAY_THAT_MOVES("a temporary is given to the kernel, and an attribute is not copied") {
  typename Way::session session;
  const AtLeast seven{7, {}};
  CHECK(Way::template call<const double&>(session, seven, Cpu{}, 5.0) == 7);
  std::string given = "short";
  const char* const place = given.data();
  CHECK(
      Way::template call<std::string_view>(session, Look{}, Cpu{}, std::move(given), 't').data() ==
      place);
  CHECK(Way::template call<int>(session, Use{}, Cpu{}, Ticket(7)) == 7);
  CHECK(*Way::template call<Owner>(session, Use{}, Cpu{}, std::make_unique<int>(4)) == 8);
}

EVERY_WAY("types that have needs of their own") {
  typename Way::session session;
  CHECK(Way::template call<Aligned>(session, Use{}, Cpu{}, Aligned{3}).number == 3);
  CHECK(Way::template call<Pooled>(session, Use{}, Cpu{}, Pooled{2}).number == 2);
  const Fragile fragile;
  CHECK_THROWS_WITH(Way::template call<Fragile>(session, Use{}, Cpu{}, fragile), "no copy");
}

EVERY_WAY("mut, opt and vec in any position") {
  typename Way::session session;
  std::string text = "|";
  const auto add = [&](const auto& before, const auto& number, const auto& flags) {
    return &Way::template call<std::string&>(session, Mix{}, Cpu{}, before, text, number, flags) ==
           &text;
  };
  const std::array flags = {true, false};
  const int three = 3;
  CHECK(add(std::vector{'a'}, 1, flags));
  CHECK(add(std::string("b"), std::optional(2), std::span<const bool>(flags).first(1)));
  CHECK(add(vec<char>(), &three, vec<bool>()));
  CHECK(add(vec<char>(), std::nullopt, flags));
  CHECK(add(vec<char>(), static_cast<int*>(nullptr), vec<bool>()));
  CHECK(text == "ba|1yn2y3-yn-");
}

EVERY_WAY("rows are ranked input by input") {
  typename Way::session session;
  long x = 0;
  const std::vector<char> letters = {'a'};
  CHECK(Way::template call<int>(session, Rank{}, Cpu{}, x) == 1);
  CHECK(Way::template call<int>(session, Rank{}, Cpu{}, x, 1L) == 2);
  CHECK(Way::template call<int>(session, Rank{}, Cpu{}, x, std::nullopt) == 3);
  CHECK(Way::template call<int>(session, Rank{}, Cpu{}, x, letters) == 4);
  CHECK(Way::template call<int>(session, Rank{}, Cpu{}, &x, letters) == 5);
}

EVERY_WAY("layers and the hook hold for the calls that kernels make") {
  typename Way::session session;
  CHECK(Way::template call<int>(session, Outer{}, Cpu{}, 0) == 106);
  CHECK(Way::template call<int>(session, Outer{}, Fast{}, 0) == 107);
  CHECK(Way::template call<int>(session, Rank{}, Fast{}, 0L) == 1);
  if constexpr (requires { session.ops; })
    CHECK(session.ops == std::vector<std::string_view>{"Outer", "Rank", "Outer", "Rank", "Rank"});
}

TEST_CASE("what would need a copy that the result may point into is refused") {
  Linked session;
  const auto& table = kerntab::jump_table_of<Linked>;
  const std::string word = "word";
  CHECK_ERROR("points into its items", table(session, Look{}, Cpu{}, word, word));
  CHECK_ERROR("pass it with std::move", table(session, Look{}, Cpu{}, word, 't'));
  CHECK_ERROR("pass it with std::move", look(session, Cpu{}, word, 't'));

  std::string text;
  const kerntab::box same = table(session, Mix{}, Cpu{}, vec<char>(), text, 1, true, false, true);
  CHECK(same.get_if<std::string>() == &text);
  CHECK(text == "1yny");
}

}  // namespace awkward
