"""Diagnostics as JSON, for other programs."""

import json
from collections.abc import Iterable

from contentkit.diagnostics.record import Diagnostic, Location


def render_json(diagnostics: Iterable[Diagnostic]) -> str:
    records = [
        {
            "code": each.code,
            "severity": each.severity,
            "message": each.message,
            "help": each.help,
            **_place(each.location),
            "related": [{"message": to.message, **_place(to.location)} for to in each.related],
        }
        for each in diagnostics
    ]
    return json.dumps({"diagnostics": records}, indent=2)


def _place(location: Location) -> dict[str, object]:
    return {
        "file": location.file,
        "line": location.line,
        "column": location.column,
        "source": location.source,
    }
