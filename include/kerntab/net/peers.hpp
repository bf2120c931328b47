#pragma once

#include <algorithm>
#include <filesystem>
#include <kerntab/program/detail/cursor.hpp>
#include <kerntab/tensor/detail/file.hpp>
#include <kerntab/values/role.hpp>
#include <map>
#include <string>

namespace kerntab {

/// From the name of each role, one's own included, to its `host:port`.
using peer_addresses = std::map<std::string, std::string, std::less<>>;

namespace detail {

inline constexpr std::size_t max_setting_bytes = std::size_t{1} << 20U;

inline std::string read_setting_file(const std::filesystem::path& path) {
  return file(path).read_all(max_setting_bytes);
}

inline void read_peer(cursor in, peer_addresses& peers) {
  static constexpr character_set address_characters(".-:[]");
  const auto at_end = [&] { return in.at_end() || in.peek() == '#'; };
  if (at_end()) return;
  const std::string_view name = in.bare("a role");
  try {
    check_role_name(name);
  } catch (const error& failure) {
    cursor::fail_at(&name.front(), {failure.what()});
  }
  if (!in.accept('=') && !in.accept(',')) in.accept(':');
  const std::string_view address = in.token("host:port", address_characters);
  const std::size_t colon = address.rfind(':');
  if (colon == 0 || colon >= address.size() - 1)
    cursor::fail_at(&address.front(), {quote(address), " is not host:port"});
  if (cursor port(address.substr(colon + 1)); port.number<std::uint16_t>() == 0 || !port.at_end())
    cursor::fail_at(&address[colon + 1], {"a port is a number from 1 to 65535"});
  if (!at_end()) in.expected("the end of the line");
  if (!peers.emplace(name, address).second)
    cursor::fail_at(&name.front(), {"the role ", name, " is listed twice"});
}

}  // namespace detail

/// Reads a file with one `role host:port` a line. `#` starts a comment.
inline peer_addresses read_peers(const std::filesystem::path& path) {
  const std::string bytes = detail::read_setting_file(path);
  std::string_view text = bytes;
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  peer_addresses peers;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    try {
      detail::read_peer(detail::cursor(line), peers);
    } catch (const detail::syntax_error& failure) {
      detail::fail(
          {path.string(), ":", number, ":", failure.at - line.data() + 1, ": ", failure.what()});
    }
  }
  return peers;
}

}  // namespace kerntab
