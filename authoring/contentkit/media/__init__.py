"""Reads images, sounds and fonts, for the checks and for the baker."""
