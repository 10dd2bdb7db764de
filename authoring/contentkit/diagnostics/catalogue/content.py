"""Faults across definitions and their assets."""

from contentkit.diagnostics.catalogue.entry import Entry

CODES: dict[str, Entry] = {
    "duplicate-id": Entry("error", "An id is already in use somewhere in the project."),
    "unknown-reference": Entry("error", "Nothing of the kind that is wanted has this id or key."),
    "wrong-place": Entry("error", "An interaction is nested in one place and names another."),
    "foreign-answer": Entry("error", "A hint lists an answer of another interaction."),
    "no-right-answer": Entry("error", "An interaction has no right answer."),
    "useless-hint": Entry("error", "A hint lists no right answer, so it can never show."),
    "unreachable": Entry("error", "A lock can never open, or no choice starts the game."),
    "missing-asset": Entry("error", "No file has this path. A draft makes it a warning."),
    "asset-case": Entry("error", "A path differs from its file's name in letter case."),
    "ambiguous-asset": Entry("error", "A path or a token could mean more than one file."),
    "bad-asset": Entry("error", "An image, a sound or a font cannot be read."),
    "unused-asset": Entry("warning", "Nothing uses this image, sound or font."),
    "space-mismatch": Entry("error", "A layout's source and game rectangles disagree."),
}
