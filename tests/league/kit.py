"""A league for a test, driven through the API."""

from random import Random

from app.services import games
from domain.table.bots import next_bot_move
from domain.table.routing import Aim
from tests.api.caller import Caller
from tests.kit.tiny.ruleset import RULESET as TINY


def tiny(table_size=2, games=1, **more):
    return {"ruleset": TINY.id, "options": {"rounds": 1}, "table_size": table_size, "games": games, **more}


class RunLeague:
    def __init__(self, club, names, table_size=2, games=1, mail=False, **plan):
        self.club, self.mail, self.people, self.names = club, mail, {}, {}
        self.olga = self["Olga"]
        plan = {"name": "Winter Cup", "open": True, "stages": [tiny(table_size, games)], **plan}
        self.id = self.olga.post("/leagues", plan)["id"]
        self.path = f"/leagues/{self.id}"
        if names and not plan["open"]:
            self.olga.post(f"{self.path}/invitations", {"addresses": [self[name].member.email for name in names]})
        for name in names:
            self.join(name)

    def __getitem__(self, name):
        if name not in self.people:
            self.people[name] = Caller(self.club, self.club.member(name, mail=self.mail))
            self.names[self.people[name].id] = name
        return self.people[name]

    def join(self, name):
        return self[name].post(f"{self.path}/members")

    def leave(self, name):
        self[name].ok("DELETE", f"{self.path}/members/me")
        self.club.settle()

    def start(self):
        self.olga.post(f"{self.path}/seasons")
        self.club.settle()
        return self

    def get(self):
        return self.olga.get(self.path)

    def season(self, number=1):
        return self.olga.get(f"{self.path}/seasons/{number}")

    def statuses(self):
        return {member["name"]: member["status"] for member in self.get()["members"]}

    def standings(self, *columns, season=1):
        return [(row["name"], *(row[column] for column in columns)) for row in self.season(season)["standings"]]

    def tables(self, status=None, season=1):
        return [table for table in self.season(season)["tables"] if status in (None, table["status"])]

    def seated(self, table):
        return [self.names[seat["player"]] for seat in table["players"]]

    def table_of(self, *names, season=1):
        return next(table for table in self.tables(season=season) if set(names) == set(self.seated(table)))

    def ratings(self):
        rulesets = self.olga.get(f"{self.path}/ratings")["rulesets"]
        return {row["name"]: row for each in rulesets for row in each["players"]}

    def wait(self, **duration):
        self.club.advance(**duration)
        self.club.settle()

    def win(self, table, winner):
        """Play a tiny game to its end. Only the winner ever guesses right, so the others tie."""
        with self.club.service.writing() as work, games.changing(work, table["game"]) as game:
            while not game.table.state.ended:
                _, window, seat = game.table.deadlines()[0]
                guess = "guess 1" if game.names[seat] == winner else "guess 2"
                line = "hide 1 one" if game.table.state.windows[window].kind == "turn" else guess
                game.play(seat, game.grammar.parse(line, game.names, "en")[0], "test")
        self.club.settle()

    def play_out(self, best_first, season=1):
        """Finish the season. At each table, whoever comes first among these names wins."""
        while playing := self.tables("playing", season):
            for table in playing:
                self.win(table, min(self.seated(table), key=best_first.split().index))

    def correction(self, table, reason="Scored wrongly", season=1, **places):
        ranks = [{"player": self[name].id, "rank": rank} for name, rank in places.items()]
        path = f"{self.path}/seasons/{season}/tables/{table['number']}/correct"
        return path, {"reason": reason, "places": ranks}

    def void(self, table, reason="Played by mistake", season=1):
        return self.olga.post(f"{self.path}/seasons/{season}/tables/{table['number']}/void", {"reason": reason})

    def differences(self, check=True):
        service = self.club.service
        (leagues,) = [feature for feature in service.features if type(feature).__name__ == "Leagues"]
        return leagues.rebuild(service, check)


def simulate(club, game_id, silent=(), seed=0):
    """The ruleset's bot chooses each member's commands, until the game ends or awaits only the silent."""
    rng = Random(seed)
    with club.service.writing() as work, games.changing(work, game_id) as game:
        seats = [chair.seat for chair in game.table.state.chairs if chair.player not in silent]
        while move := next_bot_move(game.table, rng, game.with_notes, seats):
            game.play(move.seat, move.command, "test", Aim(window=move.window))
