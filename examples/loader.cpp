// Calls a kernel whose op, dtype and attributes are known only as text and numbers, without
// exceptions or RTTI.

#include <cstdio>
#include <kerntab/dynamic.hpp>
#include <string>

struct Cpu {};
KERNTAB_OP(Scale, scale, (int, factor) = 1);

template <class To>
To scale_to(auto& /*session*/, Cpu, int factor, int x) {
  return static_cast<To>(factor * x) / 2;
}

using Numbers = kerntab::types<int, double>;
// clang-format off
KERNTAB_FAMILY(Rows, Scale, ((To, Numbers)), (Cpu, (int) -> To, runtime, scale_to<To>));
// clang-format on
using Session = kerntab::eager_session<Rows>;

kerntab::dispatch_result call(Session& session, std::string_view op_name, int output_dtype,
                              const kerntab::named_attributes& attributes, kerntab::box_ref x) {
  const auto& table = kerntab::jump_table_of<Session>;
  const auto op = table.op_named(op_name);
  const auto output = kerntab::type_for<Numbers>(output_dtype);
  const auto kernel =
      op && output ? table.find(*op, {kerntab::type_of<Cpu>, {x.type()}, output}) : std::nullopt;
  if (!kernel) return {{}, kerntab::dispatch_fault::not_found, "no kernel takes this input"};

  kerntab::dispatch_result made = kernel->try_make_op(attributes);
  if (!made) return made;
  return kernel->try_call(session, made.value, Cpu{}, {&x, 1});
}

int main() {
  Session session;
  std::printf("%g\n", call(session, "Scale", 1, {{"factor", 3.0}}, 5).value.get<double>());
  std::puts(call(session, "Scale", 0, {{"factr", 3}}, 5).message.c_str());
  std::puts(call(session, "Scale", 2, {}, 5).message.c_str());
}
