"""Remakes screenshot.svg by using the real app on the starter library."""

import asyncio
import re
import tempfile
from pathlib import Path

from filmkin_core.engine import Engine
from filmkin_tui.app import Filmkin

MESSAGES = (
    "/rate heat 4.5",
    "/rate grease 2",
    "/rate blade runner 1982 5",
    "/rate alien 1979 5",
    "/rate se7en 4.5",
    "/review the shining 5 Slow, creeping dread, and every corridor is gorgeously shot.",
    "/clear",
    "a tense crime thriller from the 90s or 2000s",
    "I watched Zodiac last night, 4.5 stars",
)


async def main(database: Path) -> None:
    accounts = Engine(database).accounts
    accounts.remember(user := accounts.register("night_owl", "screenshot"))
    accounts.new_recovery_code(user)
    app = Filmkin(database)
    async with app.run_test(size=(128, 32)) as pilot:
        await app.ready.wait()
        for message in MESSAGES:
            await app.say(message, typed=True)
            await pilot.pause(0.2)
        await pilot.resize_terminal(128, 34)  # an answer fills the window, so the reply after it needs more room
        await pilot.pause(0.2)
        picture = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(simplify=True), flags=re.DOTALL)
    Path(__file__).with_suffix(".svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder, "filmkin.db")))
