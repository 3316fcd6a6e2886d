"""What the course teaches, one idea per file. Nothing here plots.

The mathematics is in plain functions, which need NumPy alone, so they also run in a browser. A
class such as `SVC` calls them, and adds scikit-learn's `fit` and `predict`.

In a notebook, `c3.SVC??` shows a class, and names the file that holds its functions. To read that:
`from chapter3lib.algorithms import smo`, then `smo??`.

You can skip `checks`, `contract`, `linear_base`, `svc_base` and `fast/`: they refuse bad input,
follow scikit-learn's conventions, and save time. None of them changes what an algorithm computes.
"""
