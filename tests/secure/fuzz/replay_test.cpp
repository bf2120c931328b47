#include <fstream>
#include <random>
#include <set>
#include <sstream>

#include "fuzz/targets.hpp"
#include "support/check.hpp"

TEST_CASE("each parser accepts its kept inputs, and survives seeded damage to them") {
  for (const auto& [name, parse] : fuzz::targets()) {
    std::mt19937 chance(9);
    const std::filesystem::directory_iterator files(INPUT_FOLDER "/" + name);
    for (const std::filesystem::path& path :
         std::set<std::filesystem::path>(begin(files), end(files))) {
      CAPTURE(path);
      std::ostringstream contents;
      contents << std::ifstream(path, std::ios::binary).rdbuf();
      const std::string bytes = contents.str();
      CHECK_NOTHROW(parse(bytes));
      for (int attempt = 0; attempt != 30; ++attempt) {
        std::string damaged = bytes;
        damaged.replace(chance() % bytes.size(), chance() % 3, chance() % 3,
                        bytes[chance() % bytes.size()]);
        CHECK_NOTHROW(fuzz::accepts(parse, damaged));
      }
    }
  }
}
