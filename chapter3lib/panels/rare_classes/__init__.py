"""Panels for notebook 16: rare classes."""

from .panels import class_weight, prevalence, threshold

__all__ = ["class_weight", "prevalence", "threshold"]
