"""Random edits, undos and redos always bring back the exact earlier level."""

from functools import partial

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from PySide6.QtCore import QCoreApplication, QEventLoop

import ropewright as rw
from ropewright._formats.stored.level_file import decode_level, encode_level
from ropewright_editor.document import arranging
from ropewright_editor.document.document import Document
from ropewright_editor.document.transforms import altered, moved
from ropewright_editor.editing.shaping import combine, difference, intersection, union
from ropewright_editor.problems.fixes import FIXES, apply_fix
from ropewright_editor.problems.watch import ProblemWatch
from ropewright_editor.tools.catalogue import TOOLS
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.snapping import Snapping
from ropewright_editor.tools.toolbox import Toolbox
from support.furnished import ROPE_LEVEL

pytestmark = pytest.mark.usefixtures("qapp")

pointers = st.builds(
    Pointer, st.tuples(*[st.integers(0, 30).map(lambda step: step * 1030)] * 2), st.just(1), *[st.booleans()] * 3
)
RESHAPINGS = [
    partial(arranging.flipped, axis=0),
    partial(arranging.quarter_turned, way=1),
    partial(arranging.aligned, axis=1, halves=1),
    partial(arranging.distributed, axis=0),
]


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.document = Document(ROPE_LEVEL)
        self.toolbox, self.watch = Toolbox(self.document, Snapping()), ProblemWatch(self.document)
        self.levels = [self.document.level]  # one for each place in the history
        self.is_travelling = False
        self.document.history.indexChanged.connect(self.note_new_step)

    def teardown(self):
        self.document.history.blockSignals(True)

    def note_new_step(self, index):
        if not self.is_travelling:
            self.levels[index:] = [self.document.level]

    @rule(
        name=st.sampled_from(list(TOOLS)),
        drags=st.lists(st.tuples(pointers, pointers), min_size=1, max_size=3),
        ends=st.booleans(),
    )
    def gesture(self, name, drags, ends):
        self.toolbox.choose(name)
        for start, end in drags:
            self.toolbox.use(lambda tool, start=start, end=end: (tool.press(start), tool.drag(end), tool.release(end)))
        self.toolbox.use(lambda tool: tool.confirm() if ends else tool.press(drags[0][0]))

    @rule(data=st.data())
    def select(self, data):
        self.toolbox.cancel_gesture()
        self.document.select(key for key in sorted(self.document.index) if data.draw(st.booleans()))

    @precondition(lambda self: self.document.selection)
    @rule(data=st.data(), pointer=pointers)
    def pull_a_handle(self, data, pointer):
        self.toolbox.choose("select")
        grip = data.draw(st.sampled_from([*(Pointer(h.drawn_at(1)) for h in self.toolbox.tool.handles(1)), pointer]))
        self.toolbox.use(lambda tool: (tool.press(grip), tool.release(pointer)))

    @precondition(lambda self: self.document.selection)
    @rule(reshape=st.sampled_from(RESHAPINGS))
    def reshape(self, reshape):
        self.toolbox.command(lambda document: document.commit("Reshape", reshape(document.selected)))

    @precondition(lambda self: self.document.selection)
    @rule(way=st.sampled_from([1, -1]), fully=st.booleans())
    def restack(self, way, fully):
        self.toolbox.command(
            lambda document: document.commit("Stack", ranks=arranging.restacked(document, way, fully=fully))
        )

    @precondition(lambda self: self.document.selection)
    @rule(step=st.sampled_from([(0, 0), (2000, 2000)]))
    def duplicate(self, step):
        self.toolbox.command(
            lambda document: document.add(
                "Copy", arranging.copies_by(document, document.selected, [partial(moved, step=step)], ())
            )
        )

    @rule(operation=st.sampled_from([union, difference, intersection]))
    def combine(self, operation):
        self.toolbox.command(lambda document: combine(document, "Combine", operation))

    @rule(step=st.sampled_from([(100, 0), (0, -50)]), continues=st.booleans())
    def nudge(self, step, continues):
        self.toolbox.nudge(step, continues=continues)

    @rule()
    def erase(self):
        self.toolbox.erase()

    @rule(width=st.sampled_from([100, 960]), length=st.sampled_from([None, 10]))
    def change_settings(self, width, length):
        changed = altered(self.document.settings, size=(width, 540), rope=rw.RopeSettings(length=length))
        self.document.commit("Settings", settings=changed)

    @rule(choice=st.integers(0, 20))
    def fix(self, choice):
        if problems := [problem for problem in rw.check_level(self.document.level) if problem.code in FIXES]:
            self.toolbox.command(lambda document: apply_fix(document, problems[choice % len(problems)]))

    @rule(steps=st.sampled_from([-5, -2, -1, 1, 3]))
    def undo_or_redo(self, steps):
        self.is_travelling = True
        self.document.history.setIndex(max(0, self.document.history.index() + steps))
        self.is_travelling = False

    @invariant()
    def the_level_is_exactly_what_it_was_at_this_place_in_the_history(self):
        level = self.document.level
        assert encode_level(level) == encode_level(self.levels[self.document.history.index()])
        assert decode_level(encode_level(level)) == (level, [])
        assert len({entry.rank for entry in self.document.index.values()}) == len(level.objects)

    @invariant()
    def the_live_problems_are_those_that_check_gives(self):
        while not self.watch.is_current:
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        assert self.watch.problems == rw.check_level(self.document.level)


TestEditing = Editing.TestCase
TestEditing.settings = settings(stateful_step_count=30, max_examples=settings().max_examples // 2)
