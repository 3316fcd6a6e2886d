"""Notebook 07: linear and quadratic programs, and what a constraint costs."""

from .panels import corners, curvature, price, solvers

__all__ = ["corners", "curvature", "price", "solvers"]
