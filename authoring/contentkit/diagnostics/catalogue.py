"""Every diagnostic code, with its severity and meaning. A code is never renamed or reused."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]


class Entry(NamedTuple):
    severity: Severity
    meaning: str


CATALOGUE = {
    "syntax": Entry("error", "A file is not valid YAML or JSON."),
    "encoding": Entry("error", "A file's text encoding cannot be told for sure."),
    "limit": Entry("error", "A file, a value or an image is too large or too deeply nested."),
    "unreadable-file": Entry("error", "The system refuses to read a definition file or folder."),
    "outside-project": Entry("error", "A path or a link leads out of the project."),
    "schema": Entry("error", "A key is unknown or missing, or its value is not allowed."),
    "duplicate-key": Entry("error", "A key stands twice in one mapping."),
    "cut-text": Entry("warning", "YAML reads the end of a text, from its `#`, as a comment."),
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
