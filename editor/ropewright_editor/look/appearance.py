"""The theme in force, and its application to Qt's widgets."""

from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette

from ropewright_editor.bundled import bundled_folder
from ropewright_editor.keys import application
from ropewright_editor.look.theme import DARK, LIGHT, Theme, mixed

_STYLE = """
QMainWindow::separator {{ background: {t.void}; width: 3px; height: 3px; }}
QMenuBar {{ background: {t.panel}; padding: 0 2px; border-bottom: 1px solid {t.border}; }}
QMenuBar::item {{ margin: 4px 0; padding: 4px 9px; border-radius: 4px; }}
QMenuBar::item:selected {{ background: {t.raised}; }}
QToolBar {{ background: {t.panel}; border: none; padding: 3px; spacing: 2px; }}
QToolBar#commands {{ padding: 0 4px; }}
QToolBar#commands QToolButton {{ padding: 2px 4px; }}
QToolBar#tools {{ border-right: 1px solid {t.border}; spacing: 4px; }}
QToolBar::separator {{ background: {t.border}; width: 1px; height: 1px; margin: 5px; }}
QToolButton {{ border: none; border-radius: 5px; padding: 4px; }}
QToolBarExtension {{ padding: 0; }}
QToolButton:hover {{ background: {t.raised}; }}
QToolButton:checked, QToolButton:pressed {{ background: {chosen}; }}
QToolButton#card {{ border: 2px solid transparent; border-radius: 7px; padding: 5px; }}
QToolButton#card:checked {{ border-color: {chosen}; }}
QToolButton#card:focus {{ border-color: {t.accent}; }}
QDockWidget {{ color: {t.muted}; font-weight: 600; border: 1px solid {t.muted}; }}
QDockWidget::title {{ background: {t.panel}; padding: 7px 10px; border-bottom: 1px solid {t.border}; }}
QTabWidget::pane {{ border: none; }}
QTabBar {{ qproperty-drawBase: 0; }}
QTabBar::tab {{ color: {t.muted}; background: {t.panel}; padding: 6px 12px; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {t.text}; border-bottom-color: {t.accent}; }}
QFrame#flyout {{ background: {t.panel}; border: 1px solid {t.muted}; border-radius: 6px; }}
QFrame#notice {{ background: {chosen}; }}
QFrame#progress {{ background: {t.raised}; border: 1px solid {t.accent}; }}
QProgressBar {{ background: {t.field}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {t.accent}; border-radius: 3px; }}
QStatusBar {{ border-top: 1px solid {t.border}; }}
QStatusBar::item {{ border: none; }}
QLineEdit, QPlainTextEdit {{ background: {t.field}; border: 1px solid {t.border}; border-radius: 4px; }}
QLineEdit {{ padding: 3px 4px; }}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {t.accent}; }}
QLineEdit[invalid="true"] {{ border-color: {t.danger}; }}
QCheckBox::indicator, QMenu::indicator:non-exclusive {{
    width: 14px; height: 14px; background: {t.field}; border: 1px solid {t.muted}; border-radius: 3px;
}}
QRadioButton::indicator {{
    width: 14px; height: 14px; border: 1px solid {t.muted}; border-radius: 8px; background: {t.field};
}}
QRadioButton::indicator:checked {{ width: 8px; height: 8px; border: 4px solid {t.accent}; }}
QCheckBox::indicator:focus {{ border-color: {t.accent}; }}
QCheckBox::indicator:checked, QMenu::indicator:non-exclusive:checked {{
    background: {t.accent}; border-color: {t.accent}; image: url("{icons}/check.svg");
}}
QCheckBox::indicator:indeterminate {{ background: {t.muted}; }}
QPushButton {{ background: {t.raised}; border: 1px solid {t.border}; border-radius: 4px; padding: 5px 12px; }}
QPushButton:hover, QPushButton:default, QPushButton:focus {{ border-color: {t.accent}; }}
QPushButton:disabled {{ background: {t.panel}; }}
QTableView, QTreeView, QListView {{ border: 1px solid {t.border}; gridline-color: {t.border}; }}
QTableView QLineEdit {{ padding: 0; border-radius: 0; }}
QHeaderView::section {{ background: {t.panel}; color: {t.muted}; border: none; padding: 2px 4px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QToolTip {{ color: {t.text}; background: {t.raised}; border: 1px solid {t.border}; padding: 4px; }}
QToolButton[role="fold"] {{ color: {t.muted}; font-weight: 600; padding: 4px 4px 4px 0; margin-top: 6px; }}
QToolButton[role="fold"]:focus {{ background: {t.raised}; }}
QLabel[role="muted"] {{ color: {t.muted}; }}
QLabel[role="heading"] {{ color: {t.muted}; font-weight: 600; padding-top: 8px; }}
QLabel[beside="true"] {{ padding-top: 0; }}
QLabel[overridden="true"] {{ color: {t.accent}; }}
QLabel[role="title"] {{ font-size: 11pt; font-weight: 600; }}
QLabel[role="banner"] {{ font-size: 18pt; font-weight: 600; }}
QLabel[role="good"] {{ color: {t.goal}; }}
QLabel[role="warning"] {{ color: {t.warning}; }}
QLabel[role="urgent"] {{ color: {t.danger}; font-weight: 700; }}
QLabel[role="error"] {{ color: {t.danger}; }}
"""


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.panel))
    colours = {
        role.WindowText: theme.text,
        role.Text: theme.text,
        role.ButtonText: theme.text,
        role.Base: theme.field,
        role.AlternateBase: theme.panel,
        role.PlaceholderText: theme.muted,
        role.Highlight: mixed(theme.panel, theme.accent, 0.4).name(),
        role.HighlightedText: theme.text,
        role.Accent: theme.accent,
        role.Link: theme.accent,
    }
    for part, colour in colours.items():
        palette.setColor(part, QColor(colour))
    for part in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, part, mixed(theme.panel, theme.text, 0.35))
    return palette


class Appearance(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.theme = DARK
        self._mode = ""
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, mode: str) -> None:
        """Choose the mode `light`, `dark` or `system`. A system that states no preference gets dark."""
        if mode != self._mode:
            self._mode = mode
            self._apply()

    def _apply(self) -> None:
        system_is_light = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
        theme = self.theme = LIGHT if self._mode == "light" or (self._mode == "system" and system_is_light) else DARK
        application().setPalette(_palette(theme))
        chosen, icons = mixed(theme.panel, theme.accent, 0.28).name(), bundled_folder("resources") / "icons"
        application().setStyleSheet(_STYLE.format(t=theme, chosen=chosen, icons=icons.as_posix()))
        self.changed.emit()


@cache
def appearance() -> Appearance:
    return Appearance()


def theme() -> Theme:
    return appearance().theme
