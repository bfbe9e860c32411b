"""The choice of an editor for each field."""

from ropewright import Entity, Polygon, Text
from ropewright._api.fields import (
    Choice,
    Color,
    FileName,
    Flag,
    Many,
    Number,
    Option,
    Pair,
    Points,
    Properties,
    Record,
    Spec,
)
from ropewright._api.signals import SignalName, Terms
from ropewright_editor.fields.colour_editor import ColourEditor
from ropewright_editor.fields.declared_editors import Declared, declared_editor
from ropewright_editor.fields.editors import ChoiceEditor, Editor, FlagEditor, PairEditor, Submit, TextEditor
from ropewright_editor.fields.file_editor import FileEditor
from ropewright_editor.fields.name_editors import GroupEditor, KindEditor
from ropewright_editor.fields.paragraph_editor import ListEditor, ParagraphEditor
from ropewright_editor.fields.tables import PointsEditor, PropertiesEditor
from ropewright_editor.wiring.editors import ConditionEditor, SignalEditor


def editor_for(owner: type[Record], name: str, spec: Spec, submit: Submit) -> Editor:
    match spec:
        case Declared():
            return declared_editor(submit, spec.field)
        case Flag():
            return FlagEditor(submit)
        case Choice() | Option():
            return ChoiceEditor(submit, spec)
        case SignalName():
            return SignalEditor(submit, spec)
        case Terms():
            return ConditionEditor(submit)
        case Pair():
            return PairEditor(submit, spec)
        case Points():
            return PointsEditor(submit, spec, is_ring=owner is Polygon)
        case Properties():
            return PropertiesEditor(submit)
        case Color():
            return ColourEditor(submit)
        case FileName():
            return FileEditor(submit, spec)
        case Many():
            return ListEditor(submit)
        case Number():
            return TextEditor(submit, spec)
    if (owner, name) == (Text, "text"):
        return ParagraphEditor(submit)
    if (owner, name) == (Entity, "kind"):
        return KindEditor(submit)
    return GroupEditor(submit) if name == "group" else TextEditor(submit)
