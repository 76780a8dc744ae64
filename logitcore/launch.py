"""The `logitcore` command: serve the app on this machine only, passing any flags on to Streamlit."""

import os
import sys
from pathlib import Path

lazy from streamlit.web import cli

from logitcore import budget

OWN_MACHINE_MB = 3000


def main() -> None:
    os.environ.setdefault(budget.SETTING, str(OWN_MACHINE_MB))
    here = Path(__file__).parent
    folder = here / "_app" if (here / "_app").is_dir() else here.parent  # a wheel, or a checkout
    defaults = ["--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false"]
    sys.argv = ["streamlit", "run", str(folder / "streamlit_app.py"), *defaults, *sys.argv[1:]]
    cli.main()
