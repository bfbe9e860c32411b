import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtTest import QTest

from ropewright import LevelError
from ropewright._model.fields import Number, Whole
from ropewright_editor.editing.repeating import Repetition
from ropewright_editor.fields.arithmetic import read_typed
from ropewright_editor.fields.tables import read_property
from ropewright_editor.inspector.record_dialog import RecordDialog, place_beside


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("640/2", "px", 320),
        (" (640 - 40) / 2 px", "px", 300),
        ("2+3*4", "px", 14),
        ("-(1,5+007)*-2", "px", 17),
        ("10px \N{MINUS SIGN} 2.5px", "px", 7.5),
        ("100/3", "px", 33.33),
        ("0.1+0.2 s", "s", 0.3),
        ("480 px/s / 2", "px/s", 240),
        ("1e-1*10", "px", 1),
        ("-5", "px", -5),
    ],
)
def test_fields_calculate(text, unit, value):
    assert read_typed(text, Number("", unit)) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1/(2-2)", "divide by zero"),
        ("1,500", "could mean"),
        ("1,500/2", "could mean"),
        ("1e300*1e300", "ordinary size"),
        ("1000*1000", "must be from"),
        ("(" * 500 + "1" + ")" * 500, "at most"),
        *((text, "must be a number") for text in ("9**9", "7//2", "2(3)", "()", "1+", "1 2", "abs(1)", "1..2+1", "")),
    ],
)
def test_fields_say_why_they_cannot(text, message):
    with pytest.raises(LevelError, match=message):
        read_typed(text, Number(""))


def test_whole_numbers_calculate_but_files_and_properties_do_not():
    assert (read_typed("0.1*30", Whole("")), read_property("640/2")) == (3, "640/2")
    with pytest.raises(LevelError):
        Number("").clean("640/2")


def test_a_dialog_previews_each_keystroke_and_keeps_clear_of_the_canvas(edit):
    seen = []
    workspace = edit().window.workspace
    dialog = RecordDialog(workspace, "Repeat", Repetition(step_across=9, step_down=9), seen.append)
    editor = dialog.form.editors["columns",]
    editor.line.selectAll()
    QTest.keyClicks(editor.line, "12/4")
    assert ([plan.columns for plan in seen], editor.complaint.text()) == ([1, 12, 3], "")
    size, screen = QSize(300, 200), QRect(0, 0, 1600, 900)
    for canvas in (QRect(50, 80, 1000, 700), QRect(500, 80, 1100, 700), QRect(0, 0, 1600, 600)):
        place = QRect(place_beside(canvas, size, screen), size)
        assert screen.contains(place)
        assert not place.intersects(canvas)
    assert screen.contains(QRect(place_beside(screen, size, screen), size))
