// One function, run eagerly and traced into a program that is then run.

#include <iostream>
#include <kerntab/program.hpp>

using namespace kerntab;

namespace {

// [trace]
void negate_for_bob(auto& session) {
  const HostPlacement alice("alice"), bob("bob");
  const auto x = input.as<HostRing64Tensor>(session, alice, "x");
  output(session, bob, "y", neg(session, bob, x));
}

program record() {
  tracing_session<linked<builtin>> tracer;
  negate_for_bob(tracer);
  program networked = add_networking(tracer.traced());
  std::cout << to_string(networked);
  return networked;
}
// [trace]

void both_ways() {
  const program networked = record();
  program_session<linked<builtin>> session;
  session.inputs["x"] = HostRing64Tensor(HostPlacement("alice"), {-1, -2});
  negate_for_bob(session);

  run_program(networked, session);
  for (const program_result& result : session.results) {
    std::cout << result.value.get<HostRing64Tensor>() << '\n';  // [1 2] both times
  }
}

}  // namespace

int main() try { both_ways(); } catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
