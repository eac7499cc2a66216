"""Runs `tsc --checkJs`, and fails on what it finds outside the modules that biome.json leaves out.

tsc itself cannot leave out a file that another one imports.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

includes = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
untyped = tuple(f"{path[1:]}(" for path in includes if path.startswith("!"))
command = [ROOT / "node_modules/.bin/tsc", "--checkJs", "--pretty", "false"]
done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
errors = re.findall(r"^\S.*(?:\n .*)*", done.stdout, flags=re.MULTILINE)
if done.returncode and not errors:
    sys.exit("tsc did not run.")
sys.exit("\n".join(error for error in errors if not error.startswith(untyped)) or 0)
