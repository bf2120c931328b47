// Plans some expressions on columns of mixed types with nulls, and prints the rows that it chose
// and then the results. Given a file, it adds the rows that ran to that log.

#include <optional>

#include "plan.hpp"

using namespace engine;

namespace {

template <class V>
Column column_of(std::initializer_list<std::optional<typename V::item>> items, int digits = 0) {
  Array<V> out(items.size(), digits);
  for (std::size_t i = 0; const auto& item : items) {
    if (!item) out.set_null(i);
    out.items()[i++] = item.value_or(typename V::item{});
  }
  return out;
}

KERNTAB_OP(Print, print);

template <class V>
void print_items(auto&, Cpu, V x) {
  std::cout << kerntab::type_name<V> << ':';
  for (std::size_t i = 0; i != x.column->size; ++i) {
    if (x.column->is_null(i))
      std::cout << " null";
    else if constexpr (V::id == Id::string)
      std::cout << ' ' << x[i];
    else
      std::cout << ' ' << static_cast<double>(x[i]) / std::pow(10, x.column->type.digits);
  }
  std::cout << "\n\n";
}

KERNTAB_FAMILY(PrintRows, Print, ((V, All)), (Cpu, (V)->void, runtime, print_items<V>));

}  // namespace

int main(int count, char** arguments) try {
  // [log]
  Session session;
  std::optional<kerntab::row_log> log;
  if (count > 1) session.log = &log.emplace(arguments[1]);
  // [log]

  const std::vector<Column> batch{
      column_of<Int32>({1, std::nullopt, 3}), column_of<Int8>({10, 20, 30}),
      column_of<Float64>({11.5, 0, 32.5}),    column_of<Decimal>({150, 25, std::nullopt}, 2),
      column_of<String>({"x", "y", "z"}),     column_of<Int64>({2, 0})};
  const auto at = [&](std::size_t position) { return field(position, batch[position].type); };
  const auto show = [&](std::string_view text, auto plan) {
    std::cout << text << '\n';
    kerntab::dispatch(print, kerntab::eager_session<PrintRows>{}, Cpu{},
                      plan().run(session, batch));
  };
  const Expression a = at(0), b = at(1), c = at(2), price = at(3), word = at(4), where = at(5);

  show("cast(a + b < c as int32)",
       [&] { return cast_to({Id::int32}, call("Less", {call("Add", {a, b}), c})); });
  show("sum(coalesce(price, a, b))",
       [&] { return call("Sum", {call("Coalesce", {price, a, b})}); });
  show("if_else(b < c, a, c)[1:]", [&] {
    return call("Slice", {call("IfElse", {call("Less", {b, c}), a, c})},
                {{"from", 1}, {"count", 2}});
  });
  show("take(word, where)", [&] { return call("Take", {word, where}); });
  std::cout << Functions::why_not("Add", Cpu{}, {Id::string, Id::int32}, {.cast_cost = cast_cost})
            << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
