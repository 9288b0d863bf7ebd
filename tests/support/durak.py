"""A scrap of Durak: seat 0 attacks, seat 1 beats, and any other seat may throw in out of turn."""

import attrs

from quickquash import Card, Game, Outcome, View, deal, kit, remove_cards, standard_deck


@attrs.frozen
class Attack(kit.Action):
    tag = "attack"
    card: Card = attrs.field(converter=kit.to_card)


@attrs.frozen
class Beat(kit.Action):
    tag = "beat"
    attack: Card = attrs.field(converter=kit.to_card)
    card: Card = attrs.field(converter=kit.to_card)


@attrs.frozen
class Take(kit.Action):
    tag = "take"


Action = Attack | Beat | Take


@attrs.frozen
class Rules:
    pass


@attrs.frozen(kw_only=True)
class DurakView(View[Action, int | None, Rules]):
    tag = "durak_view"
    attacks: tuple[Card, ...]

    def moves(self):
        if self.player != 1:
            ranks = {card.rank for card in self.attacks}
            is_due = self.player in self.waiting_for
            return [Attack(card) for card in self.hand if is_due or card.rank in ranks]
        beats = [Beat(a, c) for a in self.attacks for c in self.hand if a.suit is c.suit and a < c]
        return [*beats, Take()] if self.attacks else []

    def why_not(self, action):
        return "Beat an attack with a higher card of its suit."


@attrs.frozen
class State:
    hands: tuple[tuple[Card, ...], ...]
    active: tuple[int, ...]
    attacks: tuple[Card, ...] = ()
    outcome: Outcome | None = None

    @property
    def waiting_for(self):
        return () if self.outcome else (int(bool(self.attacks)),)


class Definition(kit.Definition[State, Action, kit.GameOver, DurakView, Rules]):
    name, player_counts, default_rules = "durak", range(3, 5), Rules()

    def start(self, players, seed, rules):
        hands, _ = deal(kit.shuffle(standard_deck(ranks="9TJQKA"), seed, 0), players, 6)
        return State(tuple(tuple(sorted(hand)) for hand in hands), tuple(range(players)))

    def step(self, state, player, action):
        hands, attacks = list(state.hands), ()
        if isinstance(action, Attack | Beat):
            hands[player] = remove_cards(hands[player], action.card)
            is_attack = isinstance(action, Attack)
            attacks = (
                (*state.attacks, action.card)
                if is_attack
                else remove_cards(state.attacks, action.attack)
            )
        if hands[player]:
            return State(tuple(hands), state.active, attacks), []
        outcome = kit.won_by([player], len(hands), "by going out")
        return State(tuple(hands), state.active, attacks, outcome), [kit.GameOver(outcome=outcome)]

    def view(self, state, player):
        return DurakView(
            player=player,
            hand=() if player is None else state.hands[player],
            hand_sizes=tuple(map(len, state.hands)),
            active=state.active,
            waiting_for=state.waiting_for,
            outcome=state.outcome,
            rules=Rules(),
            attacks=state.attacks,
        )

    def saved(self, state):
        return {"hands": state.hands}

    def places(self, state):
        return {kit.Place.hand(seat): hand for seat, hand in enumerate(state.hands)}


class Durak(Game):
    definition = Definition()
