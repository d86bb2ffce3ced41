"""Time rivals side by side."""

import time
from collections.abc import Callable
from statistics import median

Job = Callable[[], object]


def seconds(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def in_turns(rounds: int, **rivals: Job) -> dict[str, float]:
    """Each rival's median seconds. Turns alternate, to share any noise."""
    turns = [[seconds(job) for job in rivals.values()] for _ in range(rounds)]
    return dict(zip(rivals, map(median, zip(*turns, strict=True)), strict=True))


def verdict(ratio: float, target: float | None) -> str:
    if target is not None and ratio < target:
        return f"{ratio:,.1f}x, MISSED the target of {target}x"
    return f"{ratio:,.1f}x"


def race(title: str, ours: Job, *, rounds: int, target: float | None, **peers: Job) -> None:
    """Print median times, and how many times as fast fairlib is as the fastest peer."""
    typical = in_turns(rounds, fairlib=ours, **peers)
    times = ", ".join(f"{name} {value * 1000:,.1f} ms" for name, value in typical.items())
    ratio = min(typical[name] for name in peers) / typical["fairlib"]
    print(f"{title}: {times}: {verdict(ratio, target)}", flush=True)
