"""Seeded random tables, called in every way under ASan, beside a model of which row wins."""

import itertools
import random
import unittest

from support.harness import COMPILE, Case

INPUTS = ["A", "B", "mut<A>", "mut<B>", "opt<A>", "opt<B>", "vec<A>", "vec<B>"]
# The variables that a call may pass, each with its name for `explain`.
ARGUMENTS = {"a": "A", "b": "B", "none": "None", "maybe_a": "opt<A>", "to_b": "opt<B>", "many_a": "A..."}
MISS, AMBIGUOUS = -1, -2

START = """#include <cstdio>
#include <kerntab/dispatch.hpp>
#include <kerntab/dynamic.hpp>
#include <kerntab/shard.hpp>
using namespace kerntab;
struct Cpu {};
struct A { std::string text = std::string(40, 'a'); };
struct alignas(64) B { int number = 0; };
template <int N> int numbered(auto&, Cpu, const auto&...) { return N; }
"""
WAYS = """
using Eager = eager_session<Kernels>;
struct Linked : linked_session<Kernels> { decltype(auto) around_call(auto&& call) { return call(); } };
template struct kerntab::compile_rows<Linked>;
A a; B b; std::nullopt_t none = std::nullopt; std::optional<A> maybe_a; B* to_b = &b; std::vector<A> many_a(2);
Eager eager; Linked linked_one; open_registry installed;
template <class Op, class... X> void typed(X&... x) {
  if constexpr (has_kernel<Eager, Op, Cpu, X...>) {
    std::printf("%d %d %d ", op<Op>{}(eager, Cpu{}, x...), op<Op>{}(linked_one, Cpu{}, x...), dispatch(op<Op>{}, eager, std::variant<Cpu, int>(), x...));
  } else {
    std::printf("no no no ");
  }
}
void boxed(box op, std::vector<box_ref> x) {
  const auto show = [](auto call) {
    try { std::printf("%d ", call().template get<int>()); }
    catch (const dispatch_error& failure) { std::printf("%d ", failure.fault() == dispatch_fault::ambiguous ? -2 : -1); }
  };
  call_types types{type_of<Cpu>};
  for (box_ref one : x) types.inputs.push_back(one.type());
  show([&] { return jump_table_of<Linked>(linked_one, op, Cpu{}, x); });
  show([&] { return installed.resolve(op.type(), types)(linked_one, op, Cpu{}, x); });
  std::puts("");
}
int main() {
  installed.install<Kernels, Linked>().keep();
"""


def cost(wanted, given):
    """Of one argument for one input, or None."""
    operand = wanted[-2] if "<" in wanted else wanted
    if wanted == given:
        return int("<" in wanted)
    fits = {"mut": [operand], "opt": [operand, "None"], "vec": [operand + "..."]}.get(wanted[:3], [])
    return 1 if given in fits else None


def costs(row, call, spreads):
    """A cost for each position, and one past the end, or None if the row does not take the call."""
    whole = [cost(*pair) for pair in zip(row, call)]
    if len(row) == len(call) and None not in whole:
        return [*whole, 0]
    fixed = len(row) - 1
    if spreads and row[-1].startswith("vec") and len(call) >= fixed and None not in whole[:fixed] and set(call[fixed:]) <= {row[-1][-2]}:
        return whole[:fixed] + [2] * (len(call) - fixed + 1)
    return None


def winner(rows, call, spreads):
    taking = {number: found for number, row in enumerate(rows) if (found := costs(row, call, spreads)) is not None}
    for number, own in taking.items():
        if all(own != other and all(x <= y for x, y in zip(own, other)) for rival, other in taking.items() if rival != number):
            return number
    return AMBIGUOUS if taking else MISS


def declare(op, rows, draw):
    """Some rows are in an overlay that covers a wrong copy of them."""

    def table(name, numbers, offset=0):
        return f"KERNTAB_KERNELS({name}, {op}, {', '.join(f'(Cpu, ({inputs(rows[n])}) -> int, runtime, numbered<{n + offset}>)' for n in numbers)});"

    def inputs(row):
        return ", ".join(row)

    top = draw.sample(range(len(rows)), 3)
    rest = [n for n in range(len(rows)) if n not in top]
    return f"""KERNTAB_OP({op}, call_{op}); {table(op + "Top", top)} {table(op + "Rest", rest)} {table(op + "Old", top[:2], 100)}
        using {op}Rows = overlay<{op}Top, registry<{op}Rest, {op}Old>>;"""


class RandomTables(Case):
    def test_every_way_finds_the_row_that_the_model_does(self):
        draw = random.Random(33)
        shapes = [shape for arity in (1, 2, 2, 2, 3) for shape in itertools.product(INPUTS, repeat=arity)]
        ops = {f"Op{n}": list(dict.fromkeys(draw.sample([one for one in shapes if len(one) < 3 or one[0] in INPUTS[::2]], 40))) for n in range(3)}
        every_call = [call for count in range(4) for call in itertools.product(ARGUMENTS, repeat=count)]
        source, expected = [], []
        for op, rows in ops.items():
            typed = set(draw.sample([call for call in every_call if winner(rows, [ARGUMENTS[one] for one in call], False) != MISS], 25))
            for call in every_call:
                names = [ARGUMENTS[one] for one in call]
                source.append(f"typed<{op}>({', '.join(call)});" * (call in typed) + f"boxed({op}{{}}, {{{', '.join(call)}}});")
                plain, spread = winner(rows, names, False), winner(rows, names, True)
                expected.append(f"{plain if plain >= 0 else 'no'} " * 3 * (call in typed) + f"{spread} " * 2)
                if call in typed:
                    self.check_explain(op, rows, names, spread)
        tables = [declare(op, rows, draw) for op, rows in ops.items()]
        kernels = f"struct Kernels : registry<{', '.join(op + 'Rows' for op in ops)}> {{}};"
        self.write("main.cpp", "\n".join([START, *tables, kernels, WAYS, *source, "}"]))
        self.command(*COMPILE, "-fsanitize=address", "main.cpp")
        for call, printed, right in zip(source, self.command("./a.out").stdout.splitlines(), expected, strict=True):
            self.assertEqual(printed, right, call)
        for outcome in f"{MISS} ", f"{AMBIGUOUS} ", "no ":
            self.assertIn(outcome, "".join(expected))

    def check_explain(self, op, rows, call, right):
        spelled = [",".join(one[-2] + "..." if one.startswith("vec") else one for one in row) for row in rows]
        self.write("t", "op;placement;inputs;output;kind;kernel\n" + "".join(f"{op};Cpu;{row};R;runtime;k{n}\n" for n, row in enumerate(spelled)))
        said = self.kerntab("explain", op, "Cpu", *call, "--table", "t")
        self.assertIn(f" k{right}\n" if right >= 0 else " rows ", said)
        self.assertEqual(said.count("kernel ") == 1, right >= 0, said)


unittest.main()
