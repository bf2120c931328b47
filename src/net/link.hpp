#pragma once

#include <grpcpp/support/byte_buffer.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <kerntab/support/detail/message.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>
#include "net/event_loop.hpp"

namespace kerntab::detail {

/// A gRPC stream in both directions, from whichever side opened it.
struct duplex {
  duplex() = default;
  duplex(const duplex&) = delete;
  duplex& operator=(const duplex&) = delete;
  virtual ~duplex() = default;
  virtual void read(void* tag) = 0;  ///< Into `arrived`.
  virtual void write(const grpc::ByteBuffer& frame, void* tag) = 0;
  virtual void cancel() = 0;

  grpc::ByteBuffer arrived;
};

/// The first byte of each gRPC message.
enum class frame_kind : char { data = 'D', complaint = 'C', goodbye = 'G' };

/// Well within the 4 MiB that gRPC accepts by default, which then also bounds what a peer can send
/// at once.
inline constexpr std::size_t max_frame_bytes = std::size_t{1} << 20U;

inline constexpr std::size_t most_unread = 16 * max_frame_bytes;

/// One peer's stream as bytes. It stops reading while `most_unread` bytes are unread, and HTTP/2's
/// flow control then holds the sender.
class link {
 public:
  [[nodiscard]] bool is_connected() const { return stream_ != nullptr; }
  [[nodiscard]] bool can_write() const { return is_connected() && !writing_ && !write_failed_; }
  [[nodiscard]] bool is_writing() const { return writing_; }
  [[nodiscard]] bool has_left() const { return goodbye_ || ended_ || complaint_; }
  [[nodiscard]] bool is_lost() const { return ended_ && !goodbye_; }
  [[nodiscard]] bool has_data() const { return !inbox_.empty(); }
  [[nodiscard]] const std::optional<std::string>& complaint() const { return complaint_; }
  /// How long the stream had brought nothing when it ended.
  [[nodiscard]] net_clock::duration silence_at_end() const { return silence_; }

  void connect(std::shared_ptr<duplex> stream) {
    stream_ = std::move(stream);
    last_heard_ = net_clock::now();
    read_on();
  }

  /// Needs `can_write()`. `fill(char*)` writes `size` bytes.
  template <class Fill>
  void write(frame_kind kind, std::size_t size, Fill fill) {
    grpc_slice memory = grpc_slice_malloc(size + 1);
    char* const bytes = reinterpret_cast<char*>(GRPC_SLICE_START_PTR(memory));
    bytes[0] = static_cast<char>(kind);
    fill(bytes + 1);
    const grpc::Slice whole(memory, grpc::Slice::STEAL_REF);
    writing_ = true;
    stream_->write(grpc::ByteBuffer(&whole, 1), event_loop::tag([this, kept = stream_](bool ok) {
                     writing_ = false;
                     write_failed_ = !ok;
                   }));
  }

  void write(frame_kind kind, std::string_view text = {}) {
    write(kind, text.size(), [&](char* out) { std::copy(text.begin(), text.end(), out); });
  }

  /// Moves what has arrived into `out`, and gives the part that is still to fill.
  std::span<char> take(std::span<char> out) {
    while (!out.empty() && has_data()) {
      const grpc::Slice& first = inbox_.front();
      const std::size_t size = std::min(out.size(), first.size() - taken_);
      std::memcpy(out.data(), first.begin() + taken_, size);
      out = out.subspan(size);
      unread_ -= size;
      taken_ += size;
      if (taken_ == first.size()) {
        inbox_.pop_front();
        taken_ = 0;
      }
    }
    read_on();
    return out;
  }

  /// So that a peer's last frame can be reached.
  void discard() {
    inbox_.clear();
    unread_ = taken_ = 0;
    if (is_connected()) read_on();
  }

  void close() {
    if (is_connected()) std::exchange(stream_, nullptr)->cancel();
  }

 private:
  static constexpr std::size_t longest_complaint = 1000;

  void read_on() {
    if (reading_ || ended_ || unread_ >= most_unread) return;
    reading_ = true;
    stream_->read(event_loop::tag([this, kept = stream_](bool ok) {
      reading_ = false;
      ended_ = !ok || !is_connected();
      const net_clock::time_point before = std::exchange(last_heard_, net_clock::now());
      silence_ = last_heard_ - before;
      if (ended_) return;
      accept(kept->arrived);
      read_on();
    }));
  }

  void accept(const grpc::ByteBuffer& frame) {
    std::vector<grpc::Slice> parts;
    if (!frame.Dump(&parts).ok()) parts.clear();
    std::erase_if(parts, [](const grpc::Slice& part) { return part.size() == 0; });
    const auto kind = static_cast<frame_kind>(parts.empty() ? 0 : *parts[0].begin());
    if (!parts.empty()) parts[0] = parts[0].sub(1, parts[0].size());
    switch (kind) {
      case frame_kind::data:
        for (grpc::Slice& part : parts) {
          unread_ += part.size();
          if (part.size() != 0) inbox_.push_back(std::move(part));
        }
        return;
      case frame_kind::complaint: complaint_ = printable_text(parts); return;
      case frame_kind::goodbye: goodbye_ = true; return;
    }
    complaint_ = "it sent a frame that this version does not know";
  }

  static std::string printable_text(const std::vector<grpc::Slice>& parts) {
    std::string text;
    for (const grpc::Slice& part : parts) {
      for (const std::uint8_t byte : part) {
        if (text.size() < longest_complaint)
          text += byte >= 0x20 && byte < 0x7f ? static_cast<char>(byte) : '?';
      }
    }
    return text;
  }

  std::shared_ptr<duplex> stream_;
  std::deque<grpc::Slice> inbox_;
  std::size_t taken_ = 0;  ///< Of the first slice.
  std::size_t unread_ = 0;
  std::optional<std::string> complaint_;
  net_clock::time_point last_heard_;
  net_clock::duration silence_{0};
  bool reading_ = false;
  bool writing_ = false;
  bool write_failed_ = false;
  bool ended_ = false;
  bool goodbye_ = false;
};

}  // namespace kerntab::detail
