"""usage: train.py FOLDER

Trains a two-layer network to tell which of three spirals a point lies on. It saves the weights, some
new points as x.npy, and its own predictions for them as expected.npy.
"""

import sys
from pathlib import Path

import numpy as np

random = np.random.default_rng(0)


def spirals(count: int) -> tuple[np.ndarray, np.ndarray]:
    arm, radius = random.integers(0, 3, count), random.uniform(0.1, 1, count)
    angle = 2.1 * arm + 4 * radius + random.normal(0, 0.15, count)
    return np.stack([radius * np.sin(angle), radius * np.cos(angle)], axis=1), arm


def layers(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    hidden = np.maximum(x @ weights["w1"] + weights["b1"], 0)
    return hidden, hidden @ weights["w2"] + weights["b2"]


weights = {"w1": random.normal(0, 1, (2, 32)), "b1": np.zeros(32), "w2": random.normal(0, 0.2, (32, 3)), "b2": np.zeros(3)}
points, arms = spirals(300)
for _ in range(1000):
    hidden, scores = layers(points)
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    outer = (powers / powers.sum(axis=1, keepdims=True) - np.eye(3)[arms]) / len(points)
    inner = outer @ weights["w2"].T * (hidden > 0)
    for name, slope in {"w1": points.T @ inner, "b1": inner.sum(0), "w2": hidden.T @ outer, "b2": outer.sum(0)}.items():
        weights[name] -= slope

points, arms = spirals(100)
predictions = layers(points)[1].argmax(axis=1)
for name, array in {**weights, "x": points, "expected": predictions}.items():
    np.save(Path(sys.argv[1], f"{name}.npy"), array)
print(f"in the clear, the network is right about {(predictions == arms).sum()} of 100 new points")
