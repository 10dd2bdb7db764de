"""What the menus and the inspector's buttons do to definitions and their parts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtWidgets import QWidget

from contentkit.changes import copying
from contentkit.changes.change import Change
from contentkit.changes.new import PLACED_KINDS, level_kind, new_definition
from contentkit.changes.shapes import chosen, shape_at
from contentkit.editor.state.entries import Entries, choices_for
from contentkit.editor.state.form import Row
from contentkit.editor.state.outline import GAME, Pin, title_of
from contentkit.editor.views import dialogs
from contentkit.editor.views.editor import Editor
from contentkit.source.editing import (
    Address,
    EditError,
    Source,
    copy_item,
    move_value,
    remove_value,
    set_value,
)
from contentkit.source.index import Definition, Reference

# How far the copy of an obstacle or a hole lies from its original, in field units.
COPY_OFFSET = 60


class Commands:
    def __init__(self, editor: Editor, window: QWidget) -> None:
        self.editor, self._window = editor, window

    def new(self, kind: str, spot: list[int] | None = None) -> None:
        editor = self.editor
        editor.commit()
        if answer := dialogs.ask_name(self._window, f"New {kind}", homes=self._homes(kind)):
            if kind == "place":
                editor.select(GAME)
            editor.perform(
                f"New {kind}", lambda: new_definition(editor.outline.project, kind, *answer, spot)
            )

    def rename(self) -> None:
        editor = self.editor
        editor.commit()
        definition = editor.outline.definition(editor.selection)
        if not definition or not (old := definition.id):
            editor.refused.emit("Select something that has an id.")
            return
        uses = _listed(each for each in editor.outline.index.references if each.id == old)
        note = f"These will follow it:\n{uses}" if uses else ""
        if answer := dialogs.ask_name(self._window, f"Rename the id {old}", old, note):
            editor.rename(old, answer[0])

    def duplicate(self) -> None:
        editor, pin = self.editor, self._target()
        in_list = pin.path and isinstance(pin.path[-1], int)
        if not in_list and not isinstance(editor.outline.value(pin), dict) and editor.subject:
            pin = editor.outline.pin(editor.subject.site)
        if definition := self._defined_at(pin):
            editor.perform(
                f"Duplicate {definition.kind}",
                lambda: copying.duplicate(editor.outline.project, definition),
            )
        elif in_list:
            self._edit("Duplicate", pin, _sibling(pin, 1), _copy_beside, editor.outline.value(pin))
        else:
            editor.refused.emit("There can be only one of these.")

    def delete(self) -> None:
        self.remove(self._target())

    def remove(self, pin: Pin) -> None:
        editor = self.editor
        editor.commit()
        site, holder = editor.outline.site(pin.above), editor.outline.value(pin.above)
        if definition := self._defined_at(pin):
            self._remove_definition(pin, definition)
        elif not site or not pin.path:
            editor.refused.emit("This cannot be deleted.")
        elif isinstance(holder, dict) and pin.path[-1] in chosen(shape_at(site), holder).required:
            editor.refused.emit(f"`{pin.path[-1]}` is required, so it cannot be deleted.")
        elif pin.path[-1] in _keys(holder):
            self._edit("Remove", pin, pin.above, remove_value)

    def _remove_definition(self, pin: Pin, definition: Definition) -> None:
        editor, title, project = self.editor, title_of(definition), self.editor.outline.project
        spare = copying.spare_references(project, definition)
        left = [each for each in copying.referrers(project, definition) if each not in spare]
        uses = {"It will be taken out of": spare, "These will be left with a problem": left}
        detail = "\n\n".join(f"{words}:\n{_listed(each)}" for words, each in uses.items() if each)
        question = f"Delete the {definition.kind} {title}?"
        if detail and dialogs.ask(self._window, question, detail, "Delete", "Cancel") != "Delete":
            return
        home = editor.outline.place(definition) or editor.outline.course(definition)
        then = pin.above if pin.path else editor.outline.pin(home.site) if home else GAME
        # A pin below a document that goes would be one too high.
        if not pin.path and then.file == pin.file and then.number > pin.number:
            then = then._replace(number=then.number - 1)

        def change() -> tuple[Change, Pin]:
            # The project may have been loaded again while the question stood.
            if not (now := self._defined_at(pin)) or now.id != definition.id:
                raise EditError(f"{pin.file} has been changed outside. Select it again.")
            return copying.delete(editor.outline.project, now), then

        if editor.perform(f"Delete {definition.kind}", change):
            editor.told.emit(f"Deleted {title}. Undo brings it back.")

    def add(self, row: Row) -> None:
        if row.field != "group" or (row.shape.required and not row.stated):
            self.add_to(row.pin)
            return
        title, taken = f"Add to {row.label}", _keys(row.value) if row.stated else []
        keys = choices_for(self.editor.outline, row.pin, row.shape.keys) if row.shape.keys else {}
        if free := {label: str(key) for label, key in keys.items() if str(key) not in taken}:
            if label := dialogs.ask_choice(self._window, title, list(free)):
                self.add_to(row.pin, free[label])
        elif answer := dialogs.ask_name(self._window, title):
            self.add_to(row.pin, answer[0])

    def add_to(self, pin: Pin, key: str | None = None, **given: Any) -> None:
        editor = self.editor
        if editor.perform(
            f"Add to {pin.path[-1]}", lambda: Entries(editor.outline, pin).add(key, **given)
        ):
            editor.writing.emit()

    def reshape(self, pin: Pin) -> None:
        editor = self.editor
        editor.perform(f"Change {pin.path[-1]}", lambda: Entries(editor.outline, pin).other_form())

    def reorder(self, pin: Pin, by: int) -> None:
        self._edit("Reorder", pin, _sibling(pin, by), move_value, int(pin.path[-1]) + by)

    def _edit(
        self, label: str, pin: Pin, then: Pin, edit: Callable[..., Source], *arguments: Any
    ) -> None:
        def change() -> tuple[Change, Pin]:
            made = Change(self.editor.outline.project)
            if site := self.editor.outline.site(pin):
                made.edit(site, edit, *arguments)
            return made, then

        self.editor.perform(label, change)

    def _target(self) -> Pin:
        """The selected entry of a list, or else the selection itself."""
        self.editor.commit()
        pin = self.editor.selection
        for depth in reversed(range(1, len(pin.path) + 1)):
            if isinstance(pin.path[depth - 1], int):
                return pin._replace(path=pin.path[:depth])
        return pin

    def _defined_at(self, pin: Pin) -> Definition | None:
        definition = self.editor.outline.definition(pin)
        return definition if definition and definition.site.path == pin.path else None

    def _homes(self, kind: str) -> dict[str, str]:
        """Where a new definition can go, with what is selected or in view first."""
        outline, subject = self.editor.outline, self.editor.subject
        if kind not in PLACED_KINDS:
            return {}
        courses = [
            c for c in outline.index.of_kind("course") if level_kind(c, outline.project) == kind
        ]
        taken = {outline.place(each) for each in courses}
        places = [each for each in outline.index.of_kind("place") if each not in taken]
        near = [subject, outline.course(subject), outline.place(subject)] if subject else []
        label = "A new course in {}" if kind in ("golf", "shooter") else "{}"
        return {
            each.id: label.format(title_of(each)) if each.kind == "place" else title_of(each)
            for each in sorted([*courses, *places], key=lambda each: each not in near)
            if each.id
        }


def _listed(references: Iterable[Reference]) -> str:
    lines = (f"\N{BULLET} {title_of(r.owner)}  ({r.site.document.file.name})" for r in references)
    return dialogs.listing(list(dict.fromkeys(lines)))


def _copy_beside(source: Source, address: Address, value: Any) -> Source:
    source = copy_item(source, address, value)
    match value:
        case {"at": [int() | float() as x, _, _]}:
            copy = (*address[:-1], int(address[-1]) + 1)
            return set_value(source, (*copy, "at", 0), x + COPY_OFFSET)
    return source


def _sibling(pin: Pin, by: int) -> Pin:
    return pin.above.child(int(pin.path[-1]) + by)


def _keys(value: Any) -> list[Any]:
    if isinstance(value, list):
        return list(range(len(value)))
    return list(value) if isinstance(value, dict) else []
