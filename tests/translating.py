"""A translator for the tests, who works through the real export and import."""

import csv

from support import run

FRENCH = "locales/fr.po"


def strings(project, verb, path, language="fr"):
    return run("strings", verb, path, "--language", language, "--project", project.root)


def export_rows(project, language="fr"):
    path = project.root.parent / "strings.csv"
    assert strings(project, "export", path, language).exit_code == 0
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["key"]: row for row in csv.DictReader(file)}


def import_rows(project, rows, language="fr"):
    path = project.root.parent / "strings.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["key", "context", "source", "translation"])
        writer.writeheader()
        writer.writerows(rows.values())
    return strings(project, "import", path, language)


def translate(project, texts=None, language="fr"):
    """Every string becomes its source with a full stop after it, but for those given by key."""
    rows = export_rows(project, language)
    for key, row in rows.items():
        row["translation"] = (texts or {}).get(key, row["source"] + ".")
    assert (texts or {}).keys() <= rows.keys()
    assert import_rows(project, rows, language).exit_code == 0
