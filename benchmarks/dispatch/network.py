"""Writes a classifier for examples/inference, with seeded weights."""

import numpy as np


def classifier(images: int, pixels: int, hidden: int) -> tuple[str, np.ndarray]:
    """The text of the network, and the chances that NumPy computes for it."""
    random = np.random.default_rng(1)

    def weights(rows: int, columns: int) -> np.ndarray:
        return np.round(random.normal(size=(rows, columns)) / np.sqrt(rows), 4)

    x, mask = random.integers(-9, 9, (images, pixels)), random.integers(0, 2, (images, pixels))
    first, bias, second, last = weights(pixels, hidden), weights(1, hidden), weights(hidden, hidden), weights(hidden, 10)
    tensors = {"pixels int8": x, "mask int32": mask, "first float": first, "bias float": bias, "second float": second, "last double": last}
    lines = [f"tensor {name} {len(items)} {items.shape[1]} {' '.join(map(str, items.flat))}" for name, items in tensors.items()]
    lines += ["x = Cast pixels as=float", "seen = Mul x mask", "sums = Linear seen first bias", "h = Relu sums", "more = Linear h second"]
    lines += ["update = Relu more slope=0.1", "both = Add h update", "wide = Cast both as=double", "scores = Linear wide last", "chances = Softmax scores temperature=8"]

    h = np.maximum(x * mask @ first + bias, 0)
    more = h @ second
    chances = np.exp((h + np.where(more < 0, 0.1 * more, more)) @ last / 8)
    return "\n".join(lines), chances / chances.sum(axis=1, keepdims=True)
