/// The files that say where the parties are, and who.

#include <openssl/err.h>
#include <openssl/pem.h>

#include <kerntab/files/detail/cursor.hpp>
#include <kerntab/files/detail/file.hpp>
#include <kerntab/files/detail/utf8.hpp>
#include <kerntab/party/grpc_options.hpp>
#include <memory>

namespace kerntab {
namespace detail {
namespace {

constexpr std::size_t max_setting_bytes = std::size_t{1} << 20U;

std::string read_setting_file(const std::filesystem::path& path) {
  return file(path).read_all(max_setting_bytes);
}

std::string_view read_address(cursor& in) {
  static constexpr character_set address_characters(".-:[]");
  const std::string_view address = in.token("host:port", address_characters);
  const std::size_t colon = address.rfind(':');
  if (colon == 0 || colon >= address.size() - 1)
    cursor::fail_at(&address.front(), {quote(address), " is not host:port"});
  if (cursor port(address.substr(colon + 1)); port.number<std::uint16_t>() == 0 || !port.at_end())
    cursor::fail_at(&address[colon + 1], {"a port is a number from 1 to 65535"});
  return address;
}

void read_peer(cursor in, peer_addresses& peers) {
  const auto at_end = [&] { return in.at_end() || in.peek() == '#'; };
  if (at_end()) return;
  const std::string_view name = in.bare("a role");
  try {
    check_role_name(name);
  } catch (const error& failure) {
    cursor::fail_at(&name.front(), {failure.what()});
  }
  if (!in.accept('=') && !in.accept(',')) in.accept(':');
  const std::string_view address = read_address(in);
  if (!at_end()) in.expected("the end of the line");
  if (!peers.emplace(name, address).second)
    cursor::fail_at(&name.front(), {"the role ", name, " is listed twice"});
}

/// Null when the text has none, or when it needs a password.
template <class T>
auto parse_pem(const std::string& text, T* (*read)(BIO*, T**, pem_password_cb*, void*),
               void (*release)(T*)) {
  const std::unique_ptr<BIO, int (*)(BIO*)> in(
      BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free);
  std::unique_ptr<T, void (*)(T*)> parsed(
      read(in.get(), nullptr, [](char*, int, int, void*) { return -1; }, nullptr), release);
  ERR_clear_error();
  return parsed;
}

}  // namespace
}  // namespace detail

void detail::require_address(std::string_view address) {
  try {
    cursor in(address);
    read_address(in);
    if (!in.at_end()) in.expected("the end of the address");
  } catch (const syntax_error& failure) {
    fail({"the address ", quote(address), ": ", failure.what()});
  }
}

peer_addresses read_peers(const std::filesystem::path& path) {
  const std::string bytes = detail::read_setting_file(path);
  std::string converted;
  std::string_view text = detail::as_utf8(bytes, converted, path.string());
  peer_addresses peers;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = detail::take_line(text);
    try {
      detail::read_peer(detail::cursor(line), peers);
    } catch (const detail::syntax_error& failure) {
      detail::fail(
          {path.string(), ":", number, ":", failure.at - line.data() + 1, ": ", failure.what()});
    }
  }
  return peers;
}

tls_identity read_tls_identity(const std::filesystem::path& folder, role self) {
  const std::string authority = folder / "ca.pem";
  const std::string certificate = folder / detail::join({self.name(), ".pem"});
  const std::string key = folder / detail::join({self.name(), ".key"});
  tls_identity texts{detail::read_setting_file(authority), detail::read_setting_file(certificate),
                     detail::read_setting_file(key)};
  const auto own = detail::parse_pem(texts.certificate, PEM_read_bio_X509, X509_free);
  const auto own_key = detail::parse_pem(texts.key, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (!detail::parse_pem(texts.authority, PEM_read_bio_X509, X509_free))
    detail::fail({authority, ": this is no PEM certificate"});
  if (!own) detail::fail({certificate, ": this is no PEM certificate"});
  if (!own_key) detail::fail({key, ": this is no PEM key without a password"});
  if (X509_check_private_key(own.get(), own_key.get()) != 1)
    detail::fail({key, ": this is not the key of ", certificate});
  if (EVP_PKEY_security_bits(own_key.get()) < 112)
    detail::fail(
        {key,
         ": this key is too short for TLS; use an elliptic curve, or RSA of 2048 bits or more"});
  return texts;
}

}  // namespace kerntab
