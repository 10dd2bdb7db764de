"""`content strings`: sends a language's strings out, and takes translations or rewordings in."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path

from contentkit.diagnostics.phrases import quoted
from contentkit.diagnostics.record import Diagnostic, FaultError, Location
from contentkit.errors import CannotRunError
from contentkit.exchange.string_files import encode, read_delivery
from contentkit.languages.locales import (
    FOLDER,
    Locale,
    folded,
    is_code,
    locale_from,
    locales_of,
    source_language,
)
from contentkit.languages.matching import Match
from contentkit.languages.po import Entry, Translations, all_forms, no_translations, write_po
from contentkit.languages.strings import PLURAL_KEYS, String, strings_of
from contentkit.source.editing import EditError, Source, address_of, set_value, write_files
from contentkit.source.project import Project
from contentkit.source.text_file import TextFile
from contentkit_runtime.atomic import write_atomically


@dataclass
class Imported:
    """`conflicts` are rows that did not land and must be looked at. `notes` only inform."""

    places: dict[int, Location]
    changed: int = 0
    files: list[str] = field(default_factory=list)
    conflicts: list[tuple[Location, str]] = field(default_factory=list)
    notes: list[tuple[Location, str]] = field(default_factory=list)

    def note(self, entry: Entry, message: str) -> None:
        self.notes.append((self.places[entry.lines[0]], message))

    def conflict(self, entry: Entry, message: str) -> None:
        self.conflicts.append((self.places[entry.lines[0]], message))


def blocking_faults(project: Project) -> list[Diagnostic]:
    """With a file unread, its strings would seem to be gone."""
    errors = [each for each in project.diagnostics if each.severity == "error"]
    return errors if project.unread or not project.game else []


def export_strings(project: Project, path: Path, language: str) -> list[Match]:
    """In the source language, each string is its own translation, ready to be reworded."""
    locale = _locale(project, language)
    matches = locale.matches
    if _is_source(project, language):
        matches = [Match(s, Entry(s.key, s.source, s.source)) for s in project.once(strings_of)]
    entries = [_exported(each, locale) for each in matches]
    own = path.resolve() == (project.root / locale.file.name).resolve()
    entries += [(each, "") for each in locale.orphans if own]
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, encode(path, entries, locale.translations))
    return matches


def import_strings(project: Project, path: Path, language: str) -> Imported:
    """An empty translation changes nothing. Raises FaultError if the file cannot be read."""
    locale = _locale(project, language)
    delivery = read_delivery(path, language, locale.translations)
    if delivery.translations:
        locale = _agreed(locale, delivery.translations, path)
    sources = {each.key: each.source for each in project.once(strings_of)}
    entries, places = [], {}
    for entry, where in delivery.entries:
        known = sources.get(entry.key, ())
        if len(known) == len(entry.source) == 2:
            entry = replace(
                entry, source=(entry.source[0] or known[0], entry.source[1] or known[1])
            )
        entries.append(replace(entry, lines=(where.line,)))
        places[where.line] = where
    arrived = replace(locale.translations, entries=tuple(entries))
    rows, result = locale_from(project, language, locale.file, arrived), Imported(places)
    if _is_source(project, language):
        _reword(project, rows, result)
    else:
        _merge(project, locale, rows, result)
    return result


def _is_source(project: Project, language: str) -> bool:
    return folded(language) == folded(source_language(project))


def _locale(project: Project, language: str) -> Locale:
    """The project's own for a language, or an empty one."""
    if not is_code(language):
        raise CannotRunError(f"`{language}` is not a language's code, such as fr or pt_BR.")
    locales = project.once(locales_of)
    for each in locales.read:
        if folded(each.code) == folded(language):
            return each
    for diagnostic in locales.diagnostics:
        if diagnostic.location.file == locales.files.get(folded(language)):
            raise FaultError(diagnostic)
    empty = no_translations(language)
    if _is_source(project, language):
        # Its plurals are `one` and `other`, whatever its grammar.
        empty = no_translations("en")
        empty = replace(empty, head=empty.head.replace("Language: en", f"Language: {language}"))
    return locale_from(project, language, TextFile(f"{FOLDER}/{language}.po", ""), empty)


def _agreed(locale: Locale, theirs: Translations, path: Path) -> Locale:
    """A new language takes its header from the file that brings it."""
    stated, wanted = (folded(each).partition("_")[0] for each in (theirs.language, locale.code))
    if stated not in ("", wanted):
        raise CannotRunError(f"{path} says that it is in {theirs.language}, not {locale.code}.")
    if not locale.file.text:
        return replace(locale, translations=replace(theirs, entries=()))
    plurals = any(each.source[1:] and any(each.texts) for each in theirs.entries)
    if plurals and theirs.forms != locale.translations.forms:
        raise CannotRunError(f"The Plural-Forms of {path} differ from those of {locale.file.name}.")
    return locale


def _stored(each: Match, locale: Locale) -> Entry:
    string, count = each.string, locale.translations.form_count
    blank = Entry(string.key, string.source, ("",) * (count if string.source[1:] else 1))
    return replace(each.entry, key=string.key) if each.entry else blank


def _exported(each: Match, locale: Locale) -> tuple[Entry, str]:
    entry, note = _stored(each, locale), each.string.context
    if entry.source == each.string.source:
        return entry, note + " It is stale." * entry.fuzzy
    note += f" It is stale: the source was {' / '.join(entry.source)}"
    return replace(entry, source=each.string.source, fuzzy=True), note


def _merge(project: Project, locale: Locale, rows: Locale, result: Imported) -> None:
    entries = []
    for old, new in zip(locale.matches, rows.matches, strict=True):
        entry, given = _stored(old, locale), _stored(new, locale)
        if any(given.texts) and given not in (entry, _exported(old, locale)[0]):
            if given.source != old.string.source:
                outcome = "is not used" if old.texts else "is stored as stale"
                result.note(given, f"The source of `{given.key}` has changed, so this {outcome}")
            if given.source == old.string.source or not old.texts:
                kept = entry.texts if entry.source == given.source else ("",) * len(given.texts)
                texts = tuple(a or b for a, b in zip(given.texts, kept, strict=True))
                if given.source[1:]:
                    texts = all_forms(texts, locale.translations.forms, len(texts))
                merged = replace(given, texts=texts, comments=given.comments or entry.comments)
                result.changed += merged != entry
                entry = merged
        entries.append((entry, old.string.context))
    orphans = {(each.key, each.source): each for each in locale.orphans}
    for each in (each for each in rows.orphans if orphans.get((each.key, each.source)) != each):
        result.note(each, f"No string has the key `{each.key}`. It is kept, in case one comes")
        if each.source[0]:
            orphans[each.key, each.source] = each
            result.changed += 1
    if result.changed:
        entries += ((each, "Nothing uses this now.") for each in orphans.values())
        write_files(project.root, {locale.file.name: write_po(locale.translations.head, entries)})
        result.files.append(locale.file.name)


def _reword(project: Project, rows: Locale, result: Imported) -> None:
    sources: dict[str, Source] = {}
    for entry in (each for each in rows.orphans if each.texts != each.source):
        result.conflict(entry, f"No string has the key `{entry.key}` any more")
    for string, entry in ((each.string, each.entry) for each in rows.matches if each.entry):
        name = string.site.document.file.name
        for form, (now, was, wanted) in enumerate(
            zip(string.source, entry.source, entry.texts, strict=False)
        ):
            changed = f"`{string.key}` is now {quoted(now)} at {string.site.location}"
            if wanted in ("", was, now):
                if was != now:
                    result.note(entry, f"{changed}, and this row does not change it")
            elif was != now:
                result.conflict(entry, f"{changed}, so {quoted(wanted)} was not written")
            else:
                try:
                    source = sources.get(name) or Source.read(project.root, name)
                    sources[name] = _with_text(source, string, form, wanted)
                    result.changed += 1
                except EditError as error:
                    result.conflict(entry, str(error).rstrip("."))
    write_files(project.root, {name: each.data for name, each in sources.items()})
    result.files += sources


def _with_text(source: Source, string: String, form: int, text: str) -> Source:
    site = string.site.child(PLURAL_KEYS[form]) if string.source[1:] else string.site
    old = site.document.data
    for step in () if string.word else site.path:
        old = old[step]
    # A block's last line end is no part of its words.
    ending = old[len(old.rstrip()) :] if isinstance(old, str) else ""
    return set_value(source, address_of(site), text + ending)
