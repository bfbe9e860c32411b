"""Project files, and the runs that prove a project's levels."""

from ropewright._formats.game_files.project_levels import (
    Verdict,
    examine_level,
    judge_run,
    read_stored_run,
    run_path_for,
    wins,
)
from ropewright._formats.stored.project_file import (
    PROJECT_ENDING,
    Project,
    encode_project,
    entry_for,
    is_project_file,
    level_paths,
    load_project,
    project_warnings,
    save_project,
    with_new_id,
)
