"""Lesson 04 on paper: two problems of its set need no computer."""

from ..bias_variance import errors, three_parts

__all__ = ["errors", "three_parts"]
