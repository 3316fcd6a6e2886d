"""Problem sets: one module for each lesson, named as its exercises are.

`problem` says what a problem is, `finding` gives one its numbers, `sheet` shows them in a notebook,
and `progress` counts the solved ones. For a class, `homework` is what a student's notebook uses,
and `marking` what the marker adds.

A lesson's module loads with NumPy alone, so that the web edition can check its problems. Whatever
needs scikit-learn or matplotlib is imported in the function that uses it.
"""
