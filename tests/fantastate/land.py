"""Positions for rule tests: a bare land on which Ada is to play, with every pawn on D4."""

from domain.games.fantastate.board import PLACES
from domain.games.fantastate.pack import Tile
from domain.games.fantastate.pending import Turn
from domain.games.fantastate.pieces import Item, Square, Trophy
from domain.games.fantastate.ruleset import RULESET
from tests.kit.games import ADA, Game

SPEAK, DRAW, MIME = 1, 3, 5
"""Faces of the action die."""
WALL = Tile("castle", gold=99)
"""A tile that offers nothing, and cannot be jumped."""
FACTORY, TAVERN, MAGICIAN = Tile("factory"), Tile("tavern"), Tile("magician")
TREES, SHEEP, FLOWERS = Tile("trees"), Tile("sheep"), Tile("flowers")


def monster(strength):
    return Tile("monster", strength=strength)


def treasure(guardian=3, ruse=2, gold=4):
    return Tile("treasure", strength=guardian, ruse=ruse, gold=gold)


def castle(price):
    return Tile("castle", gold=price)


class Land(Game):
    def __init__(self, players=4, bots=(), **options):
        super().__init__(RULESET, players, options, bots=bots)
        state = self.state
        state.board = {place: Square(WALL) for place in PLACES} | {"G7": Square(monster(10))}
        for hero in state.heroes:
            state.put_back(hero.hand)
            hero.place, hero.hand, hero.turns = "D4", [], 0
        state.first, state.latest, state.turn, state.next_id = 0, 0, Turn(1, ADA), 100
        state.heroes[0].turns = 1
        self.arranged()

    def hero(self, seat=ADA):
        return self.state.hero(seat)

    def trait(self, trait, seat=ADA):
        return self.view(None).hero(seat).traits[trait]

    def gold(self):
        return [hero.gold for hero in self.state.heroes]

    def item(self, kind, seat=ADA):
        return self.hero(seat).items.get(kind)

    def tile(self, place="D4"):
        return self.view(None).board[place]

    @property
    def to_play(self):
        return next((window.about for window in self.windows("turn")), None)

    def laid(self, **tiles):
        self.state.board.update({place: Square(tile) for place, tile in tiles.items()})
        return self.arranged()

    def with_hero(self, seat=ADA, on=None, at=None, hand=None, gold=None, uses=4, points=None, **items):
        """`points` maps a trait to the points on it. An item is given by its name."""
        hero, state = self.hero(seat), self.state
        hero.place, hero.gold = at or hero.place, hero.gold if gold is None else gold
        hero.hand = hero.hand if hand is None else list(hand)
        hero.trophies += [Trophy("", trait) for trait, count in (points or {}).items() for _ in range(count)]
        for kind, name in items.items():
            state.next_id += 1
            item = hero.items[kind] = Item(state.next_id, kind, name, state.tongue.initials(name), uses, level=1)
            if state.mode.secret_words:
                item.letters, item.start, item.secret = tuple(name[:2].upper()), name[:3].upper(), True
        state.next_id += 1
        return self.laid(**{hero.place: on} if on else {})

    def with_mage(self, seat=ADA, level=1, **more):
        name = "blizzard" if self.state.mode.secret_words else "Fire Storm"
        return self.with_hero(seat, points={"magic": (1, 3, 6)[level - 1]}, spell=name, **more)

    def making(self, *terms, name="Battle Broom", manner=SPEAK, clue="a witch rides it", seat=ADA):
        """Have a weapon's name put to the others."""
        initials = self.state.tongue.initials(name)
        self.with_hero(seat, on=FACTORY, hand=initials).rolling(manner)
        self.play(seat, f"make weapon {len(initials)}", f"name {name}", *terms, f"clue {clue}")
        return self

    def rusing(self, *terms, gold=4):
        """Have Ada beat a guardian, and put a ruse to the others."""
        self.with_hero(on=treasure(gold=gold), hand="BG", weapon="Sharp Stick").rolling(6, SPEAK)
        self.play(ADA, "fight", "name Bribe the Guard", *terms, "clue pay the sentry")
        return self

    def answering(self, *lines):
        """The others answer in seat order. Those with no line pass."""
        window = next(window for window in self.windows("guess"))
        id = next(id for id, each in self.table.windows().items() if each == window)
        for seat, line in zip(window.open_to, [*lines, *["pass"] * 12], strict=False):
            self.play(seat, f"#{id} {line}")
        return self

    def until_turn_of(self, seat):
        """End the present turn, and every other until the seat's."""
        self.play(self.to_play, "done")
        while self.to_play != seat:
            self.play(self.to_play, "done")
        return self

    def resigning(self, *seats):
        for seat in seats:
            self.play(seat, "resign confirm")
        return self
