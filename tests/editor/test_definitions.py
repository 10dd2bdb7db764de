"""Renaming, copying, deleting and placing definitions, and the forms that a value can take."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from courses import GOLF, add_golf
from support import GAME, HAT, LOST_HAT, PLACE

QUEST = "quests/toll.yaml"
QUEST_SCHEMA = """
type: object
properties:
  id: {type: string, x-id: true}
  mood: {oneOf: [{const: sad}, {const: glad}]}
  steps:
    type: array
    items:
      type: object
      oneOf:
        - required: [do, place]
          additionalProperties: false
          properties: {do: {const: go}, place: {type: string, x-ref: place}}
        - required: [do, coins]
          additionalProperties: false
          properties: {do: {const: pay}, coins: {type: integer, minimum: 5}}
  tolls: {type: object, propertyNames: {x-ref: place}, additionalProperties: {type: integer}}
"""


def test_saves_follow_two_renames_in_a_row_and_the_way_back_leaves_no_trace(project, edit):
    author = edit(project)
    author.find("the pier")
    author.replies = ["peir", "pier", "0", "peir", "pier"]
    author.press("F2", "F2", "F2")
    assert (author.banner, author.saved_diff()) == ("", [])
    author.press("F2", "F2", "Ctrl+S")
    assert project.read("game.yaml") == GAME + 'renamed:\n  "0": pier\n'


def test_an_id_that_is_half_typed_outlasts_a_reload_and_can_be_undone(project, edit):
    author = edit(project)
    author.find("the pier")
    author.fill(["id"], "je")
    project.replace(HAT, "The lost hat", "A hat")
    author.qtbot.waitUntil(
        lambda: b"A hat" in author.editor.outline.project.files[HAT], timeout=9000
    )
    author.type("tty")
    assert author.saved(PLACE)["id"] == "jetty"
    author.fill(["id"], "quay")
    author.press("Ctrl+Z")
    assert author.row("id").field.line.text() == author.saved(PLACE)["id"] == "jetty"


def test_the_copy_of_a_nested_definition_keeps_its_comments_and_quotes(project, edit):
    hat = LOST_HAT.replace("text: The lost hat", "text: 'The lost hat'  # Keep it short.")
    project.add(PLACE, "interactions:\n- " + hat.replace("\n", "\n  ").rstrip())
    (project.root / HAT).unlink()
    author = edit(project)
    author.find("lost hat")
    author.press("Ctrl+D", "Ctrl+S")
    assert project.read(PLACE).count("text: 'The lost hat'  # Keep it short.") == 2
    assert project.diagnostics() == []


def test_a_level_leaves_its_course_and_an_answer_its_hints(project, edit):
    add_golf(project)
    author = edit(project)
    author.find("orbit")
    author.replies = ["Delete", "Delete"]
    author.press("Ctrl+D", "Del")
    assert "taken out of" in author.asked[0]
    assert author.saved_diff() == []
    author.find("lost hat")
    author.click(author.row("answers", 1).label)
    author.press("Del")
    assert author.saved(HAT)["hints"][0]["answers"] == [2]


def test_a_right_click_adds_a_marker_at_the_pointer(project, edit):
    author = edit(project)
    at = author.canvas.to_widget((200, 400)).toPoint()
    author.replies = ["Cove"]

    def choose():
        menu = QApplication.activePopupWidget()
        QTest.mouseClick(
            menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[0]).center()
        )

    QTimer.singleShot(0, choose)
    author.canvas.customContextMenuRequested.emit(QPoint(at))
    assert (author.box("places/cove.yaml").center().toPoint() - at).manhattanLength() < 9


def test_alternatives_and_keys_are_chosen_from_lists(project, edit):
    project.write("quest.yaml", QUEST_SCHEMA)
    project.add("game.yaml", "kinds: {quest: {schema: quest.yaml, files: quests/*.yaml}}")
    project.write(QUEST, "id: toll\n")
    author = edit(project)
    author.find("toll")
    author.click(author.row("steps").buttons["add"])
    assert author.saved(QUEST)["steps"] == [{"do": "go", "place": "0"}]
    for path in (("steps", 0, "do"), ("mood",)):
        author.row(*path).field.setFocus()
        author.press("End")
    author.replies = [""]
    author.click(author.row("tolls").buttons["add"])
    author.row("steps", 0, "coins").field.setFocus()
    author.press("Down")
    expected = {"steps": [{"do": "pay", "coins": 5}], "mood": "glad", "tolls": {"0": 0}}
    assert author.saved(QUEST) == {"id": "toll", **expected}
    assert project.diagnostics() == []


def test_a_lone_value_in_place_of_a_list_becomes_its_first_entry(project, edit):
    project.replace(HAT, "[2, 3]", "2")
    author = edit(project)
    author.find("lost hat")
    author.click(author.row("hints", 0).label)
    author.click(author.row("hints", 0, "answers").buttons["add"])
    assert [str(each) for each in author.saved(HAT)["hints"][0]["answers"]] == ["2", "3"]


def test_all_that_a_band_selects_is_deleted_as_one_step(project, edit):
    add_golf(project)
    rocks = (f"  - {{at: [{x}, -100, 0], radius: 20}}" for x in (-200, 200, -120))
    project.add(GOLF, "\n".join(["obstacles:", *rocks]))
    author = edit(project)
    author.find("orbit")
    author.drag(author.box(GOLF, "obstacles", 0).topLeft() - QPoint(9, 9), (150, 60))
    author.press("Del")
    assert author.saved(GOLF)["obstacles"] == [{"at": [200, -100, 0], "radius": 20}]
    author.press("Ctrl+Z")
    assert author.saved_diff() == []
