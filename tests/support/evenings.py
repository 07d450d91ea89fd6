"""Thirty evenings of one family, typed into the game: `python -m tests.support.evenings hu`.

The family is model-written. The younger child lifts too many, and often skips thirteen. Both get
better, and play two races an evening, with tears, arguments, questions and bedtimes.
"""

import random
import re
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from assistant.cli.wiring import names_in
from assistant.dialogue.bedtime import TURN_SECONDS
from assistant.language import load
from assistant.messages.events import Finished, Heard, Said, TortoiseMoved
from assistant.storage import tonight

from .live_table import LiveTable

EVENINGS, RACES_AN_EVENING = 30, 2
LANGUAGES = ("en", "hu")
# Each in the order of `LANGUAGES`.
ANSWERS = {
    "how_many_players": ("two", "ketten"),
    "youngest_animal": ("I want to be the fox", "róka leszek"),
    "next_animal": ("My name is Ben", "Bencének hívnak"),
    "have_box": ("no", "nincsenek"),
    "all_can_count": ("we can", "el"),
    "say_when_laid": ("done!", "kész vagyunk"),
    "same_as_last_time": ("yes", "ugyanúgy"),
    "offer_resume": ("yes", "folytassuk"),
    "play_again": ("again", "játsszunk"),
    "skipped": ("okay", "megszámolom"),
}
NAMES = ("Ben", "Bence", "Granny", "Nagyi", "Shark", "Cápa")
YES = ("yes", "igen")
# What is said at an evening's first good moment: before a lift, after one that scored nothing,
# after the Hare went back, or after a race was lost or won. A slash is the next thing said.
INTERRUPTIONS = {
    1: {"stayed": ("why didn't it move?", "Miért nem lépett?")},
    2: {
        "back": ("Why did the hare go back?", "Miért ment vissza a nyúl?"),
        "lost": ("I hate this game / help", "Utálom ezt a játékot! / segítséget"),
    },
    3: {
        "stayed": (
            "That's not fair! / a break / we're back",
            "Ez nem ér! / szünetet / itt vagyunk",
        ),
        "lift": ("Do tortoises like pizza?", "Szereti a teknős a pizzát?"),
    },
    4: {"lift": ("let's practise / yes", "gyakoroljunk / igen")},
    5: {"lift": ("How is the cup going?", "Hogy áll a kupa?"), "stayed": ("why?", "Miért?")},
    6: {"lift": ("It's my turn! / whose turn is it?", "Én jövök! / Ki jön?")},
    7: {"stayed": ("The hare is cheating! / why? / no", "A nyúl csal! / Miért? / nem")},
    8: {"lift": ("How can I get better?", "Hogyan lehetek ügyesebb?")},
    9: {"lift": ("What's my challenge?", "Mi a küldetésem?")},
    10: {"lift": ("Can we have a lesson? / yes", "Kérek egy leckét / igen")},
    11: {"stayed": ("I always lose / an easier race", "Mindig veszítünk / könnyebbet")},
    12: {"lift": ("He took my cards, Mummy", "Anya, elvette a lapjaimat")},
    13: {"lost": ("I'm sad / no thanks", "Szomorú vagyok / nem kérem")},
    14: {"lift": ("This is too easy / a harder race", "Ez túl könnyű / nehezebb versenyt")},
    15: {"back": ("why?", "Miért?"), "lift": ("Any tips for Ben?", "Adj egy tippet Bencének")},
    16: {"lift": ("um / Tell us a joke!", "öö / Mondj egy viccet!")},
    17: {"lift": ("let's practise / yes", "gyakoroljunk / igen")},
    18: {"stayed": ("I can't do it / yes / help", "Nem megy / igen / segítséget")},
    19: {"stayed": ("Right, it's bedtime", "Gyerekek, mennünk kell aludni")},
    20: {"lift": ("How many cups have we got?", "Hány kupánk van?")},
    21: {"lift": ("Can Granny play? / yes", "Játszhat a nagyi? / igen")},
    23: {"lift": ("Tell me the story", "Mesélj!")},
    24: {"lift": ("I want to be a shark / no / yes", "Cápa szeretnék lenni / nem / igen")},
    25: {"lift": ("Three more minutes, kids", "Még három perc, gyerekek")},
    26: {"won": ("What happens next?", "Mi lesz ezután?")},
    28: {"lift": ("Do you know any jokes?", "Tudsz egy viccet?")},
    29: {"lift": ("Ten more minutes", "Még tíz perc")},
}


@dataclass
class Child:
    bias: float
    spread: float
    skips: int = 0

    def lift(self, task, rng):
        return min(max(1, round(rng.gauss(task + self.bias, task * self.spread))), 32)


def _children(evening):
    learnt = (evening - 1) / EVENINGS
    return [
        Child(2 * (1 - learnt) ** 2, 0.2 - 0.1 * learnt, skips=13 if learnt < 0.4 else 0),
        Child(-0.5, 0.14 - 0.08 * learnt),
    ]


def _moments(table):
    position = table.race.position if table.race else None
    last = position.turns[-1] if position and position.turns else None
    if table.asked == "play_again":
        yield "lost" if position.winner == "hare" else "won"
    if table.asked == "lift" and not table.race.lineup.is_lesson:
        yield from ["stayed"] if last and not last.steps else []
        yield from ["back"] if last and last.hare[1] < last.hare[0] else []
        yield "lift"


def _count(table, child, rng):
    count = child.lift(table.race.position.task, rng)
    if 0 < child.skips < count and rng.random() < 0.3:
        return [" ".join(str(n) for n in range(1, count + 2) if n != child.skips), count]
    return [count]


def _lifts(table):
    return sum(isinstance(it, TortoiseMoved) for it in table.events)


def evening(home, code, number):
    """Returns the table, which holds the events."""
    table = LiveTable(home, "--seed", 100 * number, code=code, teaches=True).listen()
    rng, ours, races = random.Random(number), LANGUAGES.index(code), set()
    to_come, recount = dict(INTERRUPTIONS.get(number, {})), []
    started = time.time()
    table.family.clock = lambda: started + TURN_SECONDS * _lifts(table)
    while table.phase != "GOODBYE":
        if table.asked == "play_again":
            races.add(table.race)
        if moment := next((it for it in _moments(table) if it in to_come), None):
            table.type(*to_come.pop(moment)[ours].split(" / "))
        elif len(races) == RACES_AN_EVENING:
            break
        elif table.scene.asked.offer:
            table.type(YES[ours])
        elif table.asked == "lift":
            said, *recount = recount or _count(table, _children(number)[table.race.seat % 2], rng)
            table.type(str(said))
        elif table.asked == "feel":
            table.type(str(table.scene.asked.values["pile"]))
        else:
            table.type(ANSWERS.get(table.asked, YES)[ours])
    table.close()
    (home / tonight.NAME).unlink(missing_ok=True)  # A night passes.
    return table


def races_of(events):
    """What is said in each race: up to the answer that follows its finish."""
    races, is_over = [[]], False
    for event in events:
        if isinstance(event, Heard) and is_over:
            races, is_over = [*races, []], False
        is_over |= isinstance(event, Finished)
        races[-1].append(event)
    return races if is_over else races[:-1]


def wordings(events, code):
    """What was said, less its numbers and names: "Four short" is not new after "Two short"."""
    numbers, names = load(code).numbers, [*names_in(code).animals.values(), *NAMES]
    spelled = {numbers.spell(n, form) for n in range(100) for form in numbers.forms}
    blanks = {word.lower() for text in (*spelled, *names, "a az") for word in text.split()}
    return {
        " ".join(word for word in re.findall(r"\w+", it.text.lower()) if word not in blanks)
        for it in events
        if isinstance(it, Said)
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1, EVENINGS + 1):
            print(f"\n\n=== Evening {number}")
            for event in evening(Path(folder), sys.argv[1], number).events:
                if isinstance(event, Said | Heard):
                    print(event.text if isinstance(event, Said) else f"\n[{event.text}]", end=" ")
