import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtTest import QTest

from ropewright import LevelError
from ropewright._model.fields import Number, Whole
from ropewright_editor.editing.repeating import Repetition
from ropewright_editor.fields.arithmetic import read_relative, read_typed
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


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("*1.5", 60),
        ("\N{MULTIPLICATION SIGN} 1,5", 60),
        ("/2", 20),
        (" +10 px", 50),
        ("+=10", 50),
        ("-=10", 30),
        ("\N{MINUS SIGN}=10+5", 25),
        ("*=1+1", 80),
        ("*2+1", 81),
        ("*-1", -40),
        ("/=3", 13.33),
    ],
)
def test_a_change_applies_to_the_old_value(text, new):
    assert read_relative(text, Number(""))(40) == new


def test_a_minus_is_a_sign_null_stays_and_whole_numbers_round():
    assert read_relative("-10", Number("")) is None
    assert read_relative("*2", Number("", none_means="any"))(None) is None
    assert [read_relative("*1.5", Whole(""))(old) for old in (3, 4, 5)] == [5, 6, 8]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("/0", "divide by zero"),
        ("*1e308", "ordinary size"),
        ("*1,500", "could mean"),
        ("*9999", "must be from"),
        *((text, "or a change such as") for text in ("*", "+=", "**2", "*old", "*=1)+(2", "*2(3)", "//2", "*()")),
    ],
)
def test_a_change_says_why_it_cannot_apply(text, message):
    with pytest.raises(LevelError, match=message):
        read_relative(text, Number(""))(40)


def test_a_dialog_applies_a_change_once_to_the_number_that_it_shows(edit):
    dialog = RecordDialog(edit().window.workspace, "Repeat", Repetition(step_across=9, step_down=9), lambda _: None)
    line = dialog.form.editors["columns",].line
    line.selectAll()
    QTest.keyClicks(line, "*10")
    line.flush()
    line.flush()
    assert (dialog.record.columns, line.text()) == (30, "30")
