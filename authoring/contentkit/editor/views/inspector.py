"""The selected definition as a form, with a row for each value that its schema knows."""

from __future__ import annotations

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPalette
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QHBoxLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from contentkit.diagnostics.record import Diagnostic
from contentkit.editor.state.form import COLLECTIONS, Row, rows_of
from contentkit.editor.state.outline import Pin, title_of, variant_of
from contentkit.editor.views import fields, look, pickers
from contentkit.editor.views.commands import Commands

LABEL_WIDTH, INDENT, BUTTON = 118, 12, 18
_FIELDS: dict[str, type[fields.Field]] = {
    **dict.fromkeys(("number", "numbers", "range"), fields.Numbers),
    "word": fields.Word,
    "id": fields.Id,
    "color": fields.Color,
    "text": fields.Text,
    "truth": fields.Truth,
    "choice": fields.Choice,
    "switch": fields.Switch,
    "reference": pickers.Reference,
    "asset": pickers.Asset,
}


class RowView(QWidget):
    """It lives for as long as its row keeps its place, so that it keeps the focus too."""

    def __init__(self, inspector: Inspector, row: Row) -> None:
        super().__init__()
        self.row, self._shown = row, tuple[Any, ...]()
        commands, pin = inspector.commands, row.pin
        line = QHBoxLayout(self)
        line.setSpacing(0)
        line.setContentsMargins(4 + row.depth * INDENT, 1, 2, 1)
        self.label = look.plain_label()
        self.label.setFixedWidth(max(44, LABEL_WIDTH - row.depth * INDENT))
        line.addWidget(self.label)
        self.field = _FIELDS[row.field](inspector.editor, row) if row.field in _FIELDS else None
        self.summary = look.plain_label()
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.summary.setEnabled(False)
        line.addWidget(self.field or self.summary, 1)
        self.buttons = {
            "form": look.small_button("\u21c4", "One or several", lambda: commands.reshape(pin)),
            "up": look.small_button("\u2191", "Move up", lambda: commands.reorder(pin, -1)),
            "down": look.small_button("\u2193", "Move down", lambda: commands.reorder(pin, 1)),
            "add": look.small_button("+", "Add", lambda: commands.add(self.row)),
            "remove": look.small_button("\u00d7", "Remove", lambda: commands.remove(pin)),
        }
        for button in self.buttons.values():
            button.setFixedSize(BUTTON, 22)
            line.addWidget(button)
        policy = self.buttons["remove"].sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.buttons["remove"].setSizePolicy(policy)
        for each in (self, *self.findChildren(QWidget)):
            each.installEventFilter(inspector)

    def show_row(self, row: Row, value: Any, selected: bool, fault: Diagnostic | None) -> None:
        self.row = row
        if self.field:
            self.field.row = row
            self.field.show_value(value)
        if (shown := (row, selected, fault)) == self._shown:
            return
        self._shown = shown
        arrow = ("\u25be " if row.open else "\u25b8 ") if row.field in COLLECTIONS else ""
        self.label.setText(arrow + row.label)
        self.label.setToolTip(look.plain_tip(f"{row.label}\n{row.shape.description}"))
        if not self.field:
            self.summary.setText("" if row.open else row.summary)
        palette, role = QPalette(), QPalette.ColorRole
        ink = look.INK if row.stated else look.FAINT
        palette.setColor(role.WindowText, QColor(look.SEVERITIES[fault.severity] if fault else ink))
        palette.setColor(QPalette.ColorGroup.Disabled, role.WindowText, QColor(look.FAINT))
        palette.setColor(role.Text, QColor(ink))
        palette.setColor(role.Window, QColor("#2F3F57" if selected else look.PANE))
        self.setPalette(palette)
        self.setAutoFillBackground(selected)
        number = row.pin.path[-1]
        wanted = {"form": row.has_other_form, "add": row.can_grow, "remove": row.removable}
        for name, button in self.buttons.items():
            button.setVisible(wanted.get(name, row.siblings > 1))
        self.buttons["up"].setEnabled(number != 0)
        self.buttons["down"].setEnabled(number != row.siblings - 1)


class Inspector(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.commands, self.editor = commands, commands.editor
        self.views: dict[Pin, RowView] = {}
        self._open: dict[Pin, bool] = {}
        self._faults: list[tuple[Diagnostic, Pin]] = []
        self._followed: Pin | None = None
        self.heading, self.where, self.help = (look.plain_label(wrap=n == 2) for n in range(3))
        for label in (self.heading, self.where):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.heading.setStyleSheet("font-weight: bold")
        self.where.setStyleSheet(f"color: {look.FAINT}")
        self.help.setFixedHeight(5 * self.fontMetrics().height())
        self.help.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(sheet := QWidget())
        self._column = QVBoxLayout(sheet)
        self._column.setSpacing(0)
        self._column.setContentsMargins(0, 2, 0, 2)
        self._column.addStretch()
        layout = QVBoxLayout(self)
        layout.setSpacing(4)
        layout.setContentsMargins(2, 6, 6, 0)
        for each in (self.heading, self.where, self._scroller, self.help):
            layout.addWidget(each)
        self.setMinimumWidth(340)
        self.editor.changed.connect(self.refresh)
        self.editor.selected.connect(self.refresh)
        self.editor.writing.connect(self._start_typing)
        self.editor.drafted.connect(self._show_draft)
        self.refresh()

    def show_faults(self, faults: list[tuple[Diagnostic, Pin]]) -> None:
        if faults != self._faults:
            self._faults = faults
            self.refresh()

    def refresh(self) -> None:
        editor, subject, selection = self.editor, self.editor.subject, self.editor.selection
        moved, self._followed = selection != self._followed, selection
        if moved:
            holders = range(1, len(selection.path) + 1)
            self._open |= {selection._replace(path=selection.path[:n]): True for n in holders}
        rows = rows_of(editor.outline, subject, self._open.get) if subject else []
        self.heading.setText(title_of(subject)[:80] if subject else selection.file)
        self.where.setText(f"{variant_of(subject)} in {selection.file}" if subject else "")
        self._arrange(rows)
        lit = next((row for row in reversed(rows) if row.pin.holds(selection)), None)
        faults = [each for each in self._faults if each[1].file == selection.file]
        for row in rows:
            own = (
                f for f, pin in faults if pin == row.pin or (not row.open and row.pin.holds(pin))
            )
            value = editor.draft.get(row.pin, row.value)
            self.views[row.pin].show_row(row, value, row is lit, next(own, None))
        fault = next((f for f, pin in faults if not lit or lit.pin.holds(pin)), None)
        about = lit.shape.description if lit else ""
        self.help.setText(f"{fault.message}. {fault.help}" if fault else about)
        self.help.setStyleSheet(
            f"color: {look.SEVERITIES[fault.severity] if fault else look.FAINT}"
        )
        if moved and lit:
            QTimer.singleShot(30, self, partial(self._reveal, lit.pin))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # There is one history, the editor's, and not another in each box.
            keys = QKeySequence.StandardKey
            return event.matches(keys.Undo) or event.matches(keys.Redo)
        if kind == QEvent.Type.Wheel and isinstance(watched, QAbstractSpinBox | QComboBox):
            # Scrolling past a box must not change it.
            event.setAccepted(watched.hasFocus())
            return not watched.hasFocus()
        if kind == QEvent.Type.MouseButtonPress and isinstance(watched, RowView):
            self._clicked(watched.row)
            return True
        if kind == QEvent.Type.FocusIn and isinstance(field := watched.parent(), fields.Field):
            reasons = Qt.FocusReason
            meant = (reasons.MouseFocusReason, reasons.TabFocusReason, reasons.BacktabFocusReason)
            if event.reason() in meant:  # type: ignore[attr-defined]
                self._select(field.row.pin)
        return False

    def _select(self, pin: Pin) -> None:
        """A row that is chosen here is in view already, and must not scroll from the pointer."""
        self.editor.commit()
        self._followed = pin
        self.editor.select(pin)

    def _clicked(self, row: Row) -> None:
        self._select(row.pin)
        if row.field in COLLECTIONS:
            self._open[row.pin] = not row.open
            self.refresh()

    def _start_typing(self) -> None:
        for pin, view in self.views.items():
            if self.editor.selection.holds(pin) and view.field and view.row.field == "text":
                view.show()
                view.field.start_typing()
                return

    def _reveal(self, pin: Pin) -> None:
        inside = [view for at, view in self.views.items() if pin.holds(at)]
        for view in (*inside[-1:], *inside[:1]):
            self._scroller.ensureWidgetVisible(view, 0, 20)

    def _show_draft(self) -> None:
        for pin, view in self.views.items():
            if view.field and view.row.field in ("number", "numbers", "word"):
                view.field.show_value(self.editor.draft.get(pin, view.row.value))

    def _arrange(self, rows: list[Row]) -> None:
        old, self.views = self.views, {}
        for row in rows:
            view = old.get(row.pin)
            fits = view and (view.row.field, view.row.shape) == (row.field, row.shape)
            self.views[row.pin] = old.pop(row.pin) if fits else RowView(self, row)
        if any(
            each.isAncestorOf(self.focusWidget()) for each in old.values() if self.focusWidget()
        ):
            self._scroller.setFocus()
        for view in old.values():
            self._column.removeWidget(view)
            view.hide()
            view.deleteLater()
        previous: QWidget = self._scroller
        for number, view in enumerate(self.views.values()):
            if self._column.indexOf(view) != number:
                self._column.insertWidget(number, view)
            for control in view.findChildren(QWidget):
                if isinstance(control.parent(), fields.Field):
                    self.setTabOrder(previous, previous := control)
