// Compiles the rows of a user's session. HEADER declares SESSION. With OP it compiles a call of
// each row of the op at that position, or of no op if there is none; without, it lists the ops.

#include <cstdio>
#include <kerntab/core.hpp>
#include <kerntab/table/for_each_row.hpp>

#include HEADER

namespace {

namespace mp = boost::mp11;
using MeasuredSession = SESSION;
using MeasuredKernels = MeasuredSession::kernels;
using MeasuredOps = kerntab::ops_of<MeasuredKernels>;

template <class Op, class Row, class... Attributes, class... Inputs>
auto function_for(mp::mp_list<Attributes...> /*attributes*/, mp::mp_list<Inputs...> /*inputs*/) {
  return +[](MeasuredSession& session, const typename Row::placement& placement,
             const Attributes&... attributes,
             kerntab::detail::best_argument_t<Inputs>&&... inputs) -> decltype(auto) {
    return kerntab::detail::caller_t<MeasuredSession, Op, Row, decltype(inputs)...>{}(
        session, placement, attributes..., static_cast<decltype(inputs)>(inputs)...);
  };
}

template <class Op, class... Rows>
void compile(mp::mp_list<Rows...> /*rows*/) {
  for (const int printed :
       {0, std::printf("%p", function_for<Op, Rows>(kerntab::detail::attributes_t<Op>{},
                                                    typename Rows::inputs{}))...})
    static_cast<void>(printed);
}

}  // namespace

int main() {
  mp::mp_for_each<mp::mp_iota<mp::mp_size<MeasuredOps>>>([]<class Position>(Position) {
    using Op = mp::mp_at<MeasuredOps, Position>;
#ifdef OP
    if constexpr (Position::value == OP) compile<Op>(kerntab::rows_of<MeasuredKernels, Op>{});
#else
    std::printf("%zu %s\n", mp::mp_size<kerntab::rows_of<MeasuredKernels, Op>>::value,
                std::string(kerntab::type_name<Op>).c_str());
#endif
  });
}
