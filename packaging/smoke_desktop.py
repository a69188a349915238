"""Work the installed wizard from outside, by its window titles and the keyboard."""

import os
import time
from pathlib import Path

from host import run
from PIL import Image, ImageGrab
from smoke_user import User, require, wait_until

PACKAGES = ("xvfb", "xdotool", "openbox", "fonts-dejavu-core")
SETTLE_SECONDS = 2


class Desktop:
    def __init__(self, user: User, display: str, pictures: Path) -> None:
        self._display, self._pictures = display, pictures
        user.env["DISPLAY"] = display
        user.start("openbox")
        wait_until(lambda: self._xdotool("get_num_desktops"), "the window manager starts")

    def _xdotool(self, *arguments: str) -> str:
        env = os.environ | {"DISPLAY": self._display, "LC_ALL": "C.UTF-8"}
        return run("xdotool", *arguments, env=env, check=False).strip()

    def _title(self) -> str:
        return self._xdotool("getactivewindow", "getwindowname")

    def wait_for(self, title: str) -> None:
        def in_front() -> bool:
            if not self._title():  # under Wine, a closing dialog leaves no window active
                for window in self._xdotool("search", "--onlyvisible", "--class", ".").split():
                    if self._xdotool("getwindowname", window).startswith(title):
                        self._xdotool("windowactivate", window)
            return self._title().startswith(title)

        wait_until(in_front, f"a window called {title} is in front", 0.1)

    def press_until(self, keys: str, title: str) -> None:
        """A page ignores its shortcuts until it is ready, and a second press starts its work again."""
        pause, next_press = SETTLE_SECONDS, 0.0

        def opened() -> bool:
            nonlocal pause, next_press
            if self._title().startswith(title):
                return True
            if time.monotonic() >= next_press:
                self.press(keys)
                pause *= 2
                next_press = time.monotonic() + pause
            return False

        wait_until(opened, f"{keys} opens {title}")

    def press(self, keys: str) -> None:
        self._xdotool("key", keys)

    def wait_for_print(self, claim: str, least_ink: float = 0.01) -> None:
        def drawn() -> bool:
            shades = self._front_window().convert("L").histogram()
            paper, ink = shades[255] / sum(shades), sum(shades[:110]) / sum(shades)
            return paper > 0.3 and least_ink < ink < 0.3

        wait_until(drawn, claim)

    def _front_window(self) -> Image.Image:
        geometry = self._xdotool("getactivewindow", "getwindowgeometry", "--shell")
        require(geometry, "a window is in front")
        place = {name: int(value) for name, value in (line.split("=") for line in geometry.splitlines())}
        left, top, width, height = (place[name] for name in ("X", "Y", "WIDTH", "HEIGHT"))
        # The middle only: xdotool's position is off by the window's frame.
        middle = (left + width // 10, top + height // 10, left + width * 9 // 10, top + height * 8 // 10)
        return ImageGrab.grab(middle, xdisplay=self._display)

    def photograph(self, name: str) -> None:
        time.sleep(SETTLE_SECONDS)
        ImageGrab.grab(xdisplay=self._display).save(self._pictures / f"{name}.png")
