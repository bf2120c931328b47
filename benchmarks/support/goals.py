"""The ratios that kerntab is held to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Goal:
    """`subject` against the best of `peers`: at least `faster` times as fast, or at most `cost` times their cost."""

    case: str
    subject: str
    peers: tuple
    faster: float = None
    cost: float = None
    limit: float = None  # For a figure that needs no peer: the most that it may be.
    extra: float = None  # The most by which it may exceed its peer.
    megabytes: float = None
    note: str = ""  # Where the two sides' work differs.


def goals():
    for compiler in "g++", "clang":
        yield Goal(f"compile 141 families, {compiler}", "kerntab", ("the core alone",), cost=2)
        for peer in "plain overloads", "constrained templates":
            yield Goal(f"compile 141 families, {compiler}", "kerntab", (peer,))
        yield Goal(f"compile 1,061 rows, {compiler}", "kerntab", ("plain overloads",), cost=2)
        yield Goal(f"compile 1,061 rows, {compiler}", "kerntab", ("mp_find_if", "hana::map"), faster=1)
        yield Goal(f"compile by size, {compiler}", "1,000 rows", ("100 rows",), cost=12)
        yield Goal(f"compile by size, {compiler}", "10,000 rows", ("1,000 rows",), cost=12)
        yield Goal(f"compile a minimal file, {compiler}", "core", ("c10",), cost=0.15)
        yield Goal(f"compile a minimal file, {compiler}", "share slice reveal", ("c10",), cost=0.45)
        yield Goal(f"compile a linked file, {compiler}", "linked", ("header alone",), cost=1.4)
        yield Goal(f"compile a linked sigmoid, {compiler}", "linked sigmoid", ("math alone",), cost=1.4)
        yield Goal(f"linked call, {compiler}", "linked", ("out of line",), extra=3)
        yield Goal(f"compile a jump table, {compiler}", "1,500 rows", ("thunks written out",), cost=5)
        yield Goal(f"compile a jump table, {compiler}", "5,940 rows", ("594 rows",), cost=12, megabytes=2048)
    yield Goal("bind, instructions", "bound", ("dispatch",), cost=1.1)
    yield Goal("bind, a call", "bound", ("dispatch",))
    yield Goal("bind, among 100 ops", "by name", (), limit=300)
    yield Goal("bind, among 100 ops", "with casts", (), limit=2000)
    for ours, theirs in ("kerntab, by name", "Arrow CallFunction"), ("kerntab, bound", "Arrow executor"):
        yield Goal("bind, add 1 integer", ours, (theirs,), faster=2)
        yield Goal("bind, add 2,048 integers", ours, (theirs,), faster=1)
    yield Goal("values, a network", "best level", ("baseline",), faster=1)
    for view in "view, index", "view, slice":
        yield Goal(view, "kerntab", ("xtensor",), faster=3)
        yield Goal(view, "kerntab", ("libtorch",), faster=10)
        yield Goal(view, "kerntab replicated", ("kerntab",), cost=6)
    yield Goal("replicated view by size", "1 GB", ("1 KB",), cost=1.1)
    for size in "64 KiB", "64 MiB":
        for view in "rows", "step 2", "reversed", "column", "runs of 3":
            faster = {"step 2": 1.3, "runs of 3": 2.5}.get(view, 0.95) if size == "64 KiB" else 0.95
            for output in "warm", "fresh":
                yield Goal(f"copy {view}, {size}, {output}", "kerntab", ("NumPy", "libtorch", "Eigen"), faster=faster)
    for power in 16, 20, 26:
        yield Goal(f"copy bits, 2^{power}", "kerntab", ("NumPy",), faster=4, note="packed bits beside bytes")
    yield Goal("dispatch, instructions", "kerntab", ("OpenMethod",), cost=1, note="lookup and call")
    for name in "one operand", "two operands", "three operands", "variadic row", "miss":
        yield Goal("dispatch, instructions", name, ("kerntab",), cost=1.5, note="5,940 rows beside 59")
    for order in "predictable", "shuffled":
        yield Goal(f"dispatch, {order}", "kerntab", ("OpenMethod",), faster=1, note="lookup and call")
    for threads in "1 thread", "2 threads":
        for case in "open registry", "open registry, scoped":
            yield Goal(f"{case}, {threads}", "kerntab", ("mutex and maps",), faster=1, note="lookup and call")
            yield Goal(f"{case}, {threads}", "kerntab", ("c10 boxed",), faster=2, note="lookup and call beside call alone")
        yield Goal(f"open registry, resolve, {threads}", "kerntab", ("mutex and maps",), faster=2, note="lookup and call")
        yield Goal(f"resolved call, {threads}", "kerntab", ("c10 boxed",), faster=5, note="call alone")
    for rows in "any row", "first row":
        yield Goal(f"python call, {rows}", "kerntab", ("pybind11 overloads",))
    yield Goal("program, instructions", "kerntab", (), limit=150)
    for resource in "time", "memory":
        yield Goal(f"program, {resource}", "10x", ("1x",), cost=12)
    yield Goal("program, a chain of a million ops", "kerntab", ())
    for command in "gen from TSV", "gen from Rust", "list", "matrix", "diff":
        yield Goal(f"tables, {command}", "100,000 rows", ("10,000 rows",), cost=12)
    yield Goal("binary size", "selected rows", ("all rows",), cost=1)
    for security in "tls", "plaintext":
        yield Goal(f"transfer 256 MiB, {security}", "kerntab", ("bare gRPC",), faster=0.7)
    yield Goal("program, by parties", "three processes", ("one process",), cost=3.5)
    for name in "Mul of 1,000,000", "Relu of 100,000", "Div of 10,000", "Sigmoid of 10,000", "Dot of 1000 x 1000":
        yield Goal(f"secret {name}", "kerntab", ("unchecked",))
        yield Goal(f"secret {name}, with inputs", "unchecked", ("earlier",), cost=1)
        yield Goal(f"secret {name}, bytes", "kerntab", ("unchecked",))
        yield Goal(f"secret {name}, bytes", "unchecked", ("MP-SPDZ",), cost=2)
    for name in "two-layer network", "logistic regression":
        yield Goal(f"secret {name}", "unchecked", ("earlier",), cost=1)
        for way, most in ("with bounds", 1.1), ("kerntab", 1.5):
            for case, bar in (name, most), (f"{name}, bytes", most), (f"{name}, rounds", None):
                yield Goal(f"secret {case}", way, ("unchecked",), cost=bar)
    for name in "CNN on 32 images", "100 trees on 1,000 rows", "median of 10,000":
        yield Goal(f"model, {name}", "Python", ("command line",), cost=1.1)
        yield Goal(f"model, {name}, rounds", "kerntab", () if "median" in name else ("smaller",), cost=1)
        yield Goal(f"model, {name}, bytes", "kerntab", ())
        yield Goal(f"model, {name}, tracing and lowering", "kerntab", (), limit=1000)
    yield Goal("secret logistic regression, lowering", "100 iterations", ("10 iterations",), cost=12)
    for name in "exp(2)", "two-layer network":
        yield Goal(f"10 ms away, {name}", "kerntab", ("rounds x delay + no delay",), cost=1.2)
    yield Goal("10 ms away, small Dots", "100 of them", ("1 of them",), cost=1.5)
    for element in "float32", "float64", "ring64":
        for size in "100 x 100", "1000 x 1000", "1000 x 1000 by a vector":
            yield Goal(f"host Dot, {element}, {size}", "kerntab", ("Eigen",), faster=1)
    for owner in "a party", "a fourth role":
        yield Goal(f"share, by {owner}", "kerntab", ("AES-CTR",), cost=1.5)
        yield Goal(f"share, by {owner}", "kerntab", ("AES-CTR, each mask once",), cost=1.5)
