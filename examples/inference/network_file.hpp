#pragma once

// Reads a file like network.txt.

#include <charconv>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "kernels.hpp"

namespace inference {

struct Step {
  std::string place, name, op;
  std::vector<std::string> inputs{};
  std::map<std::string, std::string> attributes{};
};

struct Network {
  std::map<std::string, Tensor> values;
  std::vector<Step> steps;
};

inline Dtype dtype_named(const std::string& name) {
  const std::string names[] = {"int8", "int32", "float", "double"};
  const auto* const found = std::find(names, names + 4, name);
  require(found != names + 4, "'" + name + "' is not int8, int32, float or double");
  return static_cast<Dtype>(found - names);
}

template <class T>
T number_in(const std::string& word) {
  T number = 0;
  const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (problem != std::errc{} || end != word.data() + word.size())
    require(false, "'" + word + (std::is_integral_v<T> ? "' is no count" : "' is no number"));
  return number;
}

/// From "tensor NAME DTYPE ROWS COLUMNS NUMBERS...".
inline Tensor tensor_in(const std::vector<std::string>& words) {
  const std::size_t rows = number_in<std::uint32_t>(words[3]);
  const std::size_t columns = number_in<std::uint32_t>(words[4]);
  require(rows * columns == words.size() - 5, "expected a number for each item");
  std::vector<double> numbers(rows * columns);
  std::transform(words.begin() + 5, words.end(), numbers.begin(), number_in<double>);
  return kerntab::dispatch(fill, Session{}, baseline{}, rows, columns, numbers,
                           kerntab::among<Dtypes>(dtype_named(words[2])));
}

inline Network read_network(const std::string& path) {
  std::ifstream file(place = path);
  require(file.is_open(), "cannot read it");
  Network network;
  int number = 0;
  for (std::string line; std::getline(file, line);) {
    place = path + ':' + std::to_string(++number);
    if (number == 1 && line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    std::istringstream text(line.substr(0, line.find('#')));
    std::vector<std::string> words;
    for (std::string word; text >> word;) words.push_back(word);
    if (words.empty()) continue;
    const bool is_step = words.size() > 2 && words[1] == "=";
    require(is_step || (words[0] == "tensor" && words.size() > 5),
            "expected tensor NAME DTYPE ROWS COLUMNS NUMBERS... or NAME = OP ...");
    Step step{place, words[is_step ? 0 : 1], words[2]};
    for (std::size_t i = 3; is_step && i != words.size(); ++i) {
      if (const std::size_t cut = words[i].find('='); cut != std::string::npos) {
        step.attributes[words[i].substr(0, cut)] = words[i].substr(cut + 1);
      } else {
        require(network.values.contains(words[i]), "'" + words[i] + "' is not defined");
        step.inputs.push_back(words[i]);
      }
    }
    require(network.values.emplace(step.name, is_step ? Tensor() : tensor_in(words)).second,
            "'" + step.name + "' is defined twice");
    if (is_step) network.steps.push_back(step);
  }
  require(!network.steps.empty(), "the network has no steps");
  return network;
}

}  // namespace inference
