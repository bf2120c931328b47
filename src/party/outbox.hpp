#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <kerntab/encoding/values.hpp>
#include <kerntab/party/party_options.hpp>
#include <kerntab/party/transport.hpp>
#include <string_view>
#include <utility>
#include <vector>

namespace kerntab::detail {

struct value_header {
  std::uint64_t position;  ///< Of its Send.
  std::uint64_t size;
};

inline std::string_view bytes_of(const auto& plain) {
  return {reinterpret_cast<const char*>(&plain), sizeof plain};
}

/// Large values move in steps of this size, and each step is reported.
inline constexpr std::size_t transfer_step = std::size_t{4} << 20U;

inline void report(const party_options& options, const transfer_progress& progress) {
  if (progress.total > transfer_step && options.on_progress) options.on_progress(progress);
}

/// The values of one round for one peer, in order, until they are sent.
class outbox {
 public:
  explicit outbox(role peer) : peer_(peer) {}

  [[nodiscard]] role peer() const { return peer_; }
  [[nodiscard]] const traffic& count() const { return count_; }

  void add(std::size_t position, const value_codec& codec, const box_ref& x) {
    message& added = waiting_.emplace_back();
    value_writer writer(added.encoded, peer_);
    codec.write(writer, x);
    added.header = {position, added.encoded.size()};
    ++count_.messages;
    count_.bytes += added.bytes();
  }

  /// A header with no value.
  void add(const value_header& header) { waiting_.emplace_back().header = header; }

  /// Sends the first values, as long as together they have at most `bytes` and none is past
  /// `last_position`. Small ones go in one piece.
  void send(transport& network, const party_options& options, std::size_t bytes,
            std::size_t last_position) {
    std::vector<std::string_view> pieces;
    std::size_t taken = 0;
    for (const message& next : waiting_) {
      if (next.bytes() > bytes || next.header.position > last_position) break;
      bytes -= next.bytes();
      ++taken;
      pieces.push_back(bytes_of(next.header));
      std::size_t done = 0;
      for (std::string_view rest : next.encoded.pieces()) {
        while (!rest.empty()) {
          pieces.push_back(rest.substr(0, transfer_step - done % transfer_step));
          rest.remove_prefix(pieces.back().size());
          done += pieces.back().size();
          if (done < transfer_step || (done % transfer_step != 0 && done != next.header.size))
            continue;
          network.send(peer_, std::exchange(pieces, {}));
          report(options, {peer_, true, done, next.header.size});
        }
      }
    }
    if (!pieces.empty()) network.send(peer_, pieces);
    for (; taken != 0; --taken) waiting_.pop_front();
  }

 private:
  struct message {
    value_header header{};
    encoded_pieces encoded;

    [[nodiscard]] std::size_t bytes() const { return sizeof header + encoded.size(); }
  };

  role peer_;
  std::deque<message> waiting_;
  traffic count_;
};

}  // namespace kerntab::detail
