#include "ops/row_walk.hpp"

namespace test {
namespace {

model bytes_of(const std::string& hex) {
  model out{{hex.size() / 2}, {}};
  for (std::size_t i = 0; i != hex.size(); i += 2)
    out.values.push_back(std::stoi(hex.substr(i, 2), nullptr, 16));
  return out;
}

// AES-128 under the zero key of the blocks 0 and 1, as `openssl enc -aes-128-ctr` gives them.
constexpr const char* zero_key_stream =
    "66e94bd4ef8a2c3b884cfa59ca342b2e58e2fccefa7e3061367f1d57a4e7455a";

struct key_spec : spec {
  static std::vector<example<PrfKeyGen>> examples(const domain& /*in*/, const domain& /*out*/) {
    return {{{}, {}, bytes_of(std::string(zero_key_stream, 32))}};  // The session's test seed is 0.
  }
};
TEST_ROWS(PrfKeyGenRows, key_spec)

// The AES-128 example of FIPS 197.
struct seed_spec : spec {
  static std::vector<example<DeriveSeed>> examples(const domain& /*in*/, const domain& /*out*/) {
    block plaintext{};
    for (std::size_t i = 0; i != plaintext.size(); ++i)
      plaintext[i] = static_cast<std::uint8_t>(0x11 * i);
    return {{{plaintext}, {positions({16})}, bytes_of("69c4e0d86a7b0430d8cdb78070b4c55a")}};
  }
};
TEST_ROWS(DeriveSeedRows, seed_spec)

/// The stream cut into little-endian numbers of `width` bits.
example<SampleSeeded> sampled(std::optional<std::uint64_t> max_value, std::size_t width,
                              const char* hex = zero_key_stream) {
  const model stream = bytes_of(hex);
  model out{{256 / width}, std::vector<number>(256 / width)};
  for (std::size_t i = 0; i != 256; ++i)
    out.values[i / width] |= ((stream.values[i / 8] >> (i % 8)) & 1) << (i % width);
  return {{max_value}, {{{1}, {out.shape[0]}}, {{16}, std::vector<number>(16)}}, out};
}

struct sample_spec : spec {
  static std::vector<example<SampleSeeded>> examples(const domain& /*in*/, const domain& out) {
    return {sampled({}, out.kind == domain::bit ? 1 : static_cast<std::size_t>(out.width)),
            sampled(1, 1)};
  }
};
TEST_ROWS(SampleSeededRows, sample_spec)

// The seed is the session's first key, and this is its stream, again from `openssl enc`.
struct fresh_sample_spec : spec {
  static std::vector<example<Sample>> examples(const domain& /*in*/, const domain& out) {
    const auto seeded =
        sampled({}, out.kind == domain::bit ? 1 : static_cast<std::size_t>(out.width),
                "ab4b36bdc81d8bd2bced4b05a708b422bdcd5f4dce052555b348eebfa98c278c");
    return {{{}, {seeded.inputs[0]}, seeded.expected}};
  }
};
TEST_ROWS(SampleRows, fresh_sample_spec)

}  // namespace
}  // namespace test
