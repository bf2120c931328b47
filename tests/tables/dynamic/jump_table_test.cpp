#include "dynamic/toys.hpp"

namespace toys {
namespace {

constinit const jump_table<Session> kernels = jump_table_of<Session>;

const int early = [] {
  Session session;
  return kernels(session, Scale{3}, Cpu{}, 4).get<int>();
}();

TEST_CASE("a jump table works from a global's constructor") { CHECK(early == 12); }

TEST_CASE("boxed operands choose the row") {
  Session session;
  const box op = Scale{3};
  const box placement = Gpu{100};
  const box x = 2;
  CHECK(kernels(session, op, placement, x).get<int>() == 106);
  CHECK(kernels.as<int>(session, op, placement, x) == 106);
  CHECK(kernels(session, op, Cpu{}, 0.5).get<double>() == 1.5);
  CHECK(kernels(session, op, Cpu{}, std::vector<box_ref>{x}).get<int>() == 6);
}

TEST_CASE("types can be found by name") {
  Session session;
  const call_types named{kernels.type_named("Gpu").value_or(type_id()),
                         {kernels.type_named("int").value_or(type_id())}};
  const boxed_kernel kernel = kernels.resolve(kernels.op_named("Scale").value_or(type_id()), named);
  CHECK(kernel(session, Scale{2}, Gpu{1}, 5).get<int>() == 11);
  const int factor = 3;
  CHECK(kernel.make_op(std::vector<box_ref>{factor}).get<Scale>().factor == 3);
  CHECK_FAULT(wrong_operand, "has 1 attribute, but 0", kernel.make_op());
  CHECK(kernel.info().kind == kind::transparent);
  CHECK(kernels.type_named("Owned") == type_of<Owned>);
  CHECK_FALSE(kernels.type_named("Tpu"));
}

TEST_CASE("variadic inputs come one by one, or as a vec") {
  Session session;
  const int items[] = {1, 2};
  CHECK(kernels(session, Scale{2}, Cpu{}, 't', 1, 2, 3).get<int>() == 12);
  std::vector<box_ref> inputs;
  const char tag = 't';
  const int numbers[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  inputs.emplace_back(tag);
  for (const int& last : numbers) {  // A few items take another path than many do.
    inputs.emplace_back(last);
    CHECK(kernels(session, Scale{2}, Cpu{}, inputs).get<int>() == last * (last + 1));
  }
  CHECK(kernels.as<int>(session, Scale{2}, Cpu{}, 't') == 0);
  CHECK(kernels(session, Scale{2}, Cpu{}, 't', vec<int>(items)).get<int>() == 6);
  CHECK_FAULT(not_found, "(char, int, double)", kernels(session, Scale{2}, Cpu{}, 't', 1, 2.0));
}

TEST_CASE("rows that differ only in output") {
  Session session;
  CHECK_FAULT(ambiguous, "name an output for Zero on Cpu", kernels(session, Zero{}, Cpu{}));
  CHECK_FALSE(kernels.find(type_of<Zero>, types<Cpu>()));
  CHECK(kernels
            .resolve(type_of<Zero>, {.placement = type_of<Cpu>, .output = type_of<double>})(
                session, Zero{}, Cpu{})
            .get<double>() == 0);
  CHECK(kernels.as<int>(session, Zero{}, Cpu{}) == 1);
  CHECK_FAULT(not_found, "-> char", kernels.as<char>(session, Zero{}, Cpu{}));
}

TEST_CASE("a move-only input must be moved in") {
  Session session;
  box x = std::make_unique<int>(4);
  CHECK_FAULT(wrong_operand, "std::move", kernels(session, Scale{2}, Cpu{}, x));
  CHECK(*kernels(session, Scale{2}, Cpu{}, std::move(x)).get<Owned>() == 8);
}

TEST_CASE("a miss lists the nearest rows, and find does not throw") {
  Session session;
  CHECK_FAULT(not_found,
              "no kernel for Scale on Gpu with (double); the nearest rows are:\n"
              "  Scale on Cpu: (double) -> double\n  Scale on Gpu: (int) -> int\n",
              kernels(session, Scale{1}, Gpu{}, 1.0));
  CHECK_FALSE(kernels.find(type_of<Scale>, types<Gpu, double>()));
  CHECK(kernels.find(type_of<Scale>, types<Gpu, int>()));
}

TEST_CASE("a resolved kernel refuses every wrong operand") {
  Session session;
  const boxed_kernel kernel = kernels.resolve(type_of<Scale>, types<Cpu, int>());
  CHECK_FAULT(wrong_operand, "was called as Scale on Cpu with ()",
              kernel(session, Scale{1}, Cpu{}));
  CHECK_FAULT(wrong_operand, "with (int, int)", kernel(session, Scale{1}, Cpu{}, 1, 2));
  CHECK_FAULT(wrong_operand, "with (double)", kernel(session, Scale{1}, Cpu{}, 1.0));
  CHECK_FAULT(wrong_operand, "with (void)", kernel(session, Scale{1}, Cpu{}, box()));
  CHECK_FAULT(wrong_operand, "as Scale on Gpu", kernel(session, Scale{1}, Gpu{}, 1));
  CHECK_FAULT(wrong_operand, "as Zero on", kernel(session, Zero{}, Cpu{}, 1));
  CHECK_FAULT(wrong_operand, "takes a session and an op", kernel(Cpu{}, 1));
}

TEST_CASE("a subset holds only its rows, whose kernels still reach the others") {
  Session session;
  constexpr auto subset = jump_table_of<Session, only<Kernels, Scale, Gpu>>;
  static_assert(subset.size() == 1 && jump_table_of<Session, only<Kernels, Zero>>.size() == 2);
  CHECK(subset(session, Scale{2}, Gpu{1}, 5).get<int>() == 11);
  CHECK(subset[0].info().file.ends_with("toys.hpp"));
  CHECK_FALSE(subset.find(type_of<Scale>, types<Cpu, int>()));
}

}  // namespace
}  // namespace toys

TEST_CASE("joined tables find the rows of every part, and refuse one that two parts have") {
  using namespace toys;
  constexpr auto& scales = jump_table_of<Session, ScaleRows>;
  constexpr auto& real_zero = jump_table_of<Session, only<Kernels, Zero, Cpu, double()>>;
  constexpr auto& whole_zero = jump_table_of<Session, only<Kernels, Zero, Cpu, int()>>;
  const joined_jump_table<Session> all = {scales, real_zero, jump_table_of<Session, registry<>>,
                                          whole_zero};
  Session session;
  CHECK(all.size() == 7);
  CHECK(all(session, Scale{3}, Gpu{100}, 2).get<int>() == 106);
  CHECK(real_zero(session, Zero{}, Cpu{}).type() == type_of<double>);
  CHECK_FAULT(ambiguous, "name an output", all(session, Zero{}, Cpu{}));
  CHECK_FAULT(duplicate, "have Zero on Cpu: () -> int",
              joined_jump_table<Session>{whole_zero, scales, whole_zero});
}
