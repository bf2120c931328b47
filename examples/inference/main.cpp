// A small inference runtime. It loads a network from a file, and runs it on the best level of
// processor. Read tensor.hpp and kernels.hpp first.

#include <chrono>

#include "network_file.hpp"

namespace inference {

Tensor run(Session& session, Step step, const Network& network) {
  place = step.place;
  std::vector<Tensor> x;
  x.reserve(step.inputs.size());
  for (const std::string& name : step.inputs) x.push_back(network.values.at(name));
  const auto attribute = [&](const std::string& name, const char* otherwise) {
    const auto given = step.attributes.extract(name);
    return given ? given.mapped() : otherwise;
  };
  const auto is = [&](const char* op, std::size_t count) {
    return step.op == op && x.size() == count;
  };
  const auto call = [&](auto op, const auto&... arguments) {
    for (const auto& [name, value] : step.attributes)
      require(false, step.op + " has no attribute '" + name + "'");
    return kerntab::dispatch(op, session, kerntab::cpu::best(), arguments...);
  };

  if (is("Cast", 1))
    return call(cast, x[0], kerntab::among<Dtypes>(dtype_named(attribute("as", ""))));
  if (is("Add", 2)) return call(add, x[0], x[1]);
  if (is("Mul", 2)) return call(mul, x[0], x[1]);
  if (is("Linear", 2) || is("Linear", 3))
    return call(linear, x[0], x[1], x.size() == 3 ? &x[2] : nullptr);
  if (is("Relu", 1)) return call(relu, number_in<double>(attribute("slope", "0")), x[0]);
  require(is("Softmax", 1), "no op " + step.op + " takes " + std::to_string(x.size()) + " inputs");
  return call(softmax, number_in<double>(attribute("temperature", "1")), x[0]);
}

}  // namespace inference

int main(int argc, char** argv) try {
  using namespace inference;
  place = "usage";
  require(argc == 2, "inference FILE");
  Network network = read_network(argv[1]);

  Session session;
  const auto start = std::chrono::steady_clock::now();
  for (const Step& step : network.steps) network.values[step.name] = run(session, step, network);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  kerntab::dispatch(print, session, baseline{}, network.values[network.steps.back().name]);
  std::fprintf(stderr, "ran in %.3f ms\n", time.count());
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s: %s\n", inference::place.c_str(), failure.what());
  return 1;
}
