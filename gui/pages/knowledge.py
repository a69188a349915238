"""An optional page for what the team already knows: time order, and arrows that must or cannot be."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QPushButton,
    QSizePolicy,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from engine.errors import UserError
from engine.graphs.knowledge import Knowledge
from engine.graphs.knowledge_file import knowledge_text, read_knowledge
from engine.output import write_atomically
from gui.draft import Draft
from gui.page import Page
from gui.widgets import files
from gui.widgets.text import heading, hint, tooltip

TIERS = 6  # offered at least
NAME = Qt.ItemDataRole.UserRole
KINDS = {"forbidden": "cannot directly cause", "required": "directly causes"}
FILE_KINDS = "Text files (*.txt *.csv)"


class KnowledgePage(Page):
    help_topic = "What you already know"

    def __init__(self, draft: Draft) -> None:
        super().__init__(
            draft,
            "What do you already know?",
            "Optional: choose Next to skip. Data often cannot tell which way a link runs, so saying what "
            "came first helps.",
        )
        self.knowledge = Knowledge()
        self._columns: dict[str, str] = {}
        halves = QHBoxLayout()
        halves.setSpacing(18)
        halves.addLayout(self._time_order(), 1)
        halves.addLayout(self._arrows(), 1)
        self.body.addLayout(halves, 1)
        for view in (self.table, self.rules):  # they give way, so that the buttons below stay in sight
            view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
            view.setMinimumHeight(110)

    def _time_order(self) -> QVBoxLayout:
        self.search = QLineEdit(placeholderText="Find a column", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a column")
        self.search.textChanged.connect(self._filter)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAccessibleName("Columns and their tiers")
        self.table.setHeaderLabels(["Column", "Tier"])
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.header().setStretchLastSection(False)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.itemSelectionChanged.connect(self._enable)
        self.tier = QComboBox()
        self.tier.setAccessibleName("Tier for the selected columns")
        self.place = QPushButton("&Put selected columns in", autoDefault=False)
        self.place.clicked.connect(self._place)
        actions = QHBoxLayout()
        actions.addWidget(self.place)
        actions.addWidget(self.tier, 1)
        half = QVBoxLayout()
        half.setSpacing(6)
        half.addWidget(heading("Time order"))
        half.addWidget(
            hint("Nothing else causes tier 1, such as age or sex. A later tier cannot cause an earlier one.")
        )
        half.addWidget(self.search)
        half.addWidget(self.table, 1)
        half.addLayout(actions)
        return half

    def _arrows(self) -> QVBoxLayout:
        self.cause, self.kind, self.effect = QComboBox(), QComboBox(), QComboBox()
        for box, name in ((self.cause, "Cause"), (self.kind, "Rule"), (self.effect, "Effect")):
            box.setAccessibleName(name)
        for box, prompt in ((self.cause, "Choose a cause"), (self.effect, "Choose an effect")):
            box.setPlaceholderText(prompt)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(12)
        for field, words in KINDS.items():
            self.kind.addItem(words, field)
        self.add = QPushButton("&Add rule", autoDefault=False)
        self.rules = QListWidget()
        self.rules.setWordWrap(True)
        self.rules.setAccessibleName("Rules about arrows")
        self.remove = QPushButton("&Remove rule", autoDefault=False)
        self.load = QPushButton("&Load from a file…", autoDefault=False)
        self.save = QPushButton("&Save to a file…", autoDefault=False)
        for signal in (
            self.cause.currentIndexChanged,
            self.effect.currentIndexChanged,
            self.rules.currentRowChanged,
        ):
            signal.connect(self._enable)
        self.add.clicked.connect(self._add)
        self.remove.clicked.connect(self._remove)
        self.load.clicked.connect(self._load)
        self.save.clicked.connect(self._save)
        half = QVBoxLayout()
        half.setSpacing(6)
        half.addWidget(heading("Particular arrows"))
        half.addWidget(hint("Add only what you are sure of. Every rule is obeyed, whatever the data say."))
        for row in (
            (self.cause, self.kind),
            (self.effect, self.add),
            (self.rules,),
            (self.remove, self.load, self.save),
        ):
            line = QHBoxLayout()
            for widget in row:
                line.addWidget(widget, widget in (self.cause, self.effect))
            half.addLayout(line, row == (self.rules,))
        return half

    def enter(self) -> None:
        """Rules about a column that is no longer analysed are kept out of sight, in case it comes back."""
        self._columns = {name: label or name for name, label in self.draft.columns.items()}
        self.table.clear()
        for box in (self.cause, self.effect):
            box.clear()
        for name in self._columns:
            item = QTreeWidgetItem(self.table, [self._shown(name)])
            item.setData(0, NAME, name)
            item.setToolTip(0, tooltip(self._shown(name)))
            for box in (self.cause, self.effect):
                box.addItem(self._shown(name), name)
        self._filter()
        self._refresh()

    def commit(self) -> None:
        knowledge = self._applying()
        knowledge.constraints(list(self._columns))
        self.draft.knowledge = Knowledge() if knowledge.empty else knowledge

    def drop(self, path: Path) -> bool:
        if path.suffix.lower() != ".txt":
            return False
        self._read(path)
        return True

    def _applying(self) -> Knowledge:
        return self.knowledge.within(list(self._columns))

    def _shown(self, name: str) -> str:
        label = self._columns[name]
        return name if label == name else f"{label} ({name})"

    def _rules(self) -> list[tuple[str, tuple[str, str]]]:
        return [(field, arrow) for field in KINDS for arrow in getattr(self._applying(), field)]

    def _items(self) -> list[QTreeWidgetItem]:
        root = self.table.invisibleRootItem()
        return [root.child(row) for row in range(root.childCount())]

    def _filter(self) -> None:
        for item in self._items():
            item.setHidden(self.search.text().casefold() not in item.text(0).casefold())
            item.setSelected(item.isSelected() and not item.isHidden())

    def _refresh(self) -> None:
        tiers = self.knowledge.tiers
        tier_of = {name: f"Tier {number}" for number, tier in enumerate(tiers, 1) for name in tier}
        for item in self._items():
            item.setText(1, tier_of.get(item.data(0, NAME), ""))
        chosen = self.tier.currentData()
        self.tier.clear()
        for number in range(max(TIERS, len(tiers) + 1)):
            self.tier.addItem(f"Tier {number + 1}" if number else "Tier 1 (comes first)", number)
        self.tier.addItem("No tier", -1)
        self.tier.setCurrentIndex(max(self.tier.findData(chosen), 0))
        self.rules.clear()
        self.rules.addItems(
            [f"“{self._shown(a)}” {KINDS[kind]} “{self._shown(b)}”" for kind, (a, b) in self._rules()]
        )
        self._enable()

    def _enable(self) -> None:
        cause, effect = self.cause.currentIndex(), self.effect.currentIndex()
        self.place.setEnabled(bool(self.table.selectedItems()))
        self.add.setEnabled(min(cause, effect) >= 0 and cause != effect)
        self.remove.setEnabled(self.rules.currentRow() >= 0)
        self.save.setEnabled(not self._applying().empty)

    def _adopt(self, knowledge: Knowledge) -> None:
        """Take a change, unless it makes a loop or a clash."""
        self.clear_errors()
        try:
            knowledge.within(list(self._columns)).constraints(list(self._columns))
        except UserError as error:
            self.show_error(error)
            return
        self.knowledge = knowledge
        self._refresh()

    def _place(self) -> None:
        names, number = [item.data(0, NAME) for item in self.table.selectedItems()], self.tier.currentData()
        tiers = [tuple(name for name in tier if name not in names) for tier in self.knowledge.tiers]
        if number >= 0:
            tiers += [()] * (number + 1 - len(tiers))
            tiers[number] += tuple(names)
        while tiers and not tiers[-1]:
            tiers.pop()
        self._adopt(self.knowledge.changed(tiers=tiers))

    def _add(self) -> None:
        field, arrow = self.kind.currentData(), (self.cause.currentData(), self.effect.currentData())
        arrows = dict.fromkeys([*getattr(self.knowledge, field), arrow])
        self._adopt(self.knowledge.changed(**{field: tuple(arrows)}))

    def _remove(self) -> None:
        field, arrow = self._rules()[self.rules.currentRow()]
        kept = tuple(each for each in getattr(self.knowledge, field) if each != arrow)
        self.knowledge = self.knowledge.changed(**{field: kept})
        self.clear_errors()
        self._refresh()

    def _load(self) -> None:
        if path := files.choose_to_open(self, "Load what you know", FILE_KINDS):
            self._read(path)

    def _read(self, path: Path) -> None:
        """The file adds to what has been entered; its tiers win for the columns that it places."""
        try:
            loaded = read_knowledge(path, list(self._columns), self._columns)
        except UserError as error:
            self.show_error(error)
            return
        self._adopt(self.knowledge.joined(loaded))

    def _save(self) -> None:
        path = files.choose_to_save(
            self, "Save what you know", files.documents() / "knowledge.txt", FILE_KINDS
        )
        try:
            if path:
                write_atomically(path, knowledge_text(self._applying()).encode())
        except UserError as error:
            self.show_error(error)
