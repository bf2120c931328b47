// What the standard library alone offers.

#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <stdexcept>
#include <variant>

#include "dynamic/cases.hpp"

namespace bench {
namespace {

constexpr std::size_t value_count = (row_count + 1) / 2;

template <std::size_t... V>
std::variant<Value<V>...> make_variant(std::index_sequence<V...>);

void with_visit(benchmark::State& state, bool shuffled) {
  using operands = std::pair<std::variant<Place<0>, Place<1>>,
                             decltype(make_variant(std::make_index_sequence<value_count>{}))>;
  std::vector<operands> all;
  each_row([&](auto row) { all.emplace_back(place_of<row>{}, value_of<row>{}); });
  measure_calls(state, shuffled, all, [](const operands& x) {
    return std::visit(
        [](const auto& placement, const auto& value) { return kernel(placement, value); }, x.first,
        x.second);
  });
}

/// Types are small numbers, which a closed set of them allows.
struct tagged {
  std::size_t placement;
  std::size_t type;
  const void* value;
};
using erased_kernel = long (*)(const void*);

template <std::size_t Row>
long erased(const void* value) {
  return kernel(place_of<Row>{}, *static_cast<const value_of<Row>*>(value));
}

std::vector<tagged> tagged_operands() {
  std::vector<tagged> all;
  each_row([&](auto row) {
    static constexpr value_of<row> value;
    all.push_back({row % 2, row / 2, &value});
  });
  return all;
}

void with_flat_table(benchmark::State& state, bool shuffled) {
  std::array<std::array<erased_kernel, value_count>, 2> table{};
  each_row([&](auto row) { table[row % 2][row / 2] = erased<row>; });
  measure_calls(state, shuffled, tagged_operands(), [&](const tagged& x) {
    const erased_kernel found = table.at(x.placement).at(x.type);
    if (found == nullptr) throw std::out_of_range("no kernel");
    return found(x.value);
  });
}

/// Provider, arch, op and types, under one lock: the shape of MindSpore Lite's registry.
void with_nested_maps(benchmark::State& state) {
  using by_types = std::map<std::pair<std::size_t, std::size_t>, std::function<long(const void*)>>;
  static std::mutex lock;
  static const auto providers = [] {
    std::map<std::string, std::map<std::string, std::map<std::string, by_types>>> made;
    each_row([&](auto row) { made["default"]["cpu"]["Bump"][{row % 2, row / 2}] = erased<row>; });
    return made;
  }();
  const std::string provider = "default", arch = "cpu", op = "Bump";
  measure_calls(state, false, tagged_operands(), [&](const tagged& x) {
    std::unique_lock held(lock);
    const auto& found = providers.at(provider).at(arch).at(op).at({x.placement, x.type});
    held.unlock();
    return found(x.value);
  });
}

[[maybe_unused]] const bool added = [] {
  add_lookups("std::visit", with_visit);
  add_lookups("flat table", with_flat_table);
  add_threaded("open registry", "mutex and maps", with_nested_maps);
  add_threaded("open registry, scoped", "mutex and maps", with_nested_maps);
  add_threaded("open registry, resolve", "mutex and maps", with_nested_maps);
  return true;
}();

}  // namespace
}  // namespace bench
