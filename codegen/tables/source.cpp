#include "tables/source.hpp"

#include <iconv.h>

#include <algorithm>
#include <kerntab/dynamic/detail/miss.hpp>
#include <kerntab/tensor/detail/file.hpp>

namespace kerntab::cli {
namespace {

/// Spreadsheets save "Unicode text" this way.
std::string from_utf16(const place& start, std::string bytes) {
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
  }
  if (unread != 0) fail_at(start, {"the file is not valid UTF-16; save it as UTF-8"});
  text.resize(text.size() - room);
  return text;
}

}  // namespace

source::source(std::string name, std::string bytes)
    : name_(std::make_shared<const std::string>(std::move(name))), text_(std::move(bytes)) {
  if (text_.starts_with("\xff\xfe") || text_.starts_with("\xfe\xff"))
    text_ = from_utf16({name_}, std::move(text_));
  if (text_.starts_with("\xef\xbb\xbf")) text_.erase(0, 3);
  const char ending = text_.find('\n') == std::string::npos ? '\r' : '\n';
  line_starts_.push_back(0);
  for (std::size_t at = 0; (at = text_.find(ending, at)) != std::string::npos;)
    line_starts_.push_back(static_cast<std::uint32_t>(++at));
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

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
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
