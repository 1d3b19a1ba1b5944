import sys

from tilemax.cli import main

sys.exit(main())
