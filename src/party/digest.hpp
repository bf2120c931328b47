#pragma once

/// The hashes by which parties tell that they run the same thing.

#include <openssl/evp.h>

#include <array>
#include <kerntab/program/detail/vocabulary.hpp>
#include <memory>
#include <string>
#include <string_view>

#include "party/roles.hpp"

namespace kerntab::detail {

using digest = std::array<unsigned char, 32>;

inline void require_hashed(int status) {
  if (status != 1) fail({"SHA-256 failed"});
}

inline digest sha256(std::string_view text) {
  digest out{};
  require_hashed(EVP_Digest(text.data(), text.size(), out.data(), nullptr, EVP_sha256(), nullptr));
  return out;
}

/// All of an op that bears on a run. Names and rendezvous keys do not, since positions say the
/// same, so a program has one hash whether it was lowered here or read from a lowered file.
inline void describe_op(std::string& out, const packed_program& ops, const op_view& step) {
  const op_kind& kind = step.kind;
  if (kind.op_text == nullptr) fail_at(ops, step, {no_text_form});
  out.append(kind.op_text->name);
  if (const auto* const result = step.op.get_if<Output>()) {
    write_string(out, result->tag.value_or(ops.name_of(step.at)));
  } else if (!is_one_of<Send, Receive>(step)) {
    kind.op_text->write(out, step.op);
  }
  out.append(" ").append(kind.output.name()).append(" ").append(owner_of(step).name());
  if (kind.output_dtype) out.append(" ").append(to_string(*kind.output_dtype));
  if (kind.input_fraction) text<std::uint32_t>::write(out += '.', *kind.input_fraction);
  for (const op_number input : step.inputs) text<op_number>::write(out += ' ', input);
  out += '\n';
}

inline digest sha256(const packed_program& ops) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(),
                                                                      EVP_MD_CTX_free);
  require_hashed(state ? EVP_DigestInit(state.get(), EVP_sha256()) : 0);
  std::string line;  // One at a time, since the whole text would take more memory than the ops.
  for (op_number at = 0; at != ops.size(); ++at) {
    line.clear();
    describe_op(line, ops, ops[at]);
    require_hashed(EVP_DigestUpdate(state.get(), line.data(), line.size()));
  }
  digest out{};
  require_hashed(EVP_DigestFinal(state.get(), out.data(), nullptr));
  return out;
}

}  // namespace kerntab::detail
