"""How soon the window opens, how long it ever stalls, and how soon Cancel and closing stop the workers.

python -m tests.benchmarks.window [SURVEY_FILE [OUTCOME EXPOSURE]]
python -m tests.benchmarks.window STUDY.cdsheet
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel

from engine.survey.example import EXAMPLE
from gui.steps import Step
from tests.gui.user import unattended

FIRST_WINDOW = """
import os, time, main
from gui.wizard import Wizard
def painted(*_):
    print(time.process_time(), flush=True)
    os._exit(0)
Wizard.paintEvent = painted
main.main()
"""


def first_window():
    """CPU and wall seconds from starting Python to the first paint."""
    started = time.monotonic()
    cpu = float(subprocess.run([sys.executable, "-c", FIRST_WINDOW], capture_output=True, check=True).stdout)
    return cpu, time.monotonic() - started


class Stalls:
    """The longest gap between turns of the event loop on each page: in the thread's CPU time, and in all."""

    def __init__(self, user):
        self.user, self.longest, self.last = user, {}, (time.thread_time(), time.monotonic())
        self.part = ""
        self.timer = QTimer(interval=10)
        self.timer.timeout.connect(self.turn)
        self.timer.start()

    def turn(self):
        now, page = (time.thread_time(), time.monotonic()), self.user.step.name.lower() + self.part
        gaps = (after - before for after, before in zip(now, self.last, strict=True))
        self.longest[page] = tuple(map(max, gaps, self.longest.get(page, (0, 0))))
        self.last = now

    def through_the_results(self):
        tabs = self.user.page.tabs
        for place in range(tabs.count()):
            self._after(tabs.tabText(place), tabs.setCurrentIndex, place)
        contents = tabs.details.contents
        for place in range(contents.count()):
            self._after(f"section {contents.item(place).text()}", contents.setCurrentRow, place)
        self.part = ""

    def _after(self, part, show, place):
        """The pause goes on for as long as the window is still drawing."""
        self.part, spent = f", {part}", 1.0
        show(place)
        while spent > 0.02:
            start = time.thread_time()
            self.user.pause(0.1)
            spent = time.thread_time() - start

    def report(self):
        for page, (cpu, wall) in self.longest.items():
            print(f"Longest stall on {page}: {cpu:.2f} CPU s, {wall:.2f} s")


def seconds_to_stop(user, stop):
    stored = len(user.wizard.session.study.results)
    user.wait(lambda: len(user.wizard.session.study.results) > stored + 10)
    started = time.monotonic()
    stop()
    user.wait(lambda: not user.workers())
    return time.monotonic() - started


def cpu_seconds(user):
    return time.process_time() + sum(sum(each.cpu_times()[:2]) for each in user.workers())


def first_answer(user):
    """From Run. With one worker, the CPU time is the most that two free cores would take."""
    user.page.advanced.workers.setText("1")
    user.settle()
    cpu, started = cpu_seconds(user), time.monotonic()
    user.next(settle=False)
    user.wait(lambda: any(each.isVisible() for each in user.wizard.run_page.answers.findChildren(QLabel)))
    print(f"Run to the first answer: {cpu_seconds(user) - cpu:.2f} CPU s, {time.monotonic() - started:.2f} s")


def main():
    with unattended() as (user, _):
        cpu, wall = map(statistics.median, zip(*(first_window() for _ in range(3)), strict=True))
        print(f"First window: {cpu:.2f} CPU s, {wall:.2f} s")
        stalls = Stalls(user)
        user.drop(Path(sys.argv[1]) if sys.argv[1:] else EXAMPLE)
        if user.step == Step.RESULTS:
            stalls.through_the_results()
            return stalls.report()
        if question := sys.argv[2:]:
            user.ask_about(*question)
        user.go_to(Step.GOALS)
        first_answer(user) if question else user.next(settle=False)
        user.wait(lambda: user.step == Step.RUN)
        print(f"Cancel to no workers: {seconds_to_stop(user, lambda: user.press('Cancel')):.2f} s")
        user.next()
        stalls.through_the_results()
        user.next()
        user.press("< Back")
        user.press("Finish the run", settle=False)
        stalls.timer.stop()
        print(f"Closing to no workers: {seconds_to_stop(user, user.wizard.close):.2f} s")
        return stalls.report()


if __name__ == "__main__":
    main()
