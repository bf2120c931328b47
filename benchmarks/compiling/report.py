"""Shows compile costs as a Markdown table, and as charts against the number of rows."""

from pathlib import Path

from compiling.cases import Case
from compiling.costs import Cost

Results = list[tuple[Case, str, dict[str, Cost]]]  # With the compiler, and the cost of each file.
MEASURES = {"seconds": "Time, s", "megabytes": "Memory, MB", "kilobytes": "Code, KB", "instructions": "Instructions a call"}


def table(results: Results) -> str:
    def cell(ours: float | None, theirs: float | None) -> str:
        if ours is None or not theirs:
            return ""
        return " / ".join(f"{one:.0f}" if one >= 100 else f"{one:.3g}" for one in (ours, theirs)) + f" = {ours / theirs:.2f}x"

    lines = ["| Case | Compiler | Beside | " + " | ".join(MEASURES.values()) + " |", "|---" * (3 + len(MEASURES)) + "|"]
    for case, compiler, costs in results:
        (_, ours), (peer, theirs), *_ = costs.items()
        lines.append(f"| {case.name} | {compiler} | {peer} | " + " | ".join(cell(getattr(ours, one), getattr(theirs, one)) for one in MEASURES) + " |")
    return "\n".join(lines)


def draw_growth(results: Results, path: Path) -> None:
    import matplotlib

    matplotlib.use("svg")
    matplotlib.rcParams["svg.fonttype"] = "none"
    from matplotlib import pyplot

    compilers = list(dict.fromkeys(compiler for _, compiler, _ in results))
    figure, grid = pyplot.subplots(len(compilers), 3, figsize=(10, 2.8 * len(compilers)), squeeze=False, layout="constrained")
    for compiler, axes in zip(compilers, grid):
        points = [(case.rows, costs) for case, used, costs in results if case.rows and used == compiler]
        for axis, (measure, title) in zip(axes, MEASURES.items()):
            for name in points[0][1]:
                values = [getattr(costs[name], measure) for _, costs in points]
                axis.plot([rows for rows, _ in points], values, marker=".", label=name, linewidth=2.5 if name == "kerntab" else 1)
            axis.set(title=f"{title}, {compiler}", xlabel="rows")
    grid[0][0].legend(frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
