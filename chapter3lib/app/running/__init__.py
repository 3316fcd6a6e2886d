"""The one place where students' code is run, for `chapter3 grade` and for the homework.

`kernel` runs cells within a time and a memory limit, in a `sandbox`, on copies of `files`.
"""
