"""Slides: the lessons' `slideshow` metadata, and stand-alone reveal.js decks made from it."""

from collections.abc import Callable
from pathlib import Path


def write(lessons: list[Path], folder: Path, progress: Callable[[str], None]) -> None:
    """Write a deck for each notebook, and an index. They need neither a kernel nor a network."""
    from .decks import write_decks  # the notebooks' build needs none of its libraries

    write_decks(lessons, folder, progress)
