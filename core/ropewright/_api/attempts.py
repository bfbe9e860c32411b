"""The attempts that players send, and the hashes that say which level each belongs to."""

from ropewright._formats.exports.level_hashes import level_hashes
from ropewright._formats.stored.attempts_file import ATTEMPTS_ENDING, PlayerAttempt, is_attempts_file, load_attempts
from ropewright._web.page_data import DEFAULT_TITLES
