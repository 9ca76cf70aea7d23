"""What is under way: a turn, and the questions that outlast one."""

from typing import Literal

from msgspec import Struct

from domain.games.fantastate.pack import Manner
from domain.games.fantastate.pieces import Arm, Gear, Named, Slot
from domain.kernel import Note, Seat

Way = Literal["open", "written"]


class Draft(Struct):
    """A name that its maker is still putting together."""

    id: int
    kind: Named
    size: int
    manner: Manner | None = None
    place: str | None = None
    """Of the treasure that a ruse is for."""
    name: str = ""
    initials: tuple[str, ...] = ()
    reward: int = 0
    way: Way = "open"
    wreckers: tuple[Seat, ...] = ()
    production: int = 0
    """The level of the production spell cast with it."""


class Hint(Struct, frozen=True):
    """A clue: words or emoji, or else a picture."""

    text: Note | None = None
    picture: str | None = None


class Answer(Struct, frozen=True):
    """With no names and no sabotage, a pass."""

    names: tuple[str, ...] = ()
    sabotage: bool = False


class Call(Struct):
    """A name that the others are guessing from clues, in Action and Team."""

    seat: Seat
    draft: Draft
    clues: list[Hint]
    wave: int = 1
    needs_clue: bool = False
    answers: dict[Seat, Answer] = {}
    sixes: dict[Seat, int] = {}
    tried: dict[Seat, list[str]] = {}

    @property
    def id(self) -> int:
        return self.draft.id


class Blank(Struct):
    """One word of a riddle."""

    initial: str
    found: str = ""
    clues: list[Note] = []
    free: dict[Seat, int] = {}


class Riddle(Struct):
    """A name that is being found word by word, in Cooperative."""

    id: int
    seat: Seat
    kind: Slot
    name: str
    blanks: list[Blank]
    wrong: list[str] = []


class Race(Struct):
    """A word that the others may find while the die runs, in Merciless."""

    id: int
    seat: Seat
    kind: Slot
    word: str
    letters: tuple[str, ...]
    start: str
    goal: int
    total: int = 0
    rolls: int = 0
    answers: dict[Seat, Answer] = {}
    settled: list[Seat] = []
    """Who has answered since the number of guesses last grew."""


class Combat(Struct):
    place: str
    arms: tuple[Arm, ...]
    waiting: list[Seat]
    """Who may still react."""


class Turn(Struct):
    number: int
    seat: Seat
    moved: bool = False
    used: bool = False
    steps: int = 0
    """Taken so far in a group move."""
    ride: int = 0
    """The steps that a vehicle adds to a group move."""
    offered: bool = False
    draft: Draft | None = None
    combat: Combat | None = None


class Sale(Struct, frozen=True):
    id: int
    seller: Seat
    buyer: Seat
    kind: Gear
    item: int
    price: int


class Claim(Struct):
    """A revealed name that may still be disputed."""

    id: int
    seat: Seat
    kind: Named
    name: str
    finders: tuple[Seat, ...]
    spoils: tuple[str, ...]
    open_to: list[Seat]
    since: int
    """The number of the last turn that had begun. That turn is nobody's next one."""
    disputer: Seat | None = None
    votes: dict[Seat, bool] = {}
    """True for the name."""


class Effect(Struct, frozen=True):
    """What a combat spell is to do."""

    kind: Literal["push", "boost", "sheep", "weaken", "wear", "capture"]
    victim: Seat | None = None
    place: str | None = None
    item: Gear | None = None


class Hex(Struct, frozen=True):
    """A spell that waits for its victim's one guess, in Merciless."""

    id: int
    caster: Seat
    victim: Seat
    effect: Effect
