#pragma once

/// Passes other than lowering. Each takes a program in any order, and a bad one is a
/// `program_error`.

#include <cstddef>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/program/detail/vocabulary.hpp>
#include <kerntab/program/lower.hpp>
#include <vector>

namespace kerntab {
namespace detail {

void check_with(const vocabulary& words, const program& source);

// The passes below, for a packed program.
packed_program pruned(packed_program ops);
packed_program networked(packed_program ops);
std::size_t count_rounds(packed_program lowered);
std::vector<reveal_site> plain_transfers(packed_program lowered);

}  // namespace detail

/// Names are distinct, every op has a row in `Kernels` for the types of its inputs, each Send has
/// its Receive, and there is no cycle.
template <kernel_set Kernels = builtin>
void check_program(const program& source) {
  detail::check_with(detail::vocabulary_of<Kernels>(), source);
}

/// Each op after those it needs. A program that is already so does not change.
program sort_topologically(program source);

/// Only the ops that an Output or a Save needs, sorted.
program prune(program source);

/// Makes each edge between two hosts a Send and a Receive, in a lowered program. A value goes to a
/// host once, however often it is used there, and of one that is needed there only for a Shape or
/// an op that `takes_a_part`, only that goes. The result is sorted.
program add_networking(program source);

/// The longest chain of transfers in a lowered program, networked or not. Parties wait that many
/// times for the network. Handing out keys counts, where something waits for them.
std::size_t count_rounds(const program& lowered);

/// Each Send of a lowered program, networked or not, that lets a role learn of another's Input or
/// Load. Reveals are among them, and shapes are not. A site has the name and the position of the op
/// that needs the value.
std::vector<reveal_site> plain_transfers(const program& lowered);

}  // namespace kerntab
