"""Writes some ops on operands of several types, once for each way to dispatch them.

Every file has the same tensor class and the same kernels, and its `main` prints a checksum of what they computed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

NUMBERS = ["signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long", "unsigned long", "float", "double", "long double"]
STORAGE = ["unsigned char", "unsigned short", "unsigned", "unsigned long", "long double"]
STORED_AS = [0, 0, 1, 1, 2, 2, 3, 3, 2, 3, 4]
FORMULAS = ["x + y", "x - y", "x * y", "x / (y + 1)", "x < y ? x : y", "x < y ? y : x", "x * x + y", "x + y * y", "2 * x - y", "x * y + x"]

# A scalar kernel is the worst case, since nearly all that is compiled is then the dispatch itself.
KERNELS = {
    "loops": "double sum = 0; for (std::size_t i = 0; i != a.size; ++i) {{ const double x = a.data[i], y = {others}; sum += {formula}; }} return sum;",
    "scalars": "const std::size_t i = 0; const double x = a.data[i], y = {others}; return {formula};",
}


@dataclass(frozen=True)
class Form:
    """What the ops of a file have in common."""

    operands: str = "ab"
    one_dtype: bool = False  # Whether all the operands have the same one.
    widths: int = 0  # How many values a last operand has, which is a number that the kernel takes as a constant.
    stored_alike: bool = False
    own_lists: bool = False  # Whether each op lists its types in another order.
    hook: bool = False
    overlay: bool = False

    def variables(self) -> str:
        return self.operands[0].upper() if self.one_dtype else self.operands.upper()

    def type_of(self, operand: str) -> str:
        return self.variables() if self.one_dtype else operand.upper()

    def rows(self, count: int) -> int:
        return count ** len(self.variables()) * max(1, self.widths)


PAIR = Form()


def views(count: int, form: Form = PAIR) -> list[str]:
    if form.stored_alike:
        return [f"View<{STORAGE[STORED_AS[n % len(STORED_AS)]]}, 0>" for n in range(count)]
    return [f"View<{NUMBERS[n % len(NUMBERS)]}, {n}>" for n in range(count)]


def common(count: int, kernel: str, ops: int, form: Form = PAIR) -> list[str]:
    head = ", ".join(f"class {name}" for name in form.variables() + "W" * bool(form.widths))
    parameters = ", ".join([f"{form.type_of(x)} {x}" for x in form.operands] + ["W"] * bool(form.widths))
    others = " + ".join([f"{x}.data[i]" for x in form.operands[1:]] + ["W::value"] * bool(form.widths))
    return [
        "struct Tensor { std::size_t dtype; const void* data; std::size_t size; };",
        "template <class T, int> struct View { using element = T; const T* data; std::size_t size; };",
        "template <class V> V view_of(const Tensor& x) { return {static_cast<const typename V::element*>(x.data), x.size}; }",
        "struct Cpu {};",
        *(f"template <{head}> double kernel{n}(auto&, Cpu, {parameters}) {{ {KERNELS[kernel].format(formula=FORMULAS[n], others=others)} }}" for n in range(ops)),
    ]


def main(count: int, ops: int, operand: str = "Tensor", make: str = "", form: Form = PAIR) -> list[str]:
    """The first argument is the number of passes over every row."""
    if not ops:
        return []
    items = [f"{{{n}, &number<typename {view}::element>, 1}}" for n, view in enumerate(views(count, form))]
    if make:
        items = [f"{make}<{view}>({item})" for view, item in zip(views(count, form), items)]
    loops = [f"for (const auto& {name.lower()} : all)" for name in form.variables()] + [f"for (int w = 1; w <= {form.widths}; ++w)"] * bool(form.widths)
    arguments = ", ".join([form.type_of(x).lower() for x in form.operands] + ["w"] * bool(form.widths))
    return [
        "template <class T> const T number = 3 + sizeof(T);",
        "int main(int, char** argv) {",
        f"  static const {operand} all[] = {{{', '.join(items)}}};",
        "  Session session;",
        "  double sum = 0;",
        "  for (long pass = std::atol(argv[1]); pass != 0; --pass)",
        f"    {' '.join(loops)} sum += {' + '.join(f'op{n}(session, {arguments})' for n in range(ops))};",
        '  std::printf("%.1f\\n", sum);',
        "}",
    ]


def entry(n: int, operand: str, body: str, form: Form = PAIR) -> str:
    parameters = ", ".join([f"const {operand}& {x}" for x in form.operands] + ["int w"] * bool(form.widths))
    return f"ENTRY double op{n}(Session& session, {parameters}) {{ {body} }}"


# As in a library, a caller knows nothing of an op but its declaration.
START = ["#include <cstdio>", "#include <cstdlib>", "#include <type_traits>", "#if __clang__", "#define ENTRY [[gnu::noinline]]", "#else", "#define ENTRY [[gnu::noipa]]", "#endif"]


def _choices(count: int, form: Form) -> list[tuple[str, str, dict[int, str]]]:
    """For each variable: its name, the run-time value that picks its type, and those types."""
    dtypes = [(name, f"{name.lower()}.dtype", dict(enumerate(views(count, form)))) for name in form.variables()]
    return dtypes + [("W", "w", {w: f"std::integral_constant<int, {w}>" for w in range(1, form.widths + 1)})] * bool(form.widths)


def _call(n: int, form: Form, types: dict[str, str]) -> str:
    arguments = [f"view_of<{types[form.type_of(x)]}>({x})" for x in form.operands] + [f"{types.get('W')}{{}}"] * bool(form.widths)
    return f"return kernel{n}(session, Cpu{{}}, {', '.join(arguments)});"


def _by_hand(count: int, kernel: str, ops: int, form: Form, macros: Sequence[str], body: Callable[[int], str]) -> list[str]:
    same = "".join(f"if ({x}.dtype != a.dtype) std::abort(); " for x in form.operands[1:] if form.one_dtype)
    entries = (entry(n, "Tensor", same + body(n), form) for n in range(ops))
    return [*START, *common(count, kernel, ops, form), "struct Session {};", *macros, *entries, *main(count, ops, form=form)]


def switches(count: int, kernel: str, ops: int, form: Form = PAIR) -> list[str]:
    choices = _choices(count, form)

    def nested(n: int, chosen: dict[str, str]) -> str:
        if len(chosen) == len(choices):
            return _call(n, form, chosen)
        name, value, types = choices[len(chosen)]
        return f"switch ({value}) {{ {' '.join(f'case {key}: {nested(n, chosen | {name: one})}' for key, one in types.items())} default: std::abort(); }}"

    return _by_hand(count, kernel, ops, form, [], lambda n: nested(n, {}))


def macros(count: int, kernel: str, ops: int, form: Form = PAIR) -> list[str]:
    """Nested switches in the form of PyTorch's AT_DISPATCH, whose body is a lambda. A miss has no message."""
    choices = _choices(count, form)

    def define(name: str, types: dict[int, str]) -> str:
        cases = " ".join(f"case {key}: {{ using {name} = {one}; return __VA_ARGS__(); }}" for key, one in types.items())
        return f"#define DISPATCH_{name}(value, ...) [&] {{ switch (value) {{ {cases} default: std::abort(); }} }}()"

    def nested(n: int) -> str:
        body = _call(n, form, {name: name for name, _, _ in choices})
        for name, value, _ in reversed(choices):
            body = f"return DISPATCH_{name}({value}, [&] {{ {body} }});"
        return body

    return _by_hand(count, kernel, ops, form, [define(name, types) for name, _, types in choices], nested)


def overloads(count: int, kernel: str, ops: int) -> list[str]:
    """A function for each row, which nothing chooses at run time: the cost of the kernels alone."""
    rows = product(range(ops), views(count), views(count))
    functions = (f"double op{n}(Session& session, {a} a, {b} b) {{ return kernel{n}(session, Cpu{{}}, a, b); }}" for n, a, b in rows)
    return [*START, *common(count, kernel, ops), "struct Session {};", *functions]


def visit(count: int, kernel: str, ops: int) -> list[str]:
    lines = [*START, "#include <variant>", *common(count, kernel, ops), "struct Session {};", f"using Any = std::variant<{', '.join(views(count))}>;"]
    lines += [entry(n, "Any", f"return std::visit([&](auto x, auto y) {{ return kernel{n}(session, Cpu{{}}, x, y); }}, a, b);") for n in range(ops)]
    return lines + main(count, ops, "Any", "view_of")


def kerntab(count: int, kernel: str, ops: int, form: Form = PAIR) -> list[str]:
    all_views = views(count, form)
    lines = [*START, "#include <kerntab/dispatch.hpp>", *common(count, kernel, ops, form), f"using Views = kerntab::types<{', '.join(all_views)}>;"]
    lines += [
        "template <> struct kerntab::alternatives<Tensor> {",
        "  using list = Views;",
        "  static std::size_t index(const Tensor& x) { return x.dtype; }",
        "  template <class V> static V get(const Tensor& x) { return view_of<V>(x); }",
        "};",
    ]
    lines += [f"using Widths = kerntab::values<{', '.join(str(w + 1) for w in range(form.widths))}>;"] * bool(form.widths)
    names = form.variables() + "W" * bool(form.widths)
    inputs = ", ".join([form.type_of(x) for x in form.operands] + ["W"] * bool(form.widths))
    for n in range(ops):
        first = f"boost::mp11::mp_rotate_left_c<Views, {n}>" if form.own_lists else "Views"
        variables = ", ".join(f"({name}, {'Widths' if name == 'W' else first if name == 'A' else 'Views'})" for name in names)
        lines += [f"KERNTAB_OP(Op{n}, call{n});", f"KERNTAB_FAMILY(Rows{n}, Op{n}, ({variables}), (Cpu, ({inputs}) -> double, runtime, kernel{n}<{', '.join(names)}>));"]
        lines += [f"KERNTAB_KERNELS(Top{n}, Op{n}, (Cpu, ({all_views[0]}, {all_views[0]}) -> double, runtime, kernel{n}));"] * form.overlay
    kernels, top = (f"kerntab::registry<{', '.join(f'{table}{n}' for n in range(ops))}>" for table in ("Rows", "Top"))
    lines += [f"struct Kernels : {f'kerntab::overlay<{top}, {kernels}>' if form.overlay else kernels} {{}};"]
    hook = "template <class Call> decltype(auto) around_call(Call&& call) { return call(); }"
    lines += [f"struct Session : kerntab::eager_session<Kernels> {{ {hook} }};" if form.hook else "using Session = kerntab::eager_session<Kernels>;"]
    arguments = ", ".join([*form.operands] + ["kerntab::among<Widths>(w)"] * bool(form.widths))
    lines += [entry(n, "Tensor", f"return kerntab::dispatch(call{n}, session, Cpu{{}}, {arguments});", form) for n in range(ops)]
    return lines + main(count, ops, form=form)
