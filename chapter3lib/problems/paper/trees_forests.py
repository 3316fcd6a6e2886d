"""Lesson 19 on paper: two problems of its set need no computer."""

from ..trees_forests import gain, lost_tree

__all__ = ["gain", "lost_tree"]
