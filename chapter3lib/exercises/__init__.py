"""Exercises and quizzes: `checking` and `quiz` are the machinery, and each lesson has a module."""
