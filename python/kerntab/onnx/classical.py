"""The operators of ai.onnx.ml that scikit-learn and XGBoost export."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..elementwise import sigmoid
from ..reducing import softmax
from ..value import Function, Tensor, Value
from .operators import take
from .registry import missing_number, operator, require, require_small

Ints = Sequence[int]
Floats = Sequence[float]
COMPARISONS: dict[str, Function] = {"LEQ": np.less_equal, "LT": np.less, "GTE": np.greater_equal, "GT": np.greater, "EQ": np.equal, "NEQ": np.not_equal}

operator("ai.onnx.ml.ArrayFeatureExtractor")(lambda x, indices: take(np.atleast_2d(x), np.ravel(indices), -1))
operator("ai.onnx.ml.ZipMap")(lambda x, *, classlabels_int64s=(), classlabels_strings=(): x)


@dataclass(frozen=True)
class Scaled:
    """The result of a Scaler that only trees read. They compare its operand, as float32 arithmetic would have it."""

    x: Value
    offset: np.ndarray
    scale: np.ndarray

    def last_within(self, features: np.ndarray, limits: np.ndarray, is_strict: np.ndarray) -> np.ndarray:
        """For each branch, the largest float32 that is scaled to no more than its limit, or to less."""
        offset, scale = (np.broadcast_to(one, self.x.shape[-1:])[features] for one in (self.offset, self.scale))

        def number(rank: np.ndarray) -> np.ndarray:
            return np.copysign(np.abs(rank).astype(np.uint32).view(np.float32), rank).astype(np.float32)

        low, high = (np.full(len(limits), sign * 0x7F800000) for sign in (-1, 1))
        with np.errstate(all="ignore"):
            while np.any(high - low > 1):
                middle = (low + high) // 2
                scaled = (number(middle) - offset) * scale
                is_within = np.where(is_strict, scaled < limits, scaled <= limits)
                low, high = np.where(is_within, middle, low), np.where(is_within, high, middle)
        return number(low).astype(float)


@operator("ai.onnx.ml.Scaler")
def scaler(x: Tensor, *, offset: Floats = (0.0,), scale: Floats = (1.0,), secret: Function, before_trees: bool) -> Tensor:
    if before_trees and isinstance(x, Value):
        sign = np.where(np.array(scale) < 0, -1, 1)  # It is as secret as the scale.
        return Scaled(x * secret(sign), (offset * sign).astype(np.float32), np.abs(scale).astype(np.float32))
    return (x - secret(offset)) * secret(scale)


@operator("ai.onnx.ml.Normalizer")
def normalizer(x: Tensor, *, norm: str = "MAX") -> Tensor:
    require(norm in ("MAX", "L1", "L2"), f"norm = {norm}")
    if norm == "L2":  # The squares of a small row would be rounded to zero.
        x = normalizer(x, norm="L1")
    size = np.max(x, -1, keepdims=True) if norm == "MAX" else np.linalg.norm(x, {"L1": 1, "L2": 2}[norm], -1, keepdims=True)
    return x / (size + (size == 0))


def transformed(scores: Tensor, post_transform: str) -> Tensor:
    require(post_transform in ("NONE", "LOGISTIC", "SOFTMAX"), f"post_transform = {post_transform}")
    return scores if post_transform == "NONE" else sigmoid(scores) if post_transform == "LOGISTIC" else softmax(scores, -1)


def classified(scores: Tensor, post_transform: str, numbers: Ints, names: Sequence[str]) -> tuple[Tensor, Tensor]:
    best = np.argmax(scores, -1)
    if names:
        best.labels = np.array(names)
    return best if names or list(numbers) == list(range(len(numbers))) else take(np.array(numbers), best, 0), transformed(scores, post_transform)


def linear(x: Tensor, coefficients: Floats, intercepts: Floats, secret: Function) -> Tensor:
    scores = np.atleast_2d(x) @ secret(np.reshape(coefficients, (-1, x.shape[-1])).T)
    return scores + secret(intercepts) if intercepts else scores


@operator("ai.onnx.ml.LinearRegressor")
def linear_regressor(x: Tensor, *, coefficients: Floats, intercepts: Floats = (), targets: int = 1, post_transform: str = "NONE", secret: Function) -> Tensor:
    return transformed(linear(x, coefficients, intercepts, secret), post_transform)


@operator("ai.onnx.ml.LinearClassifier")
def linear_classifier(
    x: Tensor, *, coefficients: Floats, intercepts: Floats = (), classlabels_ints: Ints = (), classlabels_strings: Sequence[str] = (), multi_class: int = 0, post_transform: str = "NONE", secret: Function
) -> Tensor:
    scores = linear(x, coefficients, intercepts, secret)
    require(scores.shape[-1] > 1, "one row of coefficients for two classes")
    return classified(scores, post_transform, classlabels_ints, classlabels_strings)


def forest(x: Tensor, nodes: dict[str, Any], leaves: Sequence[Any], width: int, secret: Function) -> Tensor:
    """The sum of the leaves that each row reaches. `leaves` are the lists of trees, nodes, columns and weights.

    Every branch is compared at once. Then all the trees are walked together, a level in a round.
    """
    ids = list(zip(nodes["treeids"], nodes["nodeids"]))
    place, modes = {one: i for i, one in enumerate(ids)}, np.array([mode.removeprefix("BRANCH_") for mode in nodes["modes"]])
    require(set(modes) <= {"LEAF", *COMPARISONS}, f"nodes_modes = {sorted(set(modes) - {'LEAF', *COMPARISONS})}")
    children = np.array([[place.get((tree, child), 0) for (tree, _), child in zip(ids, nodes[side])] for side in ("truenodeids", "falsenodeids")])
    require_small([width])
    weights = np.zeros((len(ids), width))
    for tree, node, column, weight in zip(*leaves):
        weights[place[tree, node], column] += weight

    features, thresholds = np.array(nodes["featureids"]), np.array(nodes["values"])
    if isinstance(x, Scaled) and {"EQ", "NEQ"} & set(modes):
        x = (x.x - secret(x.offset)) * secret(x.scale)
    elif isinstance(x, Scaled):
        thresholds, x = x.last_within(features, thresholds, np.isin(modes, ["LT", "GTE"])), x.x
        modes = np.array([{"LT": "LEQ", "GTE": "GT"}.get(mode, mode) for mode in modes])
    missing = missing_number(x.program)
    takes_missing = any(one.missing_as is not None for one in x.program.inputs.values())
    limit = missing - 1 if takes_missing else 2.0 ** x.program.precision[0] - 1
    thresholds = np.clip(thresholds, -limit, limit) if takes_missing else np.nan_to_num(thresholds, nan=np.nan, posinf=limit, neginf=-limit)
    # LightGBM parts zero from its neighbours at 1e-35, which must not be rounded to zero.
    thresholds = np.sign(thresholds) * np.maximum(abs(thresholds), 2.0 ** -x.program.precision[1])
    columns, groups = np.atleast_2d(x).T, {mode: np.flatnonzero(modes == mode) for mode in COMPARISONS if mode in modes}
    outcomes = [COMPARISONS[mode](np.take(columns, features[group], 0), secret(thresholds[group, None])) for mode, group in groups.items()]
    # A missing value is above every threshold, so a branch that sends it the other way flips its outcome for it.
    tracks_true = np.array(nodes["missing_value_tracks_true"] or [0] * len(ids), bool)
    flips = [tracks_true[group] != (mode in ("GT", "GTE", "NEQ")) for mode, group in groups.items()]
    if takes_missing and any(map(np.any, flips)):
        is_missing = np.concatenate([columns > limit, np.zeros((1, columns.shape[1]), bool)])
        outcomes = [one ^ np.take(is_missing, np.where(flip, features[group], -1), 0) for one, flip, group in zip(outcomes, flips, groups.values())]
    row_of = np.zeros(len(ids), int)
    row_of[[one for group in groups.values() for one in group]] = np.arange(np.count_nonzero(modes != "LEAF"))

    level = np.setdiff1d(np.arange(len(ids)), children[:, modes != "LEAF"])
    reached = np.broadcast_to(x.program.value_of(True), (len(level), columns.shape[1]))
    ends: list[np.ndarray] = []
    ends_reached, holds = [], np.concatenate(outcomes) if outcomes else None
    while len(level):
        require(sum(len(one) for one in ends) + len(level) <= len(ids), "nodes that form no trees")
        is_leaf = modes[level] == "LEAF"
        if is_leaf.any():
            ends.append(level[is_leaf])
            ends_reached.append(np.take(reached, np.flatnonzero(is_leaf), 0))
        if is_leaf.all():
            break
        parents = np.take(reached, np.flatnonzero(~is_leaf), 0)
        taken = parents & np.take(holds, row_of[level[~is_leaf]], 0)
        reached, level = np.concatenate([taken, parents ^ taken]), children[:, level[~is_leaf]].ravel()
    return (secret(weights[np.concatenate(ends)].T) @ np.concatenate(ends_reached)).T


@operator("ai.onnx.ml.TreeEnsembleRegressor")
def tree_regressor(
    x: Tensor, *, nodes_treeids: Ints, nodes_nodeids: Ints, nodes_modes: Sequence[str], nodes_featureids: Ints, nodes_values: Floats, nodes_truenodeids: Ints, nodes_falsenodeids: Ints,
    target_treeids: Ints, target_nodeids: Ints, target_ids: Ints, target_weights: Floats, n_targets: int = 1, aggregate_function: str = "SUM", base_values: Floats = (),
    post_transform: str = "NONE", nodes_hitrates: Floats = (), nodes_missing_value_tracks_true: Ints = (), secret: Function,
) -> Tensor:  # fmt: skip
    require(aggregate_function in ("SUM", "AVERAGE"), f"aggregate_function = {aggregate_function}")
    nodes = {name.removeprefix("nodes_"): one for name, one in locals().items()}
    sums = forest(x, nodes, (target_treeids, target_nodeids, target_ids, target_weights), n_targets, secret)
    scores = sums / len(set(nodes_treeids)) if aggregate_function == "AVERAGE" else sums
    return transformed(scores + secret(base_values) if base_values else scores, post_transform)


@operator("ai.onnx.ml.TreeEnsembleClassifier")
def tree_classifier(
    x: Tensor, *, nodes_treeids: Ints, nodes_nodeids: Ints, nodes_modes: Sequence[str], nodes_featureids: Ints, nodes_values: Floats, nodes_truenodeids: Ints, nodes_falsenodeids: Ints,
    class_treeids: Ints, class_nodeids: Ints, class_ids: Ints, class_weights: Floats, classlabels_int64s: Ints = (), classlabels_strings: Sequence[str] = (), base_values: Floats = (),
    post_transform: str = "NONE", nodes_hitrates: Floats = (), nodes_missing_value_tracks_true: Ints = (), secret: Function,
) -> Tensor:  # fmt: skip
    nodes = {name.removeprefix("nodes_"): one for name, one in locals().items()}
    width = len(classlabels_strings or classlabels_int64s)
    has_one_score = width == 2 and len(set(class_ids)) == 1
    columns = [0] * len(class_ids) if has_one_score else class_ids
    scores = forest(x, nodes, (class_treeids, class_nodeids, columns, class_weights), 1 if has_one_score else width, secret)
    if base_values:
        scores = scores + secret(base_values[-1:] if has_one_score else base_values)
    if has_one_score:
        # It is the chance of the second class where it can be one, and otherwise that class's margin.
        is_chance = post_transform == "NONE" and min(class_weights) >= 0
        scores = np.concatenate([int(is_chance) - scores, scores], -1)
        if is_chance:  # ONNX adds in float32, where a chance this near to a half is a tie, and goes to the first class.
            return classified(scores + [2.0**-24, 0], "NONE", classlabels_int64s, classlabels_strings)[0], scores
    return classified(scores, post_transform, classlabels_int64s, classlabels_strings)
