// Files that NumPy itself wrote are read in examples/slice_npy_test.py.

#include <unistd.h>

#include <kerntab/tensor/npy.hpp>

#include "support/check.hpp"

using namespace kerntab;
using namespace std::string_literals;

namespace {

using Numbers = ndarray<std::int64_t>;

std::string file_with(const std::string& dict, const std::string& payload, char version = 1) {
  std::string length = {static_cast<char>(dict.size() % 256), static_cast<char>(dict.size() / 256)};
  length.resize(version == 1 ? 2 : 4);
  return "\x93NUMPY"s + version + '\0' + length + dict + payload;
}

std::string dict(const std::string& descr, const std::string& shape,
                 const std::string& fortran = "False") {
  return "{'descr': " + descr + ", 'fortran_order': " + fortran + ", 'shape': " + shape + ", }\n";
}

Numbers numbers_in(const std::string& file) { return std::get<Numbers>(parse_npy(file).elements); }

TEST_CASE("order, byte order and format do not change the values") {
  const Numbers expected = {{1, -2, 3}, {256, 5, 6}};
  for (const char version : {'\1', '\2', '\3'}) {
    CHECK(numbers_in(file_with(dict("'<i2'", "(2, 3)"), "\1\0\xfe\xff\3\0\0\1\5\0\6\0"s,
                               version)) == expected);
    CHECK(numbers_in(file_with(dict("'>i2'", "(2, 3)"), "\0\1\xff\xfe\0\3\1\0\0\5\0\6"s,
                               version)) == expected);
    CHECK(numbers_in(file_with(dict("'<i2'", "(2L,3L)", "True"), "\1\0\0\1\xfe\xff\5\0\3\0\6\0"s,
                               version)) == expected);
  }
  CHECK(numbers_in(file_with(R"({"shape":(),"fortran_order":False,"descr":"|i1"})", "\x80"))() ==
        -128);
  CHECK(numbers_in(file_with(dict("'<i8'", "(4, 0)"), "")).shape() == extents{4, 0});
}

TEST_CASE("claimed sizes are not trusted") {
  CHECK_ERROR("claims 4294967295 bytes", parse_npy("\x93NUMPY\2\0\xff\xff\xff\xff"s));
  CHECK_ERROR("ends inside its header", parse_npy("\x93NUMPY\1\0\xff\xff{}"s));
  CHECK_ERROR("past the limit",
              parse_npy(file_with(dict("'<f8'", "(4294967296, 4294967296)"), "")));
  CHECK_ERROR("has only 0", parse_npy(file_with(dict("'<f8'", "(1000000000000,)"), "")));
  CHECK_ERROR("takes 4 bytes, but the file has only 3",
              parse_npy(file_with(dict("'<i2'", "(2,)"), "abc")));
  CHECK_ERROR("has more", parse_npy(file_with(dict("'<i2'", "(2,)"), "abcde")));
}

TEST_CASE("anything else is refused with its cause") {
  CHECK_ERROR("not a .npy file", parse_npy(""));
  CHECK_ERROR(".npz", parse_npy("PK\3\4"));
  CHECK_ERROR("format 4.0", parse_npy(file_with("", "", 4)));
  CHECK_ERROR("'<c16' is not supported", parse_npy(file_with(dict("'<c16'", "()"), "")));
  CHECK_ERROR("structured", parse_npy(file_with(dict("[('a', '<i4')]", "()"), "")));
  CHECK_ERROR("length of an axis", parse_npy(file_with(dict("'<i4'", "(-1,)"), "")));
  CHECK_ERROR("True or False", parse_npy(file_with(dict("'<i4'", "()", "0"), "")));
  CHECK_ERROR("needs 'descr'", parse_npy(file_with("{}", "")));
  const std::string whole = to_npy(Numbers{1, 2});
  for (std::size_t size = 0; size != whole.size(); ++size)
    CHECK_THROWS_AS(parse_npy(whole.substr(0, size)), error);
}

TEST_CASE("a file holds only the elements in view") {
  const std::string file = to_npy(Numbers{{1, 2}, {3, 4}}.index_axis(1, 1), npy_type::int8);
  CHECK(file.substr(128) == "\2\4");
  CHECK(test::mentions(file, "{'descr': '|i1', 'fortran_order': False, 'shape': (2,), }"));
}

TEST_CASE("a failed write leaves the old file") {
  const auto folder =
      std::filesystem::temp_directory_path() / ("kerntab-npy-" + std::to_string(getpid()));
  create_directory(folder);
  const auto path = folder / "x.npy";
  write_npy(path, Numbers{1, 2});
  CHECK_ERROR("at [1] does not fit uint8", write_npy(path, Numbers{1, -2}, npy_type::uint8));
  CHECK_ERROR("cannot be written as float32", write_npy(path, Numbers{1}, npy_type::float32));
  CHECK(std::get<Numbers>(read_npy(path).elements) == Numbers{1, 2});
  CHECK_ERROR("y.npy: cannot read: No such file", read_npy(folder / "y.npy"));
  CHECK_ERROR("y.npy: cannot write", write_npy(folder / "absent" / "y.npy", Numbers{1}));
  CHECK(remove_all(folder) == 2);
}

}  // namespace
