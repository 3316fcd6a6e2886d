"""Lesson 10 on paper: two problems of its set need no computer."""

from ..multiclass import hidden, winner

__all__ = ["winner", "hidden"]
