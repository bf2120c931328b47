#pragma once

#include <kerntab/ops/detail/library_session.hpp>
//
#include <kerntab/ops/bits.hpp>
#include <kerntab/ops/checks.hpp>
#include <kerntab/ops/constants.hpp>
#include <kerntab/ops/conversion.hpp>
#include <kerntab/ops/indexing.hpp>
#include <kerntab/ops/io.hpp>
#include <kerntab/ops/logic.hpp>
#include <kerntab/ops/products.hpp>
#include <kerntab/ops/random.hpp>
#include <kerntab/ops/sharing.hpp>
#include <kerntab/ops/sums.hpp>

namespace kerntab {

/// The rows for indexing, sharing and conversion, and for sums and products on hosts. Put your own
/// over it with `overlay`, since a later version may have more.
struct builtin
    : lazy_registry<IndexAxisRows, IndexRows, SliceRows, ConcatRows, ShareRows, RevealRows,
                    LogicalShareRows, LogicalRevealRows, MirrorRows, DemirrorRows, IdentityRows,
                    ShapeRows, FillRows, AddRows, SubRows, XorRows, AndRows, ShlDimRows,
                    BitDecomposeRows, PrfKeyGenRows, DeriveSeedRows, SampleSeededRows, CastRows,
                    RingFixedpointEncodeRows, RingFixedpointDecodeRows, FixedpointEncodeRows,
                    FixedpointDecodeRows, SampleRows, AddNRows, NegRows, MulRows, DotRows, ShlRows,
                    ShrRows, RingInjectRows, CastToRows, InputRows, InputTensorRows, LoadRows,
                    LoadTensorRows, ConstantRows, OutputRows, SaveRows, ExpectRows, AffineRows,
                    LowBitsRows, detail::ops::builtin_checks, detail::ops::builtin_conversion,
                    detail::ops::builtin_io> {
  using kerntab_compiled = builtin;  // Not for callers.
};

}  // namespace kerntab
