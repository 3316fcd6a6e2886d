"""Lesson 07 on paper: two problems of its set need no computer."""

from ..constrained_optimization import cables, corner

__all__ = ["cables", "corner"]
