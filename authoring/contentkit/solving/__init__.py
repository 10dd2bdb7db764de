"""Finds solutions for golf levels."""

from contentkit.solving.search import solve

__all__ = ["solve"]
