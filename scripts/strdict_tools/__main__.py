import sys

from strdict_tools.cli import main

sys.exit(main(sys.argv[1:]))
