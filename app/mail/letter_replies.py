"""Answers a reply to a letter, which belongs to no game."""

from app.mail.mime import Body
from app.mail.quotes import own_lines
from app.mail.script import MOST_LINES, Reader
from app.render.voice import Voice
from app.services.letters import Correspondent, Letter
from app.services.players import Person
from app.services.service import Work
from domain.kernel import Refusal
from domain.kernel.grammar import Grammar


def answer(work: Work, who: Person, body: Body | Refusal) -> tuple[Letter, bool]:
    """The answer to its first command, and whether it had one."""
    features = [each for each in work.service.features if isinstance(each, Correspondent)]
    commands = {command: obey for each in features for command, obey in each.letter_commands.items()}
    reader, voice = Reader(Grammar(commands)), Voice(who.language)
    for written in own_lines(body.text)[:MOST_LINES] if isinstance(body, Body) else ():
        if line := reader.attempt(written.text):
            return commands[type(line.command)](work, who, line.command), True
    words = [voice("mail.letter.no_game")]
    if usages := [f"“{command.usages(who.language)[0]}”" for command in commands]:
        words.append(voice("mail.letter.takes", usages=usages))
    return Letter(subject=voice("mail.nothing_played"), paragraphs=words, language=who.language), False
