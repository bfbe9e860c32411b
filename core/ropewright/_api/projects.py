"""Project files, and the runs that prove a project's levels."""

from ropewright._formats.game_files.project_levels import examine_level as examine_level
from ropewright._formats.game_files.project_levels import run_path_for as run_path_for
from ropewright._formats.game_files.project_levels import wins as wins
from ropewright._formats.stored.project_file import PROJECT_ENDING as PROJECT_ENDING
from ropewright._formats.stored.project_file import Project as Project
from ropewright._formats.stored.project_file import encode_project as encode_project
from ropewright._formats.stored.project_file import entry_for as entry_for
from ropewright._formats.stored.project_file import is_project_file as is_project_file
from ropewright._formats.stored.project_file import level_paths as level_paths
from ropewright._formats.stored.project_file import load_project as load_project
from ropewright._formats.stored.project_file import project_warnings as project_warnings
from ropewright._formats.stored.project_file import save_project as save_project
from ropewright._formats.stored.project_file import with_new_id as with_new_id
