from statistics import median
from time import perf_counter


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names: str) -> None:
    row(*names)
    print("|" + "---|" * len(names))


def times(ratio: float, is_met: bool) -> str:
    return f"{ratio:.1f}×" + ("" if is_met else " **missed**")


def race(*runners, repeats: int = 5) -> list[float]:
    """Each one's median time in ms. They take turns, so that drift is shared."""
    laps = [[] for _ in runners]
    for _ in range(repeats):
        for runner, own in zip(runners, laps):
            start = perf_counter()
            runner()
            own.append(1000 * (perf_counter() - start))
    return [median(own) for own in laps]
