"""Turns measurements into ratios and a Markdown table."""

from support.goals import goals


def amount(measurement):
    value, unit = measurement["value"], measurement["unit"]
    for larger in ("µs", "ms", "s") if unit == "ns" else ():
        if value >= 1000:
            value, unit = value / 1000, larger
    return f"{value:,.0f} {unit}" if value >= 1000 else f"{value:.3g} {unit}"


def describe(measurement):
    notes = [f"{measurement['megabytes']} MB"] if "megabytes" in measurement else []
    if measurement.get("allocations", 0) >= 0.5:
        notes.append(f"{measurement['allocations']:.0f} alloc")
    return amount(measurement) + (f" ({', '.join(notes)})" if notes else "")


def ratios(results):
    """One entry per goal whose subject was measured."""
    for goal in goals():
        measured = results.get(goal.case, {})
        if goal.subject not in measured:
            continue
        entry = {"case": goal.case, "subject": goal.subject, "faster": goal.faster, "cost": goal.cost, "limit": goal.limit}
        entry |= {"extra": goal.extra, "megabytes": goal.megabytes, "note": goal.note}
        present = [peer for peer in goal.peers if peer in measured]
        entry["absent"] = [peer for peer in goal.peers if peer not in measured]
        if present:
            entry["peer"] = min(present, key=lambda peer: measured[peer]["value"])
            cost = measured[goal.subject]["value"] / measured[entry["peer"]]["value"]
            entry["ratio"] = 1 / cost if goal.faster else cost
            entry["met"] = entry["ratio"] >= goal.faster if goal.faster else cost <= (goal.cost or cost)
            if goal.extra:
                entry["met"] = round(measured[goal.subject]["value"] - measured[entry["peer"]]["value"]) <= goal.extra
        if goal.megabytes:
            entry["met"] = entry.get("met", True) and measured[goal.subject]["megabytes"] <= goal.megabytes
        if goal.limit:
            entry["met"] = round(measured[goal.subject]["value"]) <= goal.limit
        yield entry


def ratio_text(entry: dict) -> str:
    if not entry["faster"]:
        return f"{entry['ratio']:.2f}x"
    return f"{entry['ratio']:.2f}x faster" if entry["ratio"] >= 1 else f"{1 / entry['ratio']:.2f}x slower"


def table(results, entries):
    lines = ["| Case | Measured | Beside | Ratio | Goal |", "|---|---|---|---|---|"]
    for entry in entries:
        measured = results[entry["case"]]
        subject, *peer = (f"{name} {describe(measured[name])}" for name in (entry["subject"], entry.get("peer")) if name)
        beside = "; ".join(peer + [f"{name} absent" for name in entry["absent"]])
        ratio = ratio_text(entry) if peer else ""
        goal = f"≥ {entry['faster']}" if entry["faster"] else f"≤ {entry['cost'] or entry['limit']}"
        if not (entry["faster"] or entry["cost"] or entry["limit"]):
            goal = f"≤ {entry['extra']} more" if entry["extra"] else "runs"
        goal += f", in {entry['megabytes']} MB" if entry["megabytes"] else ""
        case = entry["case"] + (f" ({entry['note']})" if entry["note"] else "")
        if entry["limit"]:
            beside = ", ".join(f"{name} {one['value']:.0f}" for name, one in measured.items() if name != entry["subject"])
        lines.append(f"| {case} | {subject} | {beside} | {ratio} | {goal}{'' if entry.get('met', True) else ', **missed**'} |")
    return "\n".join(lines)
