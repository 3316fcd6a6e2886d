"""Panels and diagrams for notebook 01: the perceptron."""

from .panels import by_hand, epochs, updates, your_epoch

__all__ = ["by_hand", "epochs", "updates", "your_epoch"]
