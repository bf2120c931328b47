#include <kerntab/kerntab.hpp>
#include <kerntab/session/symbolic.hpp>

#include "support/check.hpp"
#include "support/values.hpp"

namespace test {
namespace {

TEST_CASE("a replicated Slice records six host Slices, each where its share is") {
  symbolic_session<builtin> session;
  const auto floats = input.as<HostFloat64Tensor>(session, dave(), "x");
  const auto secret =
      share(session, parties(),
            fixedpoint_encode.as<HostFixed128Tensor>(session, dave(), 24, 40, floats));
  const std::size_t before = session.recorded().size();
  const SliceInfo ranges = SliceInfo::numpy("1:4, ::-2");

  SUBCASE("on the replicated type") { slice(session, parties(), ranges, secret); }
  SUBCASE("through the logical types") {
    const symbolic<Fixed128Tensor> logical{secret};
    slice(session, parties(), ranges, symbolic<Tensor>{logical});
  }

  const auto steps = session.recorded().subspan(before);
  REQUIRE(steps.size() == 6);
  for (std::size_t i = 0; i != steps.size(); ++i) {
    CHECK(to_string(*steps[i].row) ==
          "Slice on HostPlacement: (HostRing128Tensor) -> HostRing128Tensor");
    CHECK(std::any_cast<Slice>(steps[i].attributes).slice == ranges);
    CHECK(std::any_cast<HostPlacement>(steps[i].placement) == parties().host(i / 2));
    CHECK(std::any_cast<HostPlacement>(session.recorded()[steps[i].inputs.at(0).id].placement) ==
          parties().host(i / 2));
  }
}

TEST_CASE("sharing sends the input to nobody, and each key to one other party") {
  symbolic_session<builtin> session;
  share(session, parties(), input.as<HostRing64Tensor>(session, bob(), "x"));
  std::vector<std::string> sent;
  for (const recorded_op& step : session.recorded()) {
    const auto host = std::any_cast<HostPlacement>(step.placement);
    for (const handle from : step.inputs) {
      const recorded_op& source = session.recorded()[from.id];
      if (std::any_cast<HostPlacement>(source.placement) == host || source.row->op == "Shape")
        continue;
      sent.push_back(std::string(source.row->op) + " to " + std::string(host.owner().name()));
    }
  }
  CHECK(sent == std::vector<std::string>{"PrfKeyGen to alice", "Sub to carole"});
}

}  // namespace
}  // namespace test
