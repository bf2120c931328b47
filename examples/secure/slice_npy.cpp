// Slices or indexes a .npy file, on a host or under secret sharing.

#include <CLI/CLI.hpp>
#include <charconv>
#include <iostream>
#include <kerntab/kerntab.hpp>
#include <kerntab/tensor/convert.hpp>
#include <kerntab/tensor/npy.hpp>
#include <optional>
#include <string>
#include <variant>

using namespace kerntab;

namespace {

struct request {
  std::variant<SliceInfo, IndexAxis> selection;
  bool replicated = false;
  std::string as;
  std::optional<precision> bits;
};

template <class Number>
std::pair<Number, Number> parse_pair(const std::string& text, const std::string& form) {
  std::pair<Number, Number> pair{};
  const char* const end = text.data() + text.size();
  const auto first = std::from_chars(text.data(), end, pair.first);
  if (first.ec == std::errc{} && first.ptr != end && *first.ptr == ',') {
    const char* start = first.ptr + 1;
    while (start != end && *start == ' ') ++start;
    const auto second = std::from_chars(start, end, pair.second);
    if (second.ec == std::errc{} && second.ptr == end) return pair;
  }
  throw error("expected " + form + ", two numbers that are not negative, but got '" + text + "'");
}

class slicer {
 public:
  explicit slicer(request job) : job_(std::move(job)) {}

  // Converts to the type that was asked for, selects, and converts back.
  template <class T>
  ndarray<T> run(const ndarray<T>& x) {
    if (job_.as == "bool") return through<HostBitTensor>(x, false);
    if (job_.as == "uint64") return through<HostUint64Tensor>(x, false);
    if (job_.as == "ring64") return through<HostRing64Tensor>(x, !std::is_unsigned_v<T>);
    if (job_.as == "ring128") return through<HostRing128Tensor>(x, !std::is_unsigned_v<T>);
    if (job_.as == "float32") return through<HostFloat32Tensor>(x, false);
    return through<HostFloat64Tensor>(x, false);
  }

 private:
  template <class Host, class T>
  ndarray<T> through(const ndarray<T>& x, bool signed_ring) {
    const ring_sign sign = signed_ring ? ring_sign::top_bit : ring_sign::none;
    const Host converted(
        alice_, convert_exactly<typename Host::value_type>(x, job_.as, ring_sign::none, sign));
    return convert_exactly<T>(select(converted), "the input's type", sign);
  }

  HostFloat64Tensor select(const HostFloat64Tensor& x) {
    if (job_.as == "fixed64")
      return select_fixed<HostFixed64Tensor>(x, job_.bits.value_or(precision{14, 23}));
    if (job_.as == "fixed128")
      return select_fixed<HostFixed128Tensor>(x, job_.bits.value_or(precision{24, 40}));
    return select<HostFloat64Tensor>(x);
  }

  template <class Encoded>
  HostFloat64Tensor select_fixed(const HostFloat64Tensor& x, precision bits) {
    const auto encoded =
        fixedpoint_encode.as<Encoded>(session_, alice_, bits.integral, bits.fractional, x);
    return fixedpoint_decode.as<HostFloat64Tensor>(session_, alice_, select(encoded));
  }

  template <class Host>
  Host select(const Host& x) {
    if (!job_.replicated) return select_on(alice_, x);
    if constexpr (has_kernel<decltype(session_), Share, ReplicatedPlacement, Host>) {
      return reveal(session_, alice_, select_on(parties_, share(session_, parties_, x)));
    } else {
      throw error(
          "floats cannot be secret-shared; encode them first with --as fixed64 or --as fixed128");
    }
  }

  template <class T>
  T select_on(const auto& placement, const T& x) {
    if (const auto* const at = std::get_if<IndexAxis>(&job_.selection)) {
      return index_axis(session_, placement, at->axis, at->index, x);
    }
    return slice(session_, placement, std::get<SliceInfo>(job_.selection), x);
  }

  request job_;
  linked_session<builtin> session_;
  HostPlacement alice_{"alice"};
  ReplicatedPlacement parties_{"alice", "bob", "carole"};
};

std::string own_type(const npy_array& file) {
  if (std::holds_alternative<ndarray<std::int64_t>>(file.elements)) return "ring64";
  if (std::holds_alternative<ndarray<std::uint64_t>>(file.elements)) return "uint64";
  return std::string(to_string(file.type));
}

}  // namespace

int main(int argc, char** argv) try {
  std::string in, out, ranges, position, bits, rule = "numpy", on = "host";
  request job;

  CLI::App app("Slices or indexes a .npy file. The output has the input's element type.",
               "slice_npy");
  app.add_option("IN.npy", in, "The file to read")->required();
  app.add_option("OUT.npy", out, "The file to write")->required();
  auto* const selection = app.add_option_group("Selection")->require_option(1);
  auto* const slicing =
      selection->add_option("--slice", ranges, "start:end:step per axis, such as 1:4,::-2");
  selection->add_option("--index-axis", position, "AXIS,INDEX: take one index and drop the axis");
  app.add_option("--rule", rule, "How a slice is read")
      ->check(CLI::IsMember({"numpy", "moose"}))
      ->capture_default_str()
      ->needs(slicing);
  app.add_option("--on", on, "Where the op runs")
      ->check(CLI::IsMember({"host", "replicated"}))
      ->capture_default_str();
  app.add_option("--as", job.as, "The type that the op runs on; the default is the file's own")
      ->check(CLI::IsMember(
          {"float32", "float64", "fixed64", "fixed128", "ring64", "ring128", "uint64", "bool"}));
  app.add_option("--precision", bits,
                 "INTEGRAL,FRACTIONAL bits; 14,23 for fixed64 and 24,40 for fixed128");
  try {
    app.parse(argc, argv);
    if (!bits.empty() && !job.as.starts_with("fixed"))
      throw CLI::ValidationError("--precision needs --as fixed64 or --as fixed128");
  } catch (const CLI::ParseError& problem) {
    return app.exit(problem) == 0 ? 0 : 2;
  }

  if (slicing->count() != 0) {
    job.selection = SliceInfo(rule == "moose" ? slice_rule::moose : slice_rule::numpy, ranges);
  } else {
    const auto [axis, index] = parse_pair<std::size_t>(position, "--index-axis=AXIS,INDEX");
    job.selection = IndexAxis{axis, index};
  }
  if (!bits.empty()) {
    const auto [integral, fractional] =
        parse_pair<std::uint32_t>(bits, "--precision=INTEGRAL,FRACTIONAL");
    job.bits = {integral, fractional};
  }
  job.replicated = on == "replicated";

  const npy_array file = read_npy(in);
  if (job.as.empty()) job.as = own_type(file);
  slicer worker(job);
  std::visit([&](const auto& x) { write_npy(out, worker.run(x), file.type); }, file.elements);
} catch (const std::exception& failure) {
  std::cerr << "slice_npy: " << failure.what() << '\n';
  return 1;
}
