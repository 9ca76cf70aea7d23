"""Rebuild common/*.txt and extra/fr.txt in domain/words, and print the letter bags that follow.

Needs `pip install wordfreq` and Debian's wamerican and wfrench. Run it from the project's root:

    python -m scripts.build_word_lists [FOLDER OF THE DEBIAN WORD LISTS]
"""

import re
import sys
from collections import Counter
from pathlib import Path

from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY
from wordfreq import get_frequency_dict

from domain.words import LANGUAGES, fold, language

SIZE = 15_000
BAG = 100
BAG_SAMPLE = 5_000
OWN_TILES = {"cs": ("Č", "Ř", "Š", "Ž")}
SECOND_OPINION = {"en": "american-english", "fr": "french"}
# Bots say these words aloud, so slurs and obscenities stay out.
UNSAYABLE = {
    "en": (
        r".*(fuck|shit|nigg|porn|bitch|whore|slut|masturbat).*|fag(got)?|cunt|cock(sucker)?"
        r"|dick(head)?|puss(y|ies)|rap(e|ist)|ass(hole)?|arse(hole)?|tit(ty)?|boob|anal|anus"
        r"|penis|vagina|dildo|cum|jizz|twat|wank(er)?|dyke|retard(ed)?|negro|chink|coon"
        r"|spic|tranny|homo|blowjob|orgasm|pedophil.*|incest|piss|bastard|nazi|sex.*"
    ),
    "fr": (
        r".*(porno|encul|merd|masturb|pedophil).*|put(e|ain)|salop.*|con(ne|nard|nasse)?"
        r"|bite|couill.*|cul|chi(er|ant)|niquer?|negre(sse)?|negro|pede|gouine|bougnoule"
        r"|youpin|viol(er|eur)?|baiser|branl.*|foutre|penis|vagin|anus|anal|orgasme|inceste"
        r"|nichon|sodom.*|nazi.*|sex.*"
    ),
    "de": (
        r".*(fick|scheiss|arsch(?:l|g)|porno|fotze|wichs|nutte|vergewalt|padophil|nazi"
        r"|hitler).*|arsch|hure.*|neger.*|schwuchtel|schlampe|titte|penis|vagina|anal"
        r"|orgasmus|kanake|zigeuner.*|muschi|sex.*"
    ),
    "cs": (
        r".*(kurv|porno|mrd|prdel|hovn|znasil|pedofil|jeb|masturb).*|pica|kunda|curak"
        r"|kokot|buzerant|buzna|negr|cikan.*|sukat|(na|po|vy)?srat|(po|za|na)srany|devka"
        r"|penis|vagina|analni|orgasmus|zmrd|sex.*"
    ),
}


def missing_from_french(debian: Path) -> list[str]:
    """Words in real use that pass Debian's spelling list, and that simplemma has in no spelling."""
    known = {fold(form) for form in DEFAULT_DICTIONARY_FACTORY.get_dictionary("fr") if form.islower()}
    spelt = set((debian / SECOND_OPINION["fr"]).read_text().split())
    used = (word for word in get_frequency_dict("fr") if word.isalpha() and len(word) > 1)
    return sorted(word for word in used if word in spelt and fold(word) not in known)


def common_words(code: str, debian: Path) -> list[str]:
    """simplemma says what is a word; wordfreq only puts the words in order."""
    lemmas = dict(DEFAULT_DICTIONARY_FACTORY.get_dictionary(code))
    lemmas |= {word: word for word in Path(f"domain/words/extra/{code}.txt").read_text("utf-8").split()}
    often = get_frequency_dict(code)
    abroad = get_frequency_dict("en"), get_frequency_dict("fr")
    agreed = set((debian / SECOND_OPINION[code]).read_text().split()) if code in SECOND_OPINION else None
    heads = set(lemmas.values())
    forms = Counter(lemmas.values())
    weight: Counter[str] = Counter()
    for form, lemma in lemmas.items():
        word = form if form in heads and code != "de" else lemma
        weight[word] += often.get(form.casefold(), 0) * (1 if form == word else 0.2)

    chosen: dict[str, str] = {}
    for word in sorted(weight, key=lambda word: (-weight[word], word)):
        plain, frequency = fold(word), often.get(word.casefold(), 0)
        if len(word) < 3 or not word.isalpha() or not frequency or re.fullmatch(UNSAYABLE[code], plain):
            continue
        if agreed is not None and word.replace("œ", "oe") not in agreed:
            continue
        # Names and English words are about as frequent abroad as at home.
        foreign = min(other.get(word.lower(), 0) for other in abroad) > frequency / 4
        if agreed is None and (foreign or forms[word] < 2):
            continue
        no_name = word.islower() or (code == "de" and word.istitle())
        if no_name and language(code).words(word) and language(code).is_word(word):
            chosen.setdefault(plain, word)
        if len(chosen) == SIZE:
            break
    return list(chosen.values())


def letter_bag(code: str, words: list[str]) -> dict[str, int]:
    """Share the tiles out by largest remainder, among letters that begin at least 0.3% of the words."""
    counts = Counter(language(code).initials(word, OWN_TILES.get(code, ()))[0] for word in words[:BAG_SAMPLE])
    usable = {letter: count for letter, count in counts.items() if count >= 0.003 * BAG_SAMPLE}
    share = {letter: BAG * count / sum(usable.values()) for letter, count in usable.items()}
    bag = {letter: max(1, int(tiles)) for letter, tiles in share.items()}
    for letter in sorted(share, key=lambda letter: bag[letter] - share[letter])[: BAG - sum(bag.values())]:
        bag[letter] += 1
    return dict(sorted(bag.items(), key=lambda item: (fold(item[0]), item[0])))


def main() -> None:
    debian = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/dict")
    Path("domain/words/extra/fr.txt").write_text("\n".join(missing_from_french(debian)) + "\n", "utf-8")
    for code in LANGUAGES:
        words = common_words(code, debian)
        Path(f"domain/words/common/{code}.txt").write_text("\n".join(words) + "\n", "utf-8")
        print(f"[{code}]", *(f'"{tile}" = {count}' for tile, count in letter_bag(code, words).items()), sep="\n")


if __name__ == "__main__":
    main()
