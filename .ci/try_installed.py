"""Tries the Rollwright that is installed beside this Python: a few commands, and the demo."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

ROLLWRIGHT = Path(sys.executable).with_name("rollwright")


def answer(command):
    return json.loads(subprocess.check_output([ROLLWRIGHT, *command.split(), "--json"]))


assert answer("check +5 --dc 15 --faces 10")["chance_exact"] == "11/20"
assert round(answer("forecast --total 100")["checks"]["mean"], 3) == 6.745
answer("sheet template roster.xlsx")
Path("roster.csv").write_text("Name;Class\nZoë;Bard 3", "cp1252")
assert answer("sheet import roster.csv")["characters"][0]["name"] == "Zoë"

with subprocess.Popen(
    [ROLLWRIGHT, "demo", "--port", "0", "--json"], stdout=subprocess.PIPE
) as demo:
    try:
        table = json.loads(demo.stdout.readline())
        headers = {"Authorization": f"Bearer {table['gm']['token']}"}
        for path, words in {
            "/": b"main.js",
            "/static/main.js": b"sitDown",
            "/views/home": b"Call for a check",
            "/views/forecast?total=100&cost=200gp": b"1,349 gp",
        }.items():
            with build_opener(ProxyHandler({})).open(
                Request(table["url"] + path, None, headers)
            ) as page:
                assert words in page.read(), path
    finally:
        demo.terminate()
print(f"The installed package works on Python {sys.version.split()[0]}.")
