"""Time and peak memory of `read_table`, as the table grows and against plain pandas."""

import tempfile
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from chapter3lib.tables.reading import read_table


def _table(rows: int) -> pd.DataFrame:
    """Eighteen measurements with a few gaps, a count, a category and a label."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(rows, 18)).round(4)).add_prefix("x")
    return table.mask(rng.random(table.shape) < 0.01).assign(
        count=rng.integers(0, 500, rows),
        site=rng.choice(["north", "south", "east"], rows),
        label=rng.choice(["yes", "no"], rows),
    )


def _cost(read: Callable[[], object]) -> tuple[float, float]:
    """The best of three times in seconds, and the peak of traced memory in MB."""
    seconds = min(timeit.repeat(read, number=1, repeat=3))
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def reading() -> None:
    print("| Rows × 21 columns | File | Time | Peak memory | Time ÷ `pandas.read_csv` |")
    print("|---|---|---|---|---|")
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows in (10_000, 100_000):
            _table(rows).to_csv(path, index=False)
            seconds, peak = _cost(partial(read_table, path, "label"))
            plain, _ = _cost(partial(pd.read_csv, path))
            costs.append((path.stat().st_size / 1e6, seconds, peak))
            print(
                f"| {rows:,} | {costs[-1][0]:.1f} MB | {seconds:.2f} s | {peak:.0f} MB "
                f"| {seconds / plain:.1f} |"
            )
    growth = " | ".join(f"× {large / small:.1f}" for small, large in zip(*costs))
    print(f"| Growth | {growth} | |")
