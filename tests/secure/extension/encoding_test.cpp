#include <fstream>
#include <random>
#include <sstream>

#include "extension/common.hpp"
#include "pysyft/string.hpp"

namespace encoding_test {

using namespace extension;

std::string golden(const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream(GOLDEN_FOLDER "/" + name + ".msgpack", std::ios::binary).rdbuf();
  return bytes.str();
}

enum class Mood : std::int8_t { low = -3, level = 0 };

struct Record {
  bool flag;
  std::int16_t small;
  double real;
  Mood mood;
  uint128 wide;
  std::optional<std::string> note;
  std::vector<Record> children;
  using kerntab_fields = fields<field<"flag", &Record::flag>, field<"small", &Record::small>,
                                field<"real", &Record::real>, field<"mood", &Record::mood>,
                                field<"wide", &Record::wide>, field<"note", &Record::note>,
                                field<"children", &Record::children>>;
};

static_assert(encodable<Record> && encodable<Tensor> && encodable<syft::String>);
static_assert(!encodable<int*> && !encodable<Private<std::unique_ptr<int>>>);

/// The bytes of each golden file are what its value encodes to, and decode to a value that does
/// too.
template <class T>
void check_golden(const std::string& name, const T& x) {
  CAPTURE(name);
  CHECK(encode_value(x) == golden(name));
  CHECK(encode_value(decode_value<T>(golden(name))) == golden(name));
}

HostRing64Tensor one(const HostPlacement& host, std::uint64_t number) {
  return {host, std::vector{number}, {1}};
}

TEST_CASE("golden files of version 1") {
  const HostFloat32Tensor floats(alice, {{1.5F, 2, 3}, {-0.0F, 5, 6}});
  check_golden("float32", floats.slice(SliceInfo::numpy(":, ::2")));
  check_golden("bits", HostBitTensor(bob, ndarray<bool>::generate(
                                              {20}, [](std::size_t i) { return i % 3 != 1; }))
                           .slice(SliceInfo::numpy(":11")));
  check_golden("ring128", HostRing128Tensor(alice, (uint128{1} << 100U) + 5));
  check_golden("shape", HostShape(alice, {0, 300}));
  check_golden("string", HostString(alice, "h\xc3\xa9"));
  check_golden("unit", HostUnit(alice, {}));
  check_golden("key", HostPrfKey(alice, block{1, 2}));
  const ReplicatedRing64Tensor shares(three, [](std::size_t party, std::size_t slot) {
    return one(three.host(party), (party + slot) % 3);
  });
  check_golden("tensor", Tensor(ReplicatedFixed64Tensor(shares, {14, 23})));
  check_golden("unsigned", ReplicatedUint64Tensor(shares));
  const Mirrored3Placement mirrors("alice", "bob", "carole");
  check_golden("mirrored", Mirrored3Ring64Tensor(mirrors, [&](std::size_t party) {
                 return one(mirrors.host(party), 9);
               }));
  const AdditiveRing64Tensor parts(four,
                                   [](std::size_t party) { return one(four.host(party), party); });
  check_golden("chain", Private<syft::FixedPrecision<AdditiveRing64Tensor>>{
                            {parts, 10, 3}, {"bob", "alice"}, {"#pay"}, "by month"});
  check_golden("record", Record{true, -300, -0.0, Mood::low, 1, "n", {Record{}}});
}

TEST_CASE("decoding gives the values back, on the owner that is asked for") {
  const auto floats =
      decode_value<HostFloat32Tensor>(golden("float32"), {.owners = {{"alice", "eve"}}});
  CHECK(floats == HostFloat32Tensor(eve, {{1.5F, 3}, {0, 6}}));
  CHECK(floats.placement() == eve);
  const auto shares =
      decode_value<ReplicatedUint64Tensor>(golden("unsigned"), {.owners = {{"bob", "eve"}}});
  CHECK(shares.placement() == ReplicatedPlacement("alice", "eve", "carole"));
  CHECK(shares.child().share(1, 1).placement() == eve);
  CHECK_ERROR("three distinct roles", decode_value<ReplicatedUint64Tensor>(
                                          golden("unsigned"), {.owners = {{"bob", "alice"}}}));
}

struct Cached {
  int cache = 0;
  int id = 0;
  using kerntab_fields = fields<field<"id", &Cached::id>>;
};

struct Swapped {
  role who;
  int low;
  int high;
  using kerntab_fields = fields<field<"who", &Swapped::who>, field<"high", &Swapped::high>,
                                field<"low", &Swapped::low>>;
};

TEST_CASE("a field is never decoded into another member") {
  CHECK(decode_value<Cached>(encode_value(Cached{1, 7})).id == 7);
  CHECK_ERROR("in the order of its members",
              decode_value<Swapped>(encode_value(Swapped{"alice", 1, 9})));
  CHECK(decode_value<role>(encode_value(role("alice")), {.owners = {{"alice", "bob"}}}) ==
        role("bob"));
}

TEST_CASE("a large view is encoded without its parent") {
  const HostRing64Tensor whole(alice,
                               ndarray<std::uint64_t>::generate({100, 1000}, std::identity()));
  for (const char* const ranges : {"3:5", ":, ::50", "7:7"}) {
    const HostRing64Tensor part = whole.slice(SliceInfo::numpy(ranges));
    const std::string bytes = encode_value(part);
    CHECK(bytes.size() - 8 * part.size() < 64);
    CHECK(decode_value<HostRing64Tensor>(bytes) == part);
  }
}

struct Opaque {
  int* pointer;
};
Opaque same(auto& /*session*/, const HostPlacement&, const Opaque& x) { return x; }
KERNTAB_KERNELS(OpaqueRows, Identity, (HostPlacement, (Opaque)->Opaque, runtime, same));

TEST_CASE("boxed values are encoded by the types that a registry's rows name") {
  using Kernels = registry<IndexRows, syft::StringKernels, OpaqueRows>;
  const box text = decode_boxed<Kernels>(encode_boxed<Kernels>(syft::String{"abc"}));
  CHECK(text.get<syft::String>().chars == "abc");
  CHECK(decode_boxed<Kernels>(golden("bits")).get<HostBitTensor>().size() == 11);
  CHECK_ERROR("unknown type 'HostUnit'", decode_boxed<Kernels>(golden("unit")));
  CHECK_ERROR("no row of the registry takes or gives a int", encode_boxed<Kernels>(1));
  CHECK_ERROR("a Opaque cannot be encoded", encode_boxed<Kernels>(Opaque{}));
}

static_assert([]<class... Types>(boost::mp11::mp_list<Types...>) {
  return (encodable<Types> && ...);
}(detail::value_types_of<builtin_with_additive>{}));

std::string edited(std::string bytes, const std::string& from, const std::string& to) {
  REQUIRE(bytes.find(from) != std::string::npos);
  return bytes.replace(bytes.find(from), from.size(), to);
}

TEST_CASE("bad bytes are an error that says why") {
  const std::string good = golden("float32");
  const auto read = [](const std::string& bytes, const decode_options& options = {}) {
    return decode_value<HostFloat32Tensor>(bytes, options);
  };
  for (std::size_t size = 0; size != good.size(); ++size)
    CHECK_ERROR("cut short", read(good.substr(0, size)));
  CHECK_ERROR("1 bytes follow", read(good + '\0'));
  CHECK_ERROR("not a value that kerntab encoded", read("\x93NUMPY and so on"));
  CHECK_ERROR("format version 2", read(edited(good, "kerntab\x01", "kerntab\x02")));
  CHECK_ERROR("is a 'HostBitTensor', not a HostFloat32Tensor", read(golden("bits")));
  CHECK_ERROR("limit of 20 bytes", read(good, {.max_bytes = 20}));
  CHECK_ERROR("unknown field 'ownex'", read(edited(good, "owner", "ownex")));
  CHECK_ERROR("HostFloat32Tensor.owner: 'ali e' is no role name",
              read(edited(good, "alice", "ali e")));
  CHECK_ERROR("is not MessagePack", read(edited(good, "\x82", "\xc1")));

  // Claims of 64 GB and more, which the sanitizers would report if they were allocated.
  const std::string shape = "\x92\x02\x02";
  CHECK_ERROR("bytes, but found 16", read(edited(good, shape, "\x92\xce\x7f\xff\xff\xff\x40")));
  CHECK_ERROR("past the limit of 1099511627776 elements",
              read(edited(good, shape, "\x92\xce\xff\xff\xff\xff\xce\xff\xff\xff\xff")));
  CHECK_ERROR("limit of 1048576 items", read(edited(good, shape, "\xdd\xff\xff\xff\xff")));
  CHECK_ERROR("cut short", read(edited(good, "\xc4\x10", "\xc6\xff\xff\xff\xff")));
  CHECK_ERROR("nested past the limit of 64",
              read(edited(good, shape, std::string(100000, '\x91'))));

  CHECK_ERROR("bits past the last element",
              decode_value<HostBitTensor>(edited(golden("bits"), "\x6d\x03", "\x6d\x0b")));
  CHECK_ERROR("part 0 of a value",
              decode_value<ReplicatedUint64Tensor>(edited(golden("unsigned"), "alice", "alicx")));
  CHECK_ERROR("a Tensor cannot hold a 'Fixed32Tensor'",
              decode_value<Tensor>(edited(golden("tensor"), "Fixed64Tensor", "Fixed32Tensor")));
  CHECK_ERROR("Record.small: expected an integer that fits i16",
              decode_value<Record>(edited(golden("record"), "\xd1\xfe\xd4", "\xcd\xfe\xd4")));
}

TEST_CASE("damaged bytes decode, or are a kerntab::error") {
  std::mt19937 chance(7);
  int refused = 0;
  for (int attempt = 0; attempt != 500; ++attempt) {
    std::string bytes = golden("tensor");
    bytes[chance() % bytes.size()] = static_cast<char>(chance());
    refused += test::error_of([&] { decode_value<Tensor>(bytes); }) != "(no error)" ? 1 : 0;
  }
  CHECK(refused > 250);
}

}  // namespace encoding_test
