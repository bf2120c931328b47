/// Note: how plain transfers are found.
///
/// The audit follows masks through a networked program, so it needs no word of what is a share. A
/// mask is a uniform sample from a fresh seed, or from a seed of a generated key. A value is hidden
/// from a role when a mask that the role has never met is in it exactly once, by addition or xor,
/// and was drawn in the shape of all that it is added to. A Load may give anything that its role
/// has saved. Any other value that comes from another role's data is a plain transfer, and so is
/// one that brings a mask which hid such data from that role before.

#include <cstddef>
#include <cstdint>
#include <kerntab/program/passes.hpp>
#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <valarray>
#include <vector>
#include "program/shapes.hpp"

namespace kerntab {
namespace detail {
namespace {

class transfer_audit {
 public:
  explicit transfer_audit(const packed_program& networked)
      : ops_(&networked), values_(networked.size()) {
    number_masks();
  }

  std::vector<reveal_site> plain_sites() {
    std::vector<std::size_t> uses(values_.size());
    for (std::size_t at = 0; at != uses.size(); ++at) {
      for (const std::size_t from : (*ops_)[at].inputs) ++uses[from];
    }
    std::vector<reveal_site> sites;
    for (std::size_t at = 0; at != values_.size(); ++at) {
      const op_view step = (*ops_)[at];
      values_[at] = contents_of(at);
      if (is_one_of<Save>(step)) {
        contents& stored = saved_.try_emplace(host_name_of(step), values_[at]).first->second;
        stored.owners.insert(values_[at].owners.begin(), values_[at].owners.end());
        stored.used |= values_[at].used;
      }
      const auto* const send = step.op.get_if<Send>();
      if (send != nullptr && send->receiver != host_name_of(step) &&
          !arrives_hidden(values_[at], send->receiver))
        sites.push_back({ops_->name_of(step.at), ops_->position_of(step.at), send->receiver,
                         step.kind.in_reveal});
      for (const std::size_t from : step.inputs) {
        if (--uses[from] == 0) values_[from] = {};
      }
    }
    return sites;
  }

 private:
  /// A bit for each mask. (Boost 1.74's dynamic_bitset does not compile with libc++.)
  using mask_set = std::valarray<std::uint64_t>;
  static void insert(mask_set& masks, std::size_t mask) {
    masks[mask / 64] |= std::uint64_t{1} << mask % 64;
  }
  static bool any(const mask_set& masks) { return masks.max() != 0; }
  [[nodiscard]] mask_set no_masks() const { return mask_set(mask_count_ / 64 + 1); }

  static constexpr std::size_t no_mask = SIZE_MAX;

  struct contents {
    std::set<std::string_view> owners;  ///< Whose data it comes from.
    mask_set used;                      ///< The masks that it depends on.
    mask_set added_once;
    std::size_t shape = no_op;  ///< An op whose result is sure to have the same shape.
  };

  struct knowledge {
    mask_set met;     ///< The masks that a role can draw, or that something it got depends on.
    mask_set hiding;  ///< Those that keep from it what it got.
  };

  /// Gives a number to each Sample, and to each pair of a key and a nonce. A role that ever holds a
  /// key has met all of its masks.
  void number_masks() {
    std::vector<std::size_t> key_of(values_.size(), no_op);
    std::map<std::size_t, std::set<std::string_view>> key_holders;
    std::map<std::pair<std::size_t, block>, std::size_t> masks;
    std::set<std::size_t> stored_keys;
    mask_of_.assign(values_.size(), no_mask);
    for (std::size_t at = 0; at != values_.size(); ++at) {
      const op_view step = (*ops_)[at];
      if (is_one_of<PrfKeyGen, Sample>(step)) key_of[at] = at;
      if (is_one_of<Identity, Send, Receive, Output>(step) &&
          (step.kind.output == type_of<HostPrfKey> || is_one_of<Send>(step)))
        key_of[at] = key_of[step.inputs[0]];
      if (key_of[at] != no_op) key_holders[key_of[at]].insert(host_name_of(step));
      // What is drawn from a key that comes back by a Load could not be followed.
      if (is_one_of<Save>(step)) stored_keys.insert(key_of[step.inputs[1]]);
      const auto* const derived = step.op.get_if<DeriveSeed>();
      const std::size_t key = derived != nullptr        ? key_of[step.inputs[0]]
                              : is_one_of<Sample>(step) ? at
                                                        : no_op;
      if (key != no_op)
        mask_of_[at] =
            masks.try_emplace({key, derived != nullptr ? derived->sync_key : block{}}, masks.size())
                .first->second;
    }
    mask_count_ = masks.size();
    for (const auto& [drawn, mask] : masks) {
      if (stored_keys.contains(drawn.first) && is_one_of<PrfKeyGen>((*ops_)[drawn.first]))
        std::replace(mask_of_.begin(), mask_of_.end(), mask, no_mask);
      for (const std::string_view holder : key_holders[drawn.first])
        insert(knowledge_of(holder).met, mask);
    }
  }

  knowledge& knowledge_of(std::string_view role_name) {
    return roles_.try_emplace(role_name, knowledge{no_masks(), no_masks()}).first->second;
  }

  [[nodiscard]] std::size_t shape_of(std::size_t at) const {
    const op_view step = (*ops_)[at];
    const std::span<const op_number> operands = step.inputs;
    if (const auto like = input_with_its_shape(step)) return values_[operands[*like]].shape;
    if (operands.empty() || !(is_elementwise(step) || is_one_of<Receive>(step))) return at;
    const std::size_t first = values_[operands[0]].shape;
    const auto is_alike = [&](std::size_t from) { return values_[from].shape == first; };
    return std::all_of(operands.begin(), operands.end(), is_alike) ? first : at;
  }

  [[nodiscard]] contents contents_of(std::size_t at) const {
    const op_view step = (*ops_)[at];
    contents made{{}, no_masks(), no_masks(), shape_of(at)};
    if (step.kind.output == type_of<HostShape>) return made;  // Shapes are public.
    if (const auto stored = saved_.find(host_name_of(step));
        is_one_of<Load>(step) && stored != saved_.end()) {
      made.owners = stored->second.owners;
      made.used = stored->second.used;
    }
    if (is_one_of<Input, Load>(step)) made.owners.insert(host_name_of(step));
    for (const std::size_t from : step.inputs) {
      const contents& part = values_[from];
      made.owners.insert(part.owners.begin(), part.owners.end());
      made.added_once = (made.added_once & ~part.used) | (part.added_once & ~made.used);
      made.used |= part.used;
    }
    if (mask_of_[at] != no_mask) {
      insert(made.used, mask_of_[at]);
      made.added_once = made.used;
    }
    const bool may_broadcast = made.shape == at && is_one_of<Add, AddN, Sub, Xor>(step);
    if (!keeps_masks_whole(step) || may_broadcast) made.added_once = 0;
    return made;
  }

  static bool keeps_masks_whole(const op_view& step) {
    const bool whole_ring = step.kind.output == type_of<HostBitTensor>;
    if (const auto* const drawn = step.op.get_if<SampleSeeded>())
      return whole_ring || !drawn->max_value;
    if (const auto* const drawn = step.op.get_if<Sample>()) return whole_ring || !drawn->max_value;
    return is_one_of<Add, AddN, Sub, Neg, Xor, Identity, Send, Receive, DeriveSeed>(step);
  }

  bool arrives_hidden(const contents& value, std::string_view receiver) {
    knowledge& known = knowledge_of(role(receiver).name());
    const mask_set fresh = value.added_once & ~known.met;
    const bool from_others = value.owners.size() > (value.owners.contains(receiver) ? 1U : 0U);
    const bool telling = from_others || any(value.used & known.hiding);
    if (telling) known.hiding |= fresh;
    known.met |= value.used;
    return !telling || any(fresh);
  }

  const packed_program* ops_;
  std::vector<contents> values_;
  std::vector<std::size_t> mask_of_;
  std::size_t mask_count_ = 0;
  std::map<std::string_view, knowledge> roles_;
  std::map<std::string_view, contents> saved_;
};

}  // namespace

std::vector<reveal_site> plain_transfers(packed_program lowered) {
  const packed_program ops = networked(std::move(lowered));
  return transfer_audit(ops).plain_sites();
}

}  // namespace detail

std::vector<reveal_site> plain_transfers(const program& lowered) {
  return detail::plain_transfers(detail::packed_program(lowered));
}

}  // namespace kerntab
