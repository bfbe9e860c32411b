"""Small pictures of the files that a level names, and of the kinds that its project declares."""

from pathlib import PurePosixPath
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap

from ropewright import Entity, Image, Instance, Level
from ropewright._api.fields import DeclaredKind
from ropewright._api.geometry import ORIGIN, UNITS_PER_PIXEL, box_around, box_contains, box_sum
from ropewright._api.levels import Assets, with_assets
from ropewright._api.objects import WORLD, body_box
from ropewright._api.resolving import instance_box, size_of
from ropewright_editor.background import Analysis
from ropewright_editor.document.index import Stack
from ropewright_editor.document.prefabs import title_of, with_area
from ropewright_editor.drawing.pictures import level_picture, small_picture_stack
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon, swatch
from ropewright_editor.look.images import picture_or_fault

Stamp = Instance | Image | Entity
_ROUND_ENTITY = 18 * UNITS_PER_PIXEL  # from the middle of its picture to the edge
_PATIENCE = 0.012  # seconds for which the window waits for a picture, so that a light prefab's does not flicker


class Sample(NamedTuple):
    """A small level that shows one prefab, image or declared kind, for its picture."""

    title: str
    tip: str
    level: Level | None  # that shows it alone, unless it cannot be used


def sample_of(stamp: Stamp, assets: Assets) -> Sample:
    blank = Level(size=(1, 1), objects=(stamp,))
    if isinstance(stamp, Entity):
        level = with_assets(with_area(blank, box_around([ORIGIN], _ROUND_ENTITY)), assets)
        return Sample(stamp.kind, f"{stamp.kind}, a kind of the project's own", level)
    if isinstance(stamp, Image):
        title = PurePosixPath(stamp.image).name
        if isinstance(fault := assets.images.get(stamp.image), str):
            return Sample(title, f"{stamp.image} cannot be used: {fault}", None)
        return Sample(title, stamp.image, with_assets(with_area(blank, body_box(stamp)), assets))
    title, size = title_of(assets, stamp.prefab), size_of(assets, stamp.prefab)
    tip = size if isinstance(size, str) else f"{title}\n{stamp.prefab}"
    if box := instance_box(stamp, assets):
        margin = max(box[2] - box[0], box[3] - box[1]) // 10 + 8 * UNITS_PER_PIXEL
        if box_contains(WORLD, box := box_sum(box, box_around([ORIGIN], margin))):
            return Sample(title, tip, with_assets(with_area(blank, box), assets))
    return Sample(title, tip, None)


class _Prepared(NamedTuple):
    sample: Sample
    stack: Stack | None
    size: QSize
    ratio: float


def _scaled_image(assets: Assets, path: str, side: int) -> QImage | str:
    if isinstance(picture := picture_or_fault(assets, path), str):
        return picture and f"the image cannot be used: {picture}"
    image = picture.near(side, side)
    is_shrunk = max(image.width(), image.height()) > side
    how = Qt.TransformationMode.SmoothTransformation if is_shrunk else Qt.TransformationMode.FastTransformation
    return image.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio, how)


def image_preview(assets: Assets, path: str, side: int) -> QPixmap | str:
    """Return the picture, or why the file cannot be used. The reason is empty while the file is yet to be read."""
    known = assets.memo.setdefault("previews", {})
    if (key := (path, side)) not in known:
        known[key] = _scaled_image(assets, path, side)
    return known[key] if isinstance(known[key], str) else QPixmap.fromImage(known[key])


def icon_of_kind(assets: Assets, kind: DeclaredKind) -> QIcon:
    if isinstance(picture := image_preview(assets, kind.icon, 48), QPixmap):
        return QIcon(picture)
    return swatch(kind.color) if kind.color else icon("entity")


class SamplePainter(Analysis):
    """Makes the picture of a prefab or a kind. It is resolved on another thread, since that can take seconds."""

    painted = Signal(object, object)  # The sample, and its QImage, or None if it cannot be shown.

    def __init__(self, parent: QObject) -> None:
        super().__init__("Drawing a prefab", parent)
        self.finished.connect(self._paint)

    def ask(self, stamp: Stamp, assets: Assets, size: QSize, ratio: float = 1.0) -> None:
        """Supersede any earlier request. A picture that is quick to make comes before this returns."""
        side = round(max(size.width(), size.height()) * ratio)

        def prepare() -> _Prepared:
            sample = sample_of(stamp, assets)
            return _Prepared(sample, small_picture_stack(sample.level, side) if sample.level else None, size, ratio)

        self.start(prepare)
        self.hurry(_PATIENCE)

    def _paint(self, prepared: _Prepared) -> None:
        sample, stack, size, ratio = prepared
        self.painted.emit(sample, sample.level and level_picture(sample.level, theme(), size, ratio, stack))


class PrefabPreview(QObject):
    """The picture of one prefab at a time. The icon for prefabs stands in for it until it is ready."""

    ready = Signal()  # `of` has a better answer now.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked: tuple[Assets, object] | None = None
        self._painter = SamplePainter(self)
        self._painter.painted.connect(self._keep)

    def of(self, assets: Assets, path: str, side: int) -> QPixmap | str:
        """Return the picture, or why the file cannot be used. The reason is empty while it is yet to be read."""
        if path not in assets.prefabs:
            return ""
        if isinstance(size := size_of(assets, path), str):
            return f"the prefab {size}"
        known, key = assets.memo.setdefault("prefab previews", {}), (path, side, theme())
        if key not in known and not (self._asked and self._asked[0] is assets and self._asked[1] == key):
            self._asked = assets, key
            self._painter.ask(Instance(id="sample", prefab=path, x=0, y=0), assets, QSize(side, side))
        return icon("prefab").pixmap(side) if known.get(key) is None else QPixmap.fromImage(known[key])

    def _keep(self, _: Sample, picture: QImage | None) -> None:
        assert self._asked is not None
        assets, key = self._asked
        assets.memo["prefab previews"][key] = picture
        self.ready.emit()
