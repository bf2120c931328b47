"""Writes ten ops, each on two operands of several types, once for each way to dispatch them.

Every file has the same tensor class and the same kernels, and its `main` prints a checksum of what they computed.
"""

from collections.abc import Callable

NUMBERS = ["signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long", "unsigned long", "float", "double", "long double"]
FORMULAS = ["x + y", "x - y", "x * y", "x / (y + 1)", "x < y ? x : y", "x < y ? y : x", "x * x + y", "x + y * y", "2 * x - y", "x * y + x"]

# A scalar kernel is the worst case, since nearly all that is compiled is then the dispatch itself.
KERNELS = {
    "loops": "double sum = 0; for (std::size_t i = 0; i != a.size; ++i) {{ const double x = a.data[i], y = b.data[i]; sum += {}; }} return sum;",
    "scalars": "const double x = a.data[0], y = b.data[0]; return {};",
}


def views(count: int) -> list[str]:
    return [f"View<{NUMBERS[n % len(NUMBERS)]}, {n}>" for n in range(count)]


def common(count: int, kernel: str, ops: int) -> list[str]:
    return [
        "struct Tensor { std::size_t dtype; const void* data; std::size_t size; };",
        "template <class T, int> struct View { using element = T; const T* data; std::size_t size; };",
        "template <class V> V view_of(const Tensor& x) { return {static_cast<const typename V::element*>(x.data), x.size}; }",
        "struct Cpu {};",
        *(f"template <class A, class B> double kernel{n}(auto&, Cpu, A a, B b) {{ {KERNELS[kernel].format(FORMULAS[n])} }}" for n in range(ops)),
    ]


def main(count: int, ops: int, operand: str = "Tensor", make: str = "") -> list[str]:
    """The first argument is the number of passes over every pair of types."""
    if not ops:
        return []
    items = [f"{{{n}, &number<typename {view}::element>, 1}}" for n, view in enumerate(views(count))]
    if make:
        items = [f"{make}<{view}>({item})" for view, item in zip(views(count), items)]
    return [
        "template <class T> const T number = 3 + sizeof(T);",
        "int main(int, char** argv) {",
        f"  static const {operand} all[] = {{{', '.join(items)}}};",
        "  Session session;",
        "  double sum = 0;",
        "  for (long pass = std::atol(argv[1]); pass != 0; --pass)",
        f"    for (const auto& a : all) for (const auto& b : all) sum += {' + '.join(f'op{n}(session, a, b)' for n in range(ops))};",
        '  std::printf("%.1f\\n", sum);',
        "}",
    ]


def entry(n: int, operand: str, body: str) -> str:
    return f"ENTRY double op{n}(Session& session, const {operand}& a, const {operand}& b) {{ {body} }}"


# As in a library, a caller knows nothing of an op but its declaration.
START = ["#include <cstdio>", "#include <cstdlib>", "#if __clang__", "#define ENTRY [[gnu::noinline]]", "#else", "#define ENTRY [[gnu::noipa]]", "#endif"]


def switches(count: int, kernel: str, ops: int) -> list[str]:
    def switch(operand: str, case: Callable[[str], str]) -> str:
        return f"switch ({operand}.dtype) {{ {' '.join(f'case {n}: {case(view)}' for n, view in enumerate(views(count)))} default: std::abort(); }}"

    def nested(n: int) -> str:
        return switch("a", lambda a: switch("b", lambda b: f"return kernel{n}(session, Cpu{{}}, view_of<{a}>(a), view_of<{b}>(b));"))

    return [*START, *common(count, kernel, ops), "struct Session {};", *(entry(n, "Tensor", nested(n)) for n in range(ops)), *main(count, ops)]


def visit(count: int, kernel: str, ops: int) -> list[str]:
    lines = [*START, "#include <variant>", *common(count, kernel, ops), "struct Session {};", f"using Any = std::variant<{', '.join(views(count))}>;"]
    lines += [entry(n, "Any", f"return std::visit([&](auto x, auto y) {{ return kernel{n}(session, Cpu{{}}, x, y); }}, a, b);") for n in range(ops)]
    return lines + main(count, ops, "Any", "view_of")


def kerntab(count: int, kernel: str, ops: int) -> list[str]:
    lines = [*START, "#include <kerntab/dispatch.hpp>", *common(count, kernel, ops), f"using Views = kerntab::types<{', '.join(views(count))}>;"]
    lines += [
        "template <> struct kerntab::alternatives<Tensor> {",
        "  using list = Views;",
        "  static std::size_t index(const Tensor& x) { return x.dtype; }",
        "  template <class V> static V get(const Tensor& x) { return view_of<V>(x); }",
        "};",
    ]
    for n in range(ops):
        lines += [f"KERNTAB_OP(Op{n}, call{n});", f"KERNTAB_FAMILY(Rows{n}, Op{n}, ((A, Views), (B, Views)), (Cpu, (A, B) -> double, runtime, kernel{n}<A, B>));"]
    lines += [f"struct Kernels : kerntab::registry<{', '.join(f'Rows{n}' for n in range(ops))}> {{}};", "using Session = kerntab::eager_session<Kernels>;"]
    return lines + [entry(n, "Tensor", f"return kerntab::dispatch(call{n}, session, Cpu{{}}, a, b);") for n in range(ops)] + main(count, ops)


MECHANISMS = {"kerntab": kerntab, "nested switches": switches, "std::visit": visit}
