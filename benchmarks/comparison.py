"""Time and peak memory of `chapter3 compare`, from the start of Python to the last line."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil
from sklearn.datasets import make_classification

ROWS, FEATURES = (10_000, 100_000), 20


def comparison() -> None:
    print("| table | seconds | CPU seconds | peak memory, MB |\n|---|---|---|---|")
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for rows in ROWS:
            # Classes that overlap give an SVM many support vectors, and so the most work.
            X, y = make_classification(rows, FEATURES, n_informative=10, flip_y=0.1, random_state=0)
            path = Path(folder, f"{rows}.csv")
            table = pd.DataFrame(X).add_prefix("x").assign(label=y)
            table.to_csv(path, index=False, float_format="%.5f")
            results.append(_measure(path))
            print(f"| {rows:,} × {FEATURES} |", *(f"{n:.1f} |" for n in results[-1]), flush=True)
    print("| ratio |", *(f"{large / small:.1f}× |" for small, large in zip(*results)))


def _measure(path: Path) -> tuple[float, float, float]:
    """Seconds, CPU seconds and the most megabytes held, read every 10 ms."""
    command = [sys.executable, "-m", "chapter3lib", "compare", str(path), "--label", "label"]
    began, cpu, peak = time.perf_counter(), 0.0, 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak, cpu = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
            time.sleep(0.01)
        if process.returncode:
            raise RuntimeError(process.stderr.read().decode())
    return time.perf_counter() - began, cpu, peak / 1e6
