#include "library_rows.hpp"

#include <algorithm>
#include <functional>
#include <kerntab/table/for_each_row.hpp>
#include <kerntab/table/table_text.hpp>
#include <kerntab/values/value_types.hpp>
#include <map>

#include "commands/builtin.hpp"

namespace kerntab::cli {
namespace {

namespace mp = boost::mp11;

template <class Placement>
Placement sample_placement() {
  if constexpr (std::is_same_v<Placement, HostPlacement>) {
    return HostPlacement("alice");
  } else if constexpr (std::is_same_v<Placement, AdditivePlacement>) {
    return {"alice", "bob"};
  } else {
    return {"alice", "bob", "carole"};
  }
}

/// A symbolic `T` that is a structure all the way down, so that every row that can run does.
template <class T>
symbolic<T> sample_value(const HostPlacement& host) {
  using opened = typename symbolic<T>::structure_type;
  if constexpr (!structure<T>) {
    return {handle{}, host};
  } else if constexpr (requires(const T& x) { x.child(); }) {
    auto child = sample_value<std::remove_cvref_t<decltype(std::declval<T>().child())>>(host);
    if constexpr (requires(const T& x) { x.precision(); }) {
      return opened(std::move(child), precision{14, 23});
    } else {
      return opened(std::move(child));
    }
  } else {
    const auto where = sample_placement<detail::placement_of_t<T>>();
    return opened(where, [&](std::size_t party, auto... /*slot*/) {
      return sample_value<mp::mp_back<T>>(where.host(party));
    });
  }
}

struct sample {
  std::string_view held;  ///< Its own name, unless it is of a logical type.
  type_id placement;
  box value;
};
using sample_list = std::vector<sample>;

template <class T>
sample_list samples_of(std::type_identity<T> /*type*/) {
  return {
      {type_name<T>, type_of<detail::placement_of_t<T>>, sample_value<T>(HostPlacement("alice"))}};
}

template <class... Alternatives>
sample_list samples_of(std::type_identity<OneOf<Alternatives...>> /*type*/) {
  using logical = symbolic<OneOf<Alternatives...>>;
  sample_list all;
  const auto add = [&]<class Inside>(std::type_identity<Inside> type) {
    for (sample& one : samples_of(type)) {
      one.value = logical(typename logical::structure_type(one.value.get<symbolic<Inside>>()));
      all.push_back(std::move(one));
    }
  };
  (add(std::type_identity<Alternatives>{}), ...);
  return all;
}

template <class T>
T sample_attribute() {
  if constexpr (std::is_same_v<T, Literal>) {
    return HostFloat64Tensor(HostPlacement("alice"), 0.0);
  } else if constexpr (std::is_same_v<T, math::IntegerLiteral>) {
    return math::HostInt64Tensor(HostPlacement("alice"), 0);
  } else if constexpr (std::is_same_v<T, ndarray<std::int64_t>>) {
    return {0};
  } else if constexpr (std::is_same_v<T, dtype>) {
    return {dtype_kind::fixed128, {24, 40}};
  } else {
    return T{};
  }
}

template <class Op, class... Attributes>
box sample_op(mp::mp_list<Attributes...> /*attributes*/) {
  Op made{sample_attribute<Attributes>()...};
  // Zero would be an error for the one, and leave nothing to do for the other.
  if constexpr (requires { made.upmost_index; }) made.upmost_index = 2;
  if constexpr (std::is_same_v<Op, math::TruncPr>) made.amount = 23;
  if constexpr (requires { made.integral_precision.reset(), made.fractional_precision; }) {
    made.integral_precision = 14;
    made.fractional_precision = 23;
  }
  return made;
}

template <class Table>
using op_of = typename Table::op;

struct sample_book {
  std::map<std::string_view, sample_list> values;
  std::map<std::string, box> ops;  ///< By the name of their struct.
  std::map<std::string_view, box> placements;

  sample_book() {
    using types = detail::value_types_of<kernels>;
    mp::mp_for_each<mp::mp_transform<std::type_identity, types>>(
        [&]<class T>(std::type_identity<T> type) { values[type_name<T>] = samples_of(type); });
    mp::mp_for_each<mp::mp_transform<std::type_identity,
                                     detail::distinct_t<mp::mp_transform<op_of, kernels::tables>>>>(
        [&]<class Op>(std::type_identity<Op>) {
          ops[std::string(detail::type_name_text<Op>.view())] =
              sample_op<Op>(detail::attributes_t<Op>{});
        });
    placements = {{type_name<HostPlacement>, sample_placement<HostPlacement>()},
                  {type_name<ReplicatedPlacement>, sample_placement<ReplicatedPlacement>()},
                  {type_name<Mirrored3Placement>, sample_placement<Mirrored3Placement>()},
                  {type_name<AdditivePlacement>, sample_placement<AdditivePlacement>()}};
  }
};

using call_log = std::vector<tracer::logged_call>;

/// The calls at one depth from `next` on, and those below them. Equal branches are counted.
std::string branches(const call_log& calls, std::size_t& next, std::size_t depth) {
  std::vector<std::pair<std::string, std::size_t>> counted;
  while (next != calls.size() && calls[next].depth == depth) {
    const detail::row_names names(*calls[next].op, *calls[next].row);
    const row_info& info = names.info();
    ++next;
    std::string text = join({to_string(info), "  [", to_string(info.kind), "]\n"});
    text += branches(calls, next, depth + 1);
    const auto same = std::find_if(counted.begin(), counted.end(),
                                   [&](const auto& one) { return one.first == text; });
    ++(same != counted.end() ? *same : counted.emplace_back(text, 0)).second;
  }
  std::string text;
  for (const auto& [branch, count] : counted)
    text += join({std::string(2 * depth, ' '), count == 1 ? "" : join({count, " x "}), branch});
  return text;
}

/// What an input holds when its op leaves no choice of element type; otherwise empty.
std::string fixed_choice(const row_entry& lowered, const std::string& input) {
  const std::string place = lowered.placement == "HostPlacement" ? "Host" : "Replicated";
  const auto position = &input - lowered.inputs.data();
  if (lowered.op->name == "Mux" && position == 0) return place + "BitTensor";
  return lowered.op->name == "Gather" && position == 1 ? place + "Uint64Tensor" : "";
}

/// `choice` picks among the samples of the first logical input, and the others follow it.
std::string lower_sample(const sample_book& book, const row_entry& lowered,
                         std::string_view choice) {
  call_types types{book.placements.at(lowered.placement).type()};
  std::vector<box_ref> operands;
  for (const std::string& input : lowered.inputs) {
    const sample_list& options = book.values.at(item_type(input));
    const std::string fixed = fixed_choice(lowered, input);
    const auto chosen = std::find_if(options.begin(), options.end(), [&](const sample& one) {
      return one.held == (fixed.empty() ? choice : fixed);
    });
    const box& value = (chosen != options.end() ? *chosen : options[0]).value;
    operands.insert(operands.end(), input.ends_with("...") ? 2 : 1, value);
    types.inputs.insert(types.inputs.end(), input.ends_with("...") ? 2 : 1, value.type());
  }
  types.output = book.values.at(lowered.output)[0].value.type();
  const box& attributes = book.ops.at(lowered.op->own_name());
  tracer session;
  // Kernels ask where a value came from, and every sample's handle names the first op.
  const HostPlacement alice("alice");
  constant.as<HostRing64Tensor>(session, alice, Literal(HostRing64Tensor(alice, 0)));
  call_log calls;
  session.kerntab_log = &calls;
  jump_table_of<tracer>.resolve(attributes.type(), types)(session, attributes,
                                                          book.placements.at(lowered.placement),
                                                          std::span<const box_ref>(operands));
  std::size_t next = 1;
  return join({"to ", session.traced().ops.size() - 1, " host ops:\n", branches(calls, next, 1)});
}

}  // namespace

std::string_view whole_library() { return "kerntab::math::kernels"; }

std::string library_table_text(std::string_view registry) {
  return registry.ends_with("math::kernels") ? table_text<math::kernels>() : table_text<builtin>();
}

void pick_from_library(gen_options& options) {
  const auto ensure = [](std::vector<std::string>& list, const char* item) {
    if (std::find(list.begin(), list.end(), item) == list.end()) list.insert(list.begin(), item);
  };
  if (options.from.empty()) options.from = "kerntab::builtin";
  ensure(options.includes, "<kerntab/kerntab.hpp>");
  ensure(options.usings, "kerntab");
  ensure(options.usings, "kerntab::math");  // `builtin` has some rows of its ops too.
  if (options.from.ends_with("math::kernels")) ensure(options.includes, "<kerntab/math.hpp>");
}

std::string describe_lowering(const row_entry& lowered, const std::string& held) {
  const sample_book book;
  const auto is_logical = [&](const std::string& input) {
    return book.values.at(item_type(input)).size() > 1 && fixed_choice(lowered, input).empty();
  };
  const auto logical = std::find_if(lowered.inputs.begin(), lowered.inputs.end(), is_logical);
  if (logical == lowered.inputs.end()) {
    if (!held.empty()) detail::fail({"--holding is for a row on a logical type, and this is none"});
    if (lowered.kind == kind::runtime) return "It does not lower: a symbolic session records it.\n";
    return "It lowers " + lower_sample(book, lowered, "");
  }
  std::vector<std::string_view> names;  // Those that need not move come first.
  for (const bool near : {true, false}) {
    for (const sample& one : book.values.at(item_type(*logical))) {
      if ((one.placement == book.placements.at(lowered.placement).type()) == near)
        names.push_back(one.held);
    }
  }
  for (const std::string_view name : names) {
    if (!held.empty() && name != held) continue;
    try {
      return join({"Holding a ", name, " (--holding names another), it lowers ",
                   lower_sample(book, lowered, name)});
    } catch (const error&) {
      if (!held.empty() || name == names.back()) throw;
    }
  }
  detail::fail({"--holding is one of ", joined(names, ", ")});
}

}  // namespace kerntab::cli
