"""Brings content in from other forms."""
