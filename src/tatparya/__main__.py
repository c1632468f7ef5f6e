import sys

from tatparya.cli import main

sys.exit(main())
