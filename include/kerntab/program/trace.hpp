#pragma once

#include <cstddef>
#include <kerntab/program/detail/vocabulary.hpp>
#include <kerntab/program/program.hpp>
#include <kerntab/session/symbolic.hpp>
#include <utility>
#include <vector>

namespace kerntab {

/// A symbolic session that records a `program`, already lowered.
template <kernel_set Kernels>
class tracing_session : public symbolic_session<Kernels>, public detail::row_log {
 public:
  using symbolic_session<Kernels>::symbolic_session;

  /// The ops so far, named `op_0`, `op_1` and so on. A `handle` is a position in it.
  [[nodiscard]] const program& traced() const& { return traced_; }
  [[nodiscard]] program traced() && { return std::move(traced_); }

  /// Whom a secret has been revealed to, once for each time.
  [[nodiscard]] const std::vector<HostPlacement>& reveals() const { return reveals_; }

  void recorded() const = delete;

  // What kernels and the lowering pass call.

  void note_reveal(const HostPlacement& receiver) { reveals_.push_back(receiver); }

  template <class Op, class Row>
  handle record(Op op, const typename Row::placement& placement,
                const std::vector<handle>& inputs) {
    using row_inputs = typename Row::inputs;
    constexpr bool variadic =
        boost::mp11::mp_size<row_inputs>::value == 1 &&
        detail::is_vec<boost::mp11::mp_back<boost::mp11::mp_push_front<row_inputs, void>>>;
    return append({{},
                   std::move(op),
                   placement,
                   {},
                   type_of<typename Row::output>,
                   {},
                   variadic,
                   {},
                   &detail::op_codec_of<Op>,
                   &detail::placement_codec_of<typename Row::placement>},
                  inputs);
  }

  handle append(operation&& step, const std::vector<handle>& inputs) {
    step.name = detail::join({"op_", traced_.ops.size()});
    step.inputs.clear();
    for (const handle from : inputs) step.inputs.push_back(from.id);
    traced_.ops.push_back(std::move(step));
    return {traced_.ops.size() - 1};
  }

 private:
  program traced_{"<traced>"};
  std::vector<HostPlacement> reveals_;
};

}  // namespace kerntab
