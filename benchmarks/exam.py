"""The time that the whole `chapter3 export exam` command takes, for more and more papers."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

LESSONS = ["01", "04", "06", "09", "11", "14"]  # 12 problems, as by default; half have a picture


def exam(sizes: tuple[int, ...] = (50, 100, 200)) -> None:
    print("| papers | pictures | seconds | seconds per paper |\n|---|---|---|---|")
    for size in sizes:
        with TemporaryDirectory() as folder:
            command = ["export", "exam", folder, "--variants", f"{size}", "--only", *LESSONS]
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "chapter3lib", *command], check=True, capture_output=True
            )
            seconds = time.perf_counter() - start
            papers = len(list(Path(folder).glob("papers/paper-*.html")))
            pictures = len(list(Path(folder).glob("papers/assets/*.svg")))
        print(f"| {papers} | {pictures} | {seconds:.0f} | {seconds / papers:.2f} |", flush=True)
