import pytest

from gui.widgets import files


@pytest.fixture
def choose(monkeypatch):
    """`choose(a, b)` answers the next file dialogs with those paths; None stands for Cancel."""
    answers = []
    for dialog in ("choose_to_open", "choose_to_save", "choose_folder"):
        monkeypatch.setattr(files, dialog, lambda *_: answers.pop(0))
    return lambda *paths: answers.extend(paths)
