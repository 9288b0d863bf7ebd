"""Hypothesis strategies for rules, hands, games and JSON."""

import attrs
from hand_limit import HandLimit
from hypothesis import strategies as st
from tribute import Tribute

from quickquash import (
    JOKER,
    ComboKind,
    ComboRules,
    Pattern,
    QuashGame,
    QuashRules,
    QuickyGame,
    QuickyRules,
    Suit,
    standard_deck,
)
from quickquash.house_rules import SHIPPED, Teams
from tests.support.hooks import HIGHEST_LOSES, MAYHEM

cards = st.sampled_from(standard_deck(jokers=1))
seeds = st.integers(2**100, 2**128)
round_limits = st.sampled_from([1000, None, 30, 3])


@st.composite
def combo_options(draw):
    patterns = [
        Pattern(
            f"house_{number}",
            draw(st.lists(st.integers(1, 3), min_size=1, max_size=4)),
            consecutive=draw(st.booleans()),
            same_suit=draw(st.booleans()),
            extendable=draw(st.booleans()),
            distinct=draw(st.booleans()),
        )
        for number in range(draw(st.integers(0, 2)))
    ]
    some_kinds = st.sets(st.sampled_from(ComboKind), min_size=0 if patterns else 1)
    min_run, min_flush = (draw(st.sampled_from([5, 2, 3, 4, 6])) for _ in range(2))
    wrap_runs = draw(st.booleans())
    return {
        "decks": draw(st.integers(1, 3)),
        "jokers": draw(st.sampled_from([2, 0, 1, 3])),
        "wilds": draw(st.sampled_from([ComboRules().wilds, ()]) | st.sets(cards, max_size=8)),
        "kinds": draw(st.just(set(ComboKind)) | some_kinds),
        "patterns": patterns,
        "min_naturals": draw(st.sampled_from([0, 0, 1, 2, 3])),
        "min_flush": min_flush,
        "max_flush": draw(st.none() | st.integers(min_flush, 7)),
        "min_run": min_run,
        "max_run": draw(st.none() | st.integers(min_run, 8)),
        "wrap_runs": wrap_runs,
        "ace": "either" if wrap_runs else draw(st.sampled_from(["either", "low", "high"])),
    }


combo_rules = st.just(ComboRules()) | combo_options().map(lambda options: ComboRules(**options))


def deck_of(rules):
    return list(standard_deck(rules.jokers) * rules.decks)


@st.composite
def rules_and_hand(draw, most_cards, most_wilds=None):
    """Hands are often drawn from a few ranks or one suit, or combos would be rare."""
    rules, rng = draw(combo_rules), draw(st.randoms(use_true_random=True))
    start, width = rng.randrange(13), rng.choice([2, 3, 6, 8, 13])
    suits = rng.choice([list(Suit), list(Suit), rng.sample(list(Suit), rng.randint(1, 2))])
    wilds = [card for card in deck_of(rules) if rules.is_wild(card)]
    naturals = [
        card
        for card in deck_of(rules)
        if card is not JOKER and not rules.is_wild(card)
        if (card.rank - start) % 13 < width and card.suit in suits
    ]
    size = rng.randint(1, most_cards)
    hand = rng.sample(wilds, rng.randint(0, min(len(wilds), size, most_wilds or size // 2 + 1)))
    return rules, hand + rng.sample(naturals, min(len(naturals), size - len(hand)))


quash_rules = st.just(QuashRules()) | st.builds(
    QuashRules,
    hand_size=st.sampled_from([7, 1, 4, 5, 20]),
    suit_order=st.permutations("scdh").map("".join),
    two_beats_ace=st.booleans(),
    loser_keeps_own_card=st.booleans(),
    wrap_straights=st.booleans(),
    max_rounds=round_limits,
    judge=st.sampled_from([None, HIGHEST_LOSES]),
)


@st.composite
def quicky_options(draw):
    return QuickyRules(
        **draw(combo_options()),
        hand_size=draw(st.sampled_from([7, 1, 3, 10])),
        declared_turns=draw(st.integers(1, 4)),
        plays_per_turn=draw(st.sampled_from([1, 2, None])),
        steal_last_card=draw(st.booleans()),
        on_failure=draw(st.sampled_from(["end_game", "eliminate"])),
        max_rounds=draw(round_limits),
        after_play=draw(st.sampled_from([None, MAYHEM])),
    )


quash_games = st.builds(QuashGame, st.integers(2, 4), seed=seeds, rules=quash_rules)


@st.composite
def quicky_games(draw):
    rules = draw(st.just(QuickyRules()) | quicky_options())
    players = draw(st.integers(2, 5))
    options = {
        "seed": draw(seeds),
        "rules": rules,
        "first_player": draw(st.integers(0, players - 1)),
    }
    game = QuickyGame(players, **options)
    if draw(st.booleans()):
        return game
    # With next to nothing to draw, reshuffles and passes come at once.
    return QuickyGame.from_hands(game.state.hands, draw_pile=(), **options)


@st.composite
def house_rule_games(draw):
    """Either game, under one or more of the rules that ship and of those in the examples."""
    game = draw(quash_games | quicky_games())
    known = [cls() for cls in (*SHIPPED, Tribute)] + [HandLimit(6)]
    fitting = [rule for rule in known if rule.game in (None, game.definition.name)]
    chosen = draw(st.lists(st.sampled_from(fitting), min_size=1, unique=True))
    names = {rule.name for rule in chosen}
    chosen = [rule for rule in chosen if names.isdisjoint(rule.excludes)]
    players = 4 if Teams() in chosen else game.players
    return type(game)(players, seed=draw(seeds), rules=attrs.evolve(game.rules, house_rules=chosen))


def any_games():
    return house_rule_games() | quash_games | quicky_games()


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | cards.map(str),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)
