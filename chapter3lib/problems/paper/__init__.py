"""The problems that need no computer, for exams and question banks: one module for each lesson.

A module's `__all__` lists them. Some come from the lesson's problem set. Those that are written
here are in no set, so they are never homework. Every answer is one or more numbers.
"""
