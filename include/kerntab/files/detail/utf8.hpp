#pragma once

#include <iconv.h>

#include <cstdint>
#include <kerntab/support/detail/message.hpp>
#include <string>
#include <string_view>

namespace kerntab::detail {

/// The text of the file `name`, in UTF-8 and without a byte order mark. It views `bytes` or, for
/// the UTF-16 that Windows and spreadsheets save, `converted`.
template <class Error = error>
std::string_view as_utf8(std::string_view bytes, std::string& converted, std::string_view name) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    converted.resize(2 * bytes.size());
    char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
    char* out = converted.data();
    std::size_t unread = bytes.size();
    std::size_t room = converted.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) != -1) {
      iconv(converter, &in, &unread, &out, &room);
      iconv_close(converter);
    }
    if (unread != 0)
      throw Error(join({name, ":1:1: the file is not valid UTF-16; save it as UTF-8"}));
    bytes = {converted.data(), out};
  }
  return bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

}  // namespace kerntab::detail
