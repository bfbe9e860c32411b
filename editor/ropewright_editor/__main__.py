import sys

from ropewright_editor.cli import main

sys.exit(main())
