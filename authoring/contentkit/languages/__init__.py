"""Translations: the strings of a project, its .po files, and how the two are matched."""
