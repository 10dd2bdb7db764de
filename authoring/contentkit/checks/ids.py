"""Ids are unique across the project, and each reference names something of the right kind."""

from collections.abc import Iterator

from contentkit.diagnostics.phrases import closest, with_article
from contentkit.diagnostics.record import Diagnostic, Related, fault
from contentkit.source.index import Definition, Index, Reference
from contentkit.source.project import Project


def check_ids(project: Project) -> Iterator[Diagnostic]:
    index = project.index
    for id, (first, *repeats) in index.by_id.items():
        for repeat in repeats:
            assert first.id_site is not None and repeat.id_site is not None
            message = f"The id `{id}` is already used by {with_article(first.kind)}"
            help = f"Give this {repeat.kind} an id that nothing else in the project has."
            note = Related("it is first used at", first.id_site.location)
            yield fault("duplicate-id", repeat.id_site.location, message, help, note)

    # A reference may be sound, and its target lost to a fault that has its own message.
    unread_ids = {id for _, ids in project.unread for id in ids}
    unread_kinds = {kind for kind, ids in project.unread if not ids}
    nameless = {(each.kind, each.parent) for each in index.definitions if each.id is None}
    for reference in index.references:
        if index.find(reference.kind, reference.id) or reference.id in unread_ids:
            continue
        scopes = {(reference.kind, None), (reference.kind, reference.owner.parent)}
        excused = reference.kind in unread_kinds or scopes & nameless
        if reference.id in index.by_id or not excused:
            yield _unknown(reference, index)


def _unknown(reference: Reference, index: Index) -> Diagnostic:
    kind, id, where = reference.kind, reference.id, reference.site.location
    candidates = _candidates(reference, index)
    if guess := None if id.isdigit() else closest(id, candidates):
        help = f"Did you mean `{guess}`?"
    elif 0 < len(candidates) <= 10:
        help = f"Use the id of {with_article(kind)}: {', '.join(candidates)}."
    else:
        help = f"Use the id of {with_article(kind)}, or write the {kind}."
    if id not in index.by_id:
        return fault("unknown-reference", where, f"No {kind} has the id `{id}`", help)
    other = index.by_id[id][0]
    assert other.id_site is not None
    message = f"`{id}` is the id of {with_article(other.kind)}, not of {with_article(kind)}"
    note = Related(f"that {other.kind} is at", other.id_site.location)
    return fault("unknown-reference", where, message, help, note)


def _candidates(reference: Reference, index: Index) -> list[str]:
    """The ids that it could have meant: those beside its owner if there are any, or else all."""
    everywhere: list[Definition] = index.of_kind(reference.kind)
    beside = [each for each in everywhere if each.parent is reference.owner.parent]
    return [each.id for each in beside or everywhere if each.id is not None]
