"""Keeping stored values with their choices while those change their names.

A level holds a choice as a word, and the project remembers what each former word is called now. That is not enough
once a word passes to another choice, as in a swap, so those words are then replaced in the levels.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches

from ropewright._api.fields import DeclaredField, DeclaredKind
from ropewright_editor.document.transforms import altered
from ropewright_editor.project.design.former_names import Named

FieldKey = tuple[str, str]  # the names of a kind and of one of its fields
Words = dict[FieldKey, dict[str, str]]  # for each field, from an old word to a new one
Kinds = Sequence[DeclaredKind]


def renames_between(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Return which choices an edit of their list has renamed. A word that is in both lists stays the same choice."""
    blocks = [
        ([each for each in old[start:end] if each not in new], [each for each in new[first:last] if each not in old])
        for _, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    ]
    renames = {a: b for gone, added in blocks if len(gone) == len(added) for a, b in zip(gone, added, strict=True)}
    free = [each for _, added in blocks for each in added if each not in renames.values()]
    for word in (each for gone, _ in blocks for each in gone if each not in renames):  # It may have moved as well.
        if alike := get_close_matches(word, free, n=1):
            free.remove(renames.setdefault(word, alike[0]))
    for gone, added in blocks:  # More lines may have been typed after a changed one.
        left, successors = [each for each in gone if each not in renames], [each for each in added if each in free]
        renames |= dict(zip(left, successors, strict=False)) if len(left) <= len(successors) else {}
    return renames


def _predecessor(new: Named, old: Sequence[Named]) -> Named | None:
    """Return the kind or field whose stored values this one is given."""
    return next((each for name in (new.name, *new.formerly) for each in old if each.name == name), None)


def _choice_fields(old: Kinds, new: Kinds) -> Iterator[tuple[FieldKey, DeclaredField, FieldKey, DeclaredField]]:
    """Yield each field that is a choice in both: its old names, its old form, its new names and its new form."""
    for kind in new:
        if earlier := _predecessor(kind, old):
            for field in kind.fields:
                if (before := _predecessor(field, earlier.fields)) and before.type == field.type == "choice":
                    yield (earlier.name, before.name), before, (kind.name, field.name), field


def following_choices(old: Kinds, new: Kinds, renames: Words) -> tuple[tuple[DeclaredKind, ...], Words]:
    """Return the new kinds, answering to the old words too, and the words that levels must have replaced.

    `renames` goes by the new names of kinds and fields, and the result by the old ones.
    """
    fields, replaced = dict[FieldKey, DeclaredField](), Words()
    for old_key, before, key, field in _choice_fields(old, new):
        choices = {word: before.present(word) for word in (*before.renamed_options, *before.options)}
        words = {word: renames.get(key, {}).get(choice, choice) for word, choice in choices.items()}
        words |= renames.get(key, {})
        words = {word: choice for word, choice in words.items() if choice in field.options and choice != word}
        former = {word: choice for word, choice in (field.renamed_options | words).items() if word not in field.options}
        fields[key] = altered(field, renamed_options=former)
        if taken := {word: choice for word, choice in words.items() if word in field.options}:
            replaced[old_key] = taken
    kinds = (altered(kind, fields=[fields.get((kind.name, each.name), each) for each in kind.fields]) for kind in new)
    return tuple(kinds), replaced


def reversed_renames(old: Kinds, new: Kinds, renames: Words) -> Words:
    """Return the renames that lead back from the new kinds to the old ones.

    If a choice took the word of a removed one, levels still hold the two words apart, so each keeps its meaning.
    """
    back = Words()
    for old_key, before, key, _ in _choice_fields(old, new):
        for was, now in renames.get(key, {}).items():
            is_merge = now in before.options and now not in renames[key]
            back.setdefault(old_key, {})[was if is_merge else now] = was
    return back
