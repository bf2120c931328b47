#include "tables/source.hpp"

#include <algorithm>
#include <kerntab/dynamic/detail/miss.hpp>
#include <kerntab/files/detail/file.hpp>
#include <kerntab/files/detail/utf8.hpp>

namespace kerntab::cli {
source::source(std::string name, std::string bytes)
    : name_(std::make_shared<const std::string>(std::move(name))) {
  std::string converted;
  const std::string_view text = detail::as_utf8(bytes, converted, *name_);
  text_ = text.size() == bytes.size() && converted.empty() ? std::move(bytes) : std::string(text);
  line_starts_.push_back(0);
  for (std::string_view rest = text_; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.data() + line.size() != rest.data())
      line_starts_.push_back(static_cast<std::uint32_t>(text_.size() - rest.size()));
  }
}

source source::read(const std::string& path, std::size_t limit) {
  return {path, detail::file(path).read_all(limit)};
}

place source::place_of(const char* at) const {
  const auto offset = static_cast<std::size_t>(at - text_.data());
  const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return {name_, static_cast<std::size_t>(next - line_starts_.begin()), offset - next[-1] + 1};
}

void fault_list::add(const place& at, std::string_view cause) {
  constexpr std::size_t most_faults = 100;
  text_ += join({text_.empty() ? "" : "\n", at.text(), ": ", cause});
  if (++count_ == most_faults) detail::fail({text_, "\nstopped after ", most_faults, " errors"});
}

void fault_list::raise() const {
  if (count_ != 0) throw error(text_);
}

std::string printable(std::string_view text) {
  std::string shown(text);
  for (char& c : shown) c = static_cast<unsigned char>(c) < 0x20 || c == 0x7f ? '?' : c;
  return shown;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string suggestion(std::string_view given, const std::vector<std::string_view>& names) {
  std::string_view best;
  std::size_t least = 3 + given.size() / 8;
  for (const std::string_view name : names) {
    const std::size_t distance = detail::edit_distance(lower_case(given), lower_case(name));
    if (distance < least) best = name;
    least = std::min(least, distance);
  }
  return best.empty() ? "" : join({"; did you mean ", quote(best), "?"});
}

}  // namespace kerntab::cli
