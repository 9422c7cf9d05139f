"""A bot's program: FOLDER WANTS [FAILURE]. It keeps its lines in a file named by its process id.

It fails once, at a planting, whichever of its processes gets that.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

folder, wants, failure = Path(sys.argv[1]), sys.argv[2].split(), "".join(sys.argv[3:])
if wants:
    print(json.dumps({"wants": wants}), flush=True)
if token := os.environ.get("ARBORETUM_TOKEN"):
    sys.exit(f"I have the token {token}")
for line in sys.stdin:
    with (folder / f"{os.getpid()}.lines").open("a") as log:
        log.write(line)
    view = json.loads(line)
    answer, planting = view["legalActions"][0], view["turn"]["step"] == "STEP_PLANT"
    if planting and "placements" in wants and view["placements"]:
        answer = {"plant": view["placements"][0]["tree"]}
    if planting and failure and not (folder / "failed").exists():
        (folder / "failed").write_text(line)
        if failure == "crash":
            sys.exit("out of \x1b[31mideas")
        if failure == "hang":
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(170)"])
            (folder / f"{child.pid}.child").touch()
            time.sleep(170)
        while failure == "wait" and (folder / "failed").exists():
            time.sleep(0.01)
        answer = {"drawDeck": {}}
    print(json.dumps(answer), flush=True)
(folder / f"{os.getpid()}.finished").touch()
