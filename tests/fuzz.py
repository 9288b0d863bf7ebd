"""Fuzz what reads outside input, with atheris: python -m tests.fuzz TARGET [libFuzzer flags]

A run fails on any exception but ours, on an input that takes 5 seconds, or on 1 GB of memory.
"""

import json
import random
import sys
import tempfile
from contextlib import chdir, suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["quickquash"]):
    import quickquash as qq
    from quickquash import house_rules
    from quickquash.engine.saves.document import write as write_save

from tests.support import fickle
from tests.support.edits import MISSING, changed, paths
from tests.support.tables import advance


def games():
    for game_type in (qq.QuashGame, qq.QuickyGame):
        name, standard = game_type.definition.name, game_type.definition.default_rules
        left_out = ("teams", "no_declarations")
        rules = [
            r() for r in house_rules.SHIPPED if r.game in (None, name) and r.name not in left_out
        ]
        for options in (standard, type(standard)(house_rules=rules)):
            for actions in (1, 12):
                game = advance(game_type(3, seed=1, rules=options), random.Random(1), actions)
                yield advance(
                    game.from_events(game.events(0), 0, view=game.view(0)), random.Random(2), 1
                )


GAMES = list(games())
UPDATES = [json.dumps(qq.to_data(game.update_for(0))) for game in GAMES]
STORED = [advance(new_game(), random.Random(1), 12) for new_game in fickle.GAMES.values()]
SAVES = [game.to_json() for game in (*GAMES, *STORED)]
PARTS = [json.loads(text) for text in (*SAVES, *UPDATES)]
VALUES = [MISSING, None, True, -1, 0, 1, 2, 3, 10**9, "", "Jk", [], {}, [0, 0], [1], ["As"], [[]]]


def edited(texts, data):
    """Bytes seldom stay JSON, so they choose a few edits to a good document."""
    feed = atheris.FuzzedDataProvider(data)
    number = feed.ConsumeIntInRange(0, len(texts) - 1)
    document = json.loads(texts[number])
    for _ in range(feed.ConsumeIntInRange(1, 3)):
        if feed.ConsumeBool():
            value = feed.PickValueInList([*VALUES, feed.ConsumeUnicode(6)])
        else:
            value = feed.PickValueInList(PARTS)
            for key in feed.PickValueInList(paths(value)):
                value = value[key]
        value = value if value is MISSING else json.loads(json.dumps(value))
        changed(document, feed.PickValueInList(paths(document)[1:]), value)
    return (GAMES + STORED)[number], document


def saves(data):
    document = edited(SAVES, data)[1]
    if document.get("format") != 2:
        qq.load(json.dumps(document))
        return
    # With a true digest, so that the edit reaches the stored position.
    document.pop("digest", None)
    game = qq.load(write_save(document), **fickle.KNOWN)
    qq.to_data(game.update_for(0))
    if not isinstance(game, fickle.SetGame):
        advance(game, random.Random(0), 3)


def messages(data):
    game, document = edited(UPDATES, data)
    for part in (document.get("view"), document.get("legal"), document):
        with suppress(qq.QuickquashError):
            value = qq.from_data(part, type(game))
            for each in value.events if isinstance(value, qq.Update) else ():
                qq.describe(each)
            if isinstance(value, qq.View):
                qq.describe(value)
                value.warning(value.legal_actions().sample(random.Random(0)))


def rules(data):
    read = qq.read_rules(data)
    assert qq.read_rules(qq.write_rules(read)) == read
    qq.describe_rules(read)


def cursors(data):
    game, cursor = GAMES[0].copy(), data.decode(errors="replace")
    game.update_for(0, cursor)
    game.apply(0, None, expect=cursor)


SEEDS = {
    "rules": [qq.write_rules(game.rules, form) for game in GAMES for form in ("toml", "json")]
    + [qq.write_rules(qq.QuickyRules(), comments=True).replace("\n#", "\n").replace("no_decl", "")],
    "cursors": [GAMES[0].update_for(0).cursor],
}


def main():
    name, *flags = sys.argv[1:]
    target = {each.__name__: each for each in (saves, messages, rules, cursors)}[name]

    def try_one(data):
        with suppress(qq.QuickquashError):
            target(data)

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for number, text in enumerate(SEEDS.get(name, ())):
            Path(str(number)).write_text(text, encoding="utf-8")
        limits = ["-max_total_time=60", "-timeout=5", "-rss_limit_mb=1024"]
        atheris.Setup([sys.argv[0], *limits, *flags, "."], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
