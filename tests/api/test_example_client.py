"""The bot in docs/api.md, exactly as it is printed there."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.api.caller import serving
from tests.kit.servers import wait_for

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_example_bot_signs_in_by_device_code_and_plays_a_game_to_its_end(club, ada, tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    (tmp_path / "bot.py").write_text(source, "utf-8")
    environ = {name: value for name, value in os.environ.items() if name != "TOKEN"} | {"no_proxy": "127.0.0.1"}
    command = [sys.executable, "-S", tmp_path / "bot.py", "hidden-number"]

    with (
        serving(club) as url,
        subprocess.Popen(command, env=environ | {"TURNPOST": url}, stdout=subprocess.PIPE, text=True) as bot,
    ):
        try:
            ada.post("/device/approve", {"user_code": bot.stdout.readline().strip().rpartition("=")[2]})
            wait_for(lambda: club.settle() or bot.poll() is not None, 120, "the bot to finish")
        finally:
            bot.kill()
        printed = bot.stdout.read()

    (listed,) = ada.get("/games")["items"]
    assert (bot.returncode, listed["status"]) == (0, "finished")
    assert printed.startswith("> hide ")
    assert printed.endswith(f"Winners: {ada.get('/games/' + listed['id'])['result']['winners']}\n")
