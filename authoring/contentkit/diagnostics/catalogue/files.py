"""Faults of a single file."""

from contentkit.diagnostics.catalogue.entry import Entry

CODES: dict[str, Entry] = {
    "syntax": Entry("error", "A file is not valid YAML or JSON."),
    "encoding": Entry("error", "A file's text encoding cannot be told for sure."),
    "limit": Entry("error", "A file, a value or an image is too large or too deeply nested."),
    "unreadable-file": Entry("error", "The system refuses to read a definition file or folder."),
    "outside-project": Entry("error", "A path or a link leads out of the project."),
    "schema": Entry("error", "A key is unknown or missing, or its value is not allowed."),
    "duplicate-key": Entry("error", "A key stands twice in one mapping."),
    "cut-text": Entry("warning", "YAML reads the end of a text, from its `#`, as a comment."),
}
