"""Draws measurements as SVG. Each bar is a cost, so shorter is better."""

from itertools import groupby
from pathlib import Path

from support.report import amount

Results = dict[str, dict[str, dict]]


def draw(results: Results, cases: list[str], path: Path) -> None:
    import matplotlib

    matplotlib.use("svg")
    matplotlib.rcParams["svg.fonttype"] = "none"
    from matplotlib import pyplot

    heights = [len(results[case]) + 1.4 for case in cases]
    figure, axes = pyplot.subplots(len(cases), figsize=(7, 0.22 * sum(heights)), squeeze=False, gridspec_kw={"height_ratios": heights}, layout="constrained")
    for case, (axis,) in zip(cases, axes):
        names, measured = list(results[case]), list(results[case].values())
        colours = ["#1f6feb" if name.startswith("kerntab") else "#8c959f" for name in names]
        bars = axis.barh(names, [one["value"] for one in measured], color=colours)
        axis.bar_label(bars, [amount(one) for one in measured], padding=3, fontsize=8)
        axis.set_title(case, loc="left", fontsize=9, fontweight="bold", pad=2)
        axis.set(xticks=[], frame_on=False, ylim=(len(names) - 0.5, -0.5))
        axis.tick_params(labelsize=8, length=0)
        axis.margins(x=0.2)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
    pyplot.close(figure)


def write_charts(results: Results, folder: Path) -> None:
    """One for each group of cases."""
    for group, cases in groupby(sorted(results), key=lambda case: case.replace(",", "").split()[0]):
        draw(results, list(cases), folder / f"{group}.svg")
