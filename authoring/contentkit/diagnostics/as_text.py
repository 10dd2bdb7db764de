"""Diagnostics as text for people, each with its source line."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence

from contentkit.diagnostics.phrases import counted
from contentkit.diagnostics.record import Diagnostic, Location

# Takes a piece of text and its role: error, warning, note, help or frame.
Painter = Callable[[str, str], str]
LONGEST_LINE = 110
MOST_RELATED = 3


def harmless(text: str) -> str:
    """Text in which nothing can move a terminal's cursor or start a line of its own."""
    return "".join(
        " " if each == "\t" else "?" if unicodedata.category(each) in ("Cc", "Cs", "Zl") else each
        for each in text
    )


def render_text(diagnostic: Diagnostic, paint: Painter = lambda text, _: text) -> str:
    severity = diagnostic.severity
    label = paint(f"{severity}[{diagnostic.code}]", severity)
    lines = [f"{harmless(str(diagnostic.location))}: {label}: {harmless(diagnostic.message)}"]
    lines += _frame(diagnostic.location, severity, paint)
    for related in diagnostic.related[:MOST_RELATED]:
        note = harmless(f"{related.message} {related.location}")
        lines += [f"  {paint('note', 'note')}: {note}", *_frame(related.location, "note", paint)]
    if (more := len(diagnostic.related) - MOST_RELATED) > 0:
        lines.append(f"  {paint('note', 'note')}: and in {counted(more, 'more place')}")
    lines.append(f"  {paint('help', 'help')}: {harmless(diagnostic.help)}")
    return "\n".join(lines) + "\n"


def summary(diagnostics: Sequence[Diagnostic]) -> str:
    errors = sum(each.severity == "error" for each in diagnostics)
    return f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}"


def _frame(location: Location, role: str, paint: Painter) -> list[str]:
    if not location.source.strip():
        return []
    source, start = harmless(location.source), location.column - 1
    if len(source) > LONGEST_LINE and start > LONGEST_LINE // 2:
        source, start = "..." + source[start - 30 :], 33
    if len(source) > LONGEST_LINE:
        source = source[: LONGEST_LINE - 3] + "..."
    carets = "^" * max(1, _cells(source[start : start + location.length]))
    gutter, indent = f"{location.line:>5}", " " * _cells(source[:start])
    return [
        f"{paint(gutter + ' |', 'frame')} {source}",
        f"{paint(' ' * len(gutter) + ' |', 'frame')} {indent}{paint(carets, role)}",
    ]


def _cells(text: str) -> int:
    """How wide a terminal shows `text`."""
    return sum(
        0 if unicodedata.combining(each) else 2 if unicodedata.east_asian_width(each) in "WF" else 1
        for each in text
    )
