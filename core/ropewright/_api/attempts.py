"""The attempts that players send, and the hashes that say which level each belongs to."""

from ropewright._formats.exports.level_hashes import level_hashes as level_hashes
from ropewright._formats.stored.attempts_file import ATTEMPTS_ENDING as ATTEMPTS_ENDING
from ropewright._formats.stored.attempts_file import PlayerAttempt as PlayerAttempt
from ropewright._formats.stored.attempts_file import is_attempts_file as is_attempts_file
from ropewright._formats.stored.attempts_file import load_attempts as load_attempts
