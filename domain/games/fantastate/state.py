"""A game of Fantastate, and the questions that every chapter asks of it."""

from bisect import bisect_right
from functools import lru_cache
from typing import Literal

from domain.games.fantastate.options import MODES, Mode, Options
from domain.games.fantastate.pack import TRAITS, House, Pack, Tile, Trait
from domain.games.fantastate.pending import Call, Claim, Draft, Hex, Race, Riddle, Sale, Turn
from domain.games.fantastate.pieces import Hero, Item, Square
from domain.kernel import GameState, RuleBug, Seat, Setup
from domain.words import Language, language

Ending = Literal[
    "target", "upstart", "last_left", "no_points", "too_poor", "rounds", "monsters_beaten", "helpless", "too_few"
]


class State(GameState):
    options: Options
    house: House
    target: int
    rounds: int
    alphabet: tuple[str, ...]
    bag: list[str]
    heroes: list[Hero]
    box: list[Tile]
    """The tiles, until they are dealt."""
    left_out: tuple[str, ...]
    board: dict[str, Square] = {}
    first: int = 0
    """The index of the hero who opens each round."""
    latest: int | None = None
    """The index of the hero whose turn began last."""
    round: int = 0
    turns: int = 0
    turn: Turn | None = None
    next_id: int = 1
    calls: list[Call] = []
    riddles: list[Riddle] = []
    race: Race | None = None
    sales: list[Sale] = []
    claims: list[Claim] = []
    hexes: list[Hex] = []
    muzzled: list[Seat] = []
    """Who has lost the right to dispute."""
    revealed: list[str] = []
    ending: Ending | None = None
    winners: tuple[Seat, ...] = ()

    @property
    def mode(self) -> Mode:
        return MODES[self.options.mode]

    @property
    def tongue(self) -> Language:
        return language(self.options.word_language)

    @property
    def now(self) -> Turn:
        if self.turn is None:
            raise RuleBug("no turn is under way")
        return self.turn

    @property
    def draft(self) -> Draft:
        if self.now.draft is None:
            raise RuleBug("nothing is being named")
        return self.now.draft

    @property
    def standing(self) -> list[Hero]:
        return [hero for hero in self.heroes if not hero.gone]

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those still playing."""
        return self.others(0)

    def hero(self, seat: Seat) -> Hero:
        return self.heroes[(seat - 1) // len(self.heroes[0].seats)]

    def crew(self, hero: Hero) -> tuple[Seat, ...]:
        return tuple(seat for seat in hero.seats if seat not in self.resigned) if self.resigned else hero.seats

    def leader(self, hero: Hero) -> Seat:
        """Whose turn the hero's next one is."""
        crew = self.crew(hero) or hero.seats
        return crew[hero.turns % len(crew)]

    def others(self, seat: Seat) -> tuple[Seat, ...]:
        """Everyone else, a teammate included, in turn order after the seat."""
        return _after(seat, self.heroes[-1].seats[-1], (seat, *self.resigned))

    def opponents(self, seat: Seat) -> tuple[Seat, ...]:
        return _after(seat, self.heroes[-1].seats[-1], self.hero(seat).seats + self.resigned)

    def trait(self, hero: Hero, trait: Trait) -> int:
        return self.level(hero, trait, hero.placed(trait))

    def level(self, hero: Hero, trait: Trait, placed: int) -> int:
        """What a trait comes to with so many points on it."""
        ladder = self.house.traits[trait]
        if hero.sheep and trait in ("strength", "speed"):
            return self.house.sheep_speed if trait == "speed" else self.house.sheep_strength
        start = ladder.start + (trait == "speed" and self.options.group_move)
        return start + bisect_right(ladder.points, placed)

    def raisable(self, hero: Hero) -> list[Trait]:
        """Where the hero could place a point now."""
        # Points are placed oldest first.
        if not hero.trophies or hero.trophies[-1].trait:
            return []
        return [trait for trait in TRAITS if hero.placed(trait) < self.house.traits[trait].points[-1]]

    def square_under(self, seat: Seat) -> Square:
        return self.board[self.hero(seat).place or ""]

    @property
    def monsters_left(self) -> int:
        """How many must still fall for a win in Cooperative."""
        beaten = [square.cleared for square in self.board.values() if square.tile.kind == "monster"]
        usual = self.house.short.monsters if self.options.short else len(beaten)
        return min(self.options.monsters or usual, len(beaten)) - sum(beaten)

    def held(self) -> set[str]:
        """The treasures that wait for a ruse."""
        drafts = [call.draft for call in self.calls] + ([self.turn.draft] if self.turn and self.turn.draft else [])
        return {draft.place for draft in drafts if draft.place}

    def call(self, id: int) -> Call:
        return next(call for call in self.calls if call.id == id)

    def riddle(self, id: int) -> Riddle:
        return next(riddle for riddle in self.riddles if riddle.id == id)

    def claim(self, id: int) -> Claim:
        return next(claim for claim in self.claims if claim.id == id)

    def owned(self, id: int) -> tuple[Hero, Item] | None:
        return next(((hero, item) for hero in self.heroes for item in hero.items.values() if item.id == id), None)

    def put_back(self, letters: tuple[str, ...] | list[str]) -> None:
        self.bag = sorted([*self.bag, *letters])


@lru_cache(maxsize=1024)
def _after(seat: Seat, players: int, but: tuple[Seat, ...]) -> tuple[Seat, ...]:
    return tuple(other for other in (*range(seat + 1, players + 1), *range(1, seat)) if other not in but)


def _usual_length(options: Options, house: House, heroes: int) -> tuple[int, int]:
    """The target and the rounds, where the options name none."""
    mode, short, at = MODES[options.mode], house.short, heroes - 2
    if options.short and mode.secret_words:
        return short.merciless_targets[at], short.merciless_rounds[at]
    if options.short:
        return short.target, short.team_rounds if mode.team_size > 1 else short.rounds
    targets = house.merciless_targets if mode.secret_words else house.targets
    return targets[at], house.cooperative_rounds[at] if mode.together else house.rounds


def blank(setup: Setup[Options, Pack]) -> State:
    options, pack, house = setup.options, setup.pack, setup.pack.house
    mode, seats, bag = MODES[options.mode], tuple(setup.seats), pack.bags[options.word_language]
    heroes = [Hero(seats[at : at + mode.team_size], house.starting_gold) for at in range(0, len(seats), mode.team_size)]
    target, rounds = _usual_length(options, house, len(heroes))
    discovery = pack.discovery.merciless if mode.secret_words else pack.discovery.action
    return State(
        options=options,
        house=house,
        target=options.target or target,
        rounds=options.rounds or rounds,
        alphabet=tuple(bag),
        bag=sorted(letter for letter, count in bag.items() for _ in range(count)),
        heroes=heroes,
        box=pack.box,
        left_out=discovery if options.tiles == "discovery" and not mode.together else (),
    )
