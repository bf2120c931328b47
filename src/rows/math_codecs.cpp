#include <kerntab/kerntab.hpp>
#include <kerntab/math.hpp>
#include <kerntab/party/run_party.hpp>

std::span<const kerntab::detail::value_codec> kerntab::detail::compiled_codecs() {
  return codecs_of<math::kernels>;
}
