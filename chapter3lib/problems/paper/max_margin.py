"""Lesson 06 on paper: two problems of its set need no computer."""

from ..max_margin import slide, true_line

__all__ = ["slide", "true_line"]
