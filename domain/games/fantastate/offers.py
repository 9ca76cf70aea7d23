"""What a seat may send now. Each example has been put to its rule, so that none can be refused."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from msgspec.structs import asdict

from domain.games.fantastate import examples
from domain.games.fantastate.answers import Guess, Pass, Sabotage
from domain.games.fantastate.board import PLACES, RING, distance
from domain.games.fantastate.casting import CastBoost, CastCapture, CastPush, CastSheep, CastWeaken, CastWear
from domain.games.fantastate.clues import Clue, GiveUp, PictureClue
from domain.games.fantastate.combat import Fight
from domain.games.fantastate.disputes import Dispute, Vote
from domain.games.fantastate.dues import Choose, Curse
from domain.games.fantastate.effects import push_distance
from domain.games.fantastate.items import Drop, Recall, under_way
from domain.games.fantastate.letters import Discard, Draw
from domain.games.fantastate.making import SPELL_LETTERS, WORKSHOPS, CallFor, Make, Name, Reward, Wreckers
from domain.games.fantastate.moving import Move, Ride, Start, destinations
from domain.games.fantastate.pending import Draft
from domain.games.fantastate.pieces import FIGHTERS, GEAR, GREEN, SPELLS, Arm
from domain.games.fantastate.points import Buy, Raise
from domain.games.fantastate.production import CastHelp, CastLengthen, CastProduce, CastShorten
from domain.games.fantastate.riddles import HintAt
from domain.games.fantastate.selling import Accept, Reject, Sell
from domain.games.fantastate.spells import Enchant, Learn, can_cast, may_enchant
from domain.games.fantastate.state import State
from domain.games.fantastate.topics import topic
from domain.games.fantastate.turns import Done
from domain.kernel import Chance, Command, Note, Offer, Refusal, Seat, Window
from domain.kernel.ruleset import Rule

MOST_EXAMPLES = 6
LEVELS = (3, 2, 1)
FREE_TEXT = ("name", "names", "text")
Offers = Iterator[Offer]


class Offering:
    def __init__(self, rules: Mapping[type[Command], Rule], state: State, window: Window, seat: Seat) -> None:
        self.rules, self.state, self.window, self.seat = rules, state, window, seat
        self.hero, self.code = state.hero(seat), state.options.word_language

    def offers(self) -> list[Offer]:
        by_kind: dict[str, Callable[[], Offers]] = {
            "turn": self._turn,
            "clue": self._next_clue,
            "guess": self._guesses,
            "riddle": self._guesses,
            "parry": self._guesses,
            "reaction": lambda: iter([*self._some([Pass()]), *self._casts()]),
            "spell": self._casts,
            "choice": self._choices,
            "sale": lambda: self._each(Accept(), Reject()),
            "dispute": lambda: self._each(Pass(), Dispute()) if self.window.awaiting else self._each(Dispute()),
            "vote": lambda: self._some([Vote("for"), Vote("against")]),
        }
        return list(by_kind[self.window.kind]())

    def _is_legal(self, command: Command) -> bool:
        """A rule refuses before its first event, and an event that is not applied changes nothing."""
        rule = self.rules[type(command)]
        if self.window.kind not in rule.kinds:
            return False
        extra = (self.window,) if rule.wants_window else ()
        try:
            next(rule.decide(self.state, self.seat, command, Chance("", ()), *extra), None)
        except Refusal:
            return False
        return True

    def _some(self, candidates: Iterable[Command], most: int | None = None) -> Offers:
        """One offer of the legal candidates, whose values are its choices."""
        if legal := list(islice(filter(self._is_legal, candidates), most)):
            choices: dict[str, dict[object, None]] = {}
            for field, value in (pair for command in legal for pair in asdict(command).items()):
                if field not in FREE_TEXT and value is not None:
                    choices.setdefault(field, {}).update(dict.fromkeys(value if isinstance(value, tuple) else [value]))
            yield Offer.of(*legal[:MOST_EXAMPLES], **choices)

    def _each(self, *commands: Command) -> Offers:
        return (Offer.of(command) for command in commands if self._is_legal(command))

    def _turn(self) -> Offers:
        state, hero, turn = self.state, self.hero, self.state.now
        if hero.place is None:
            green_first = sorted(RING, key=lambda place: state.board[place].kind not in GREEN)
            yield Offer.of(*map(Start, green_first[:MOST_EXAMPLES]), tile=RING)
            return
        if turn.draft:
            yield from self._drafting(turn.draft)
        else:
            yield from self._choices()
            for offer in self._some(Discard((letter,)) for letter in dict.fromkeys(hero.hand)):
                yield Offer.of(*offer.examples, letters=hero.hand)
            yield from self._moves()
            yield from self._using_the_tile()
            yield from self._hints()
            yield from self._each(Done())
        yield from self._casts()
        yield from self._some(Drop(kind) for kind in (*hero.items, *under_way(state, hero)) if kind != "ruse")
        yield from self._sales()

    def _moves(self) -> Offers:
        places = sorted(destinations(self.state, self.seat).items(), key=lambda entry: (entry[1], entry[0]))
        if places and self._is_legal(Move(places[0][0])):
            yield Offer.of(*(Move(place) for place, _ in places[:MOST_EXAMPLES]), tile=sorted(dict(places)))
            yield from self._each(Ride())

    def _using_the_tile(self) -> Offers:
        state, hero, kind = self.state, self.hero, self.state.square_under(self.seat).kind
        yield from self._each(Draw(), Buy())
        arms: list[tuple[Arm, ...]] = [FIGHTERS, ("weapon",), ("companion",), ("monster",), (*FIGHTERS, "monster")]
        yield from self._some(map(Fight, arms))
        sizes = sorted(range(1, len(hero.hand) + 1), key=lambda size: abs(size - 2.4))
        yield from self._some(Make(item, size) for size in sizes for item in WORKSHOPS.get(kind, ()))
        if kind == "magician" and state.mode.lively and len(hero.hand) >= SPELL_LETTERS:
            names = examples.names(state, "charm", hero.hand, SPELL_LETTERS)
            if name := next((name for name in names if self._is_legal(Learn(1, name))), None):
                yield from self._some(Learn(level, name) for level in sorted(LEVELS))

    def _drafting(self, draft: Draft) -> Offers:
        state, hero = self.state, self.hero
        naming = self._some(map(Name, examples.names(state, draft.kind, hero.hand, draft.size)), 1)
        yield from self._clues(draft, 1) if draft.name else naming
        # Whoever cannot draw must meet the way on before any example that only changes the terms.
        stuck = draft.manner == "draw" and draft.name
        yield from [Offer.of(Done())] if stuck else ()
        if state.mode.lively:
            yield Offer.of(*map(Reward, range(min(hero.gold, 3) + 1)), gold=range(hero.gold + 1))
            if self._is_legal(CallFor("written")):
                yield from self._some([CallFor("open"), CallFor("written")])
            yield from self._some(Wreckers(seat) for seat in state.opponents(self.seat))
        if draft.name:
            yield from self._each(Name(draft.name))
        yield from () if stuck else [Offer.of(Done())]

    def _clues(self, draft: Draft, wave: int) -> Offers:
        yield from self._some(
            (Clue(Note(text)) for text in examples.clues(self.code, draft.manner, draft.name, wave)), 1
        )
        if draft.manner != "speak":
            yield Offer(PictureClue)

    def _next_clue(self) -> Offers:
        call = self.state.call(topic(self.window))
        yield from self._clues(call.draft, call.wave + 1)
        yield Offer.of(GiveUp())

    def _hints(self) -> Offers:
        words = [examples.word_with(self.code, letter) for letter in dict.fromkeys(self.hero.hand)]
        spare = [f"{letter}mm" for letter in self.hero.hand[:1]]
        found = []
        for riddle in (riddle for riddle in self.state.riddles if riddle.seat == self.seat):
            for at in range(1, len(riddle.blanks) + 1):
                found += list(
                    islice(filter(self._is_legal, (HintAt(riddle.kind, at, Note(w)) for w in words + spare)), 1)
                )
        yield from self._some(found)

    def _guesses(self) -> Offers:
        state, id = self.state, topic(self.window)
        hex = next((hex for hex in state.hexes if hex.id == id), None)
        owned = state.owned(id)
        if hex:
            starts = [[state.hero(hex.caster).items["spell"].start]]
        elif owned:
            starts = [[owned[1].start]]
        elif state.race:
            starts = [[state.race.start]]
        elif self.window.kind == "riddle":
            starts = [[blank.initial] for blank in state.riddle(id).blanks if not blank.found]
        else:
            starts = [list(state.call(id).draft.initials)]
        names = (" ".join(examples.word_with(self.code, start) for start in each) for each in starts)
        yield from self._some((Guess((name,)) for name in names), 1)
        yield from self._each(Pass(), Sabotage())
        if state.race:
            yield from self._some(map(CastLengthen, LEVELS))

    def _choices(self) -> Offers:
        state, hero = self.state, self.hero
        yield from self._some(map(Raise, state.raisable(hero)))
        if hero.dues:
            yield from self._some([Choose("gold"), Choose("weapon"), Choose("companion")])
            yield from self._some(map(Curse, state.opponents(self.seat)))
        if may_enchant(state, hero):
            yield from self._some(map(Enchant, examples.names(state, "spell", hero.hand, SPELL_LETTERS)), 1)

    def _recalls(self) -> Offers:
        if self.state.options.recall_names:
            kinds = self.hero.items if self.window.kind == "turn" else SPELLS
            yield from self._some(Recall(kind, "?") for kind in kinds)

    def _sales(self) -> Offers:
        gear, buyers = [kind for kind in GEAR if kind in self.hero.items], self.state.opponents(self.seat)
        if gear and buyers and self._is_legal(sale := Sell(gear[0], buyers[0], self.hero.items[gear[0]].value)):
            yield Offer.of(sale, item=gear, player=buyers)

    def _casts(self) -> Offers:
        yield from self._recalls()
        state, rivals = self.state, self.state.opponents(self.seat)
        if not can_cast(state, self.hero):
            return
        yield from self._some(map(CastProduce, LEVELS))
        yield from self._some(map(CastShorten, LEVELS))
        own = [riddle for riddle in state.riddles if riddle.seat == self.seat]
        yield from self._some(CastHelp(s, r.kind, at + 1) for s in rivals for r in own for at in range(len(r.blanks)))
        here, steps = self.hero.place or "", push_distance(state)
        foes = [place for place in PLACES if state.board[place].kind in ("monster", "treasure")]
        foes.sort(key=lambda place: distance(here, place))
        yield from self._some(map(CastBoost, foes))
        yield from self._some(map(CastWeaken, foes))
        pawns = {seat: place for seat in rivals if (place := state.hero(seat).place)}
        yield from self._some(CastPush(s, to) for s in pawns for to in PLACES if distance(pawns[s], to) == steps)
        yield from self._some(map(CastSheep, rivals))
        yield from self._some(CastWear(seat, kind) for seat in rivals for kind in GEAR)
        yield from self._some([*(CastCapture(seat, kind) for seat in rivals for kind in FIGHTERS), CastCapture()])
