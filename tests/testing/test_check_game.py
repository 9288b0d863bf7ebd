"""check_game catches each fault that we plant in Crazy Eights."""

import itertools
import subprocess
import sys

import attrs
import pytest
from crazy_eights import CrazyEights, Draw, Drew, Eights, EightsView, Play
from hand_limit import HandLimit

from quickquash import IllegalActionError, QuickyGame, QuickyRules, RulesError, kit
from quickquash.bots import GreedyBot
from quickquash.testing import check_game

TICKS = itertools.count()


def after_a_draw(change):
    class Faulty(Eights):
        def step(self, state, player, action):
            after, events = super().step(state, player, action)
            return change(state, after, events) if action == Draw() else (after, events)

    return Faulty


def with_view(view_type):
    class Faulty(Eights):
        def view(self, state, player):
            return view_type(**attrs.asdict(super().view(state, player), recurse=False))

    Faulty.view_type = view_type
    return Faulty


@attrs.frozen
class DrewInTheOpen(Drew):
    def seen_by(self, reader):
        return self


@attrs.frozen
class Gossip(kit.PublicEvent):
    tag = "gossip"
    text: str

    def describe(self, words):
        return self.text


class NoDraw(EightsView):
    def moves(self):
        return (move for move in super().moves() if move != Draw())


class OffersTheTopCard(EightsView):
    def moves(self):
        return [*super().moves(), Play(self.top)]


class Moody(EightsView):
    def moves(self):
        return list(super().moves())[:: 1 if next(TICKS) % 3 else -1]


class ShowsTheStock(Eights):
    def view(self, state, player):
        return attrs.evolve(super().view(state, player), top=(state.stock or state.pile)[0])


class ShowsAHandToSpectators(Eights):
    def view(self, state, player):
        return attrs.evolve(super().view(state, player), hand=state.hands[player or 0])


class DealsByTheClock(Eights):
    def start(self, players, seed, rules):
        return super().start(players, next(TICKS), rules)


class ForgetsGameOver(Eights):
    def step(self, state, player, action):
        after, events = super().step(state, player, action)
        return after, events[:1]


def mutating(before, after, events):
    object.__setattr__(before, "suit", None)
    return after, events


def game_of(definition_type):
    return type("Faulty", (CrazyEights,), {"definition": definition_type()})


class AcceptsAnything(CrazyEights):
    def apply(self, player, action):
        return () if self.check(player, action) else super().apply(player, action)


class FinesARefusal(CrazyEights):
    def apply(self, player, action):
        if (error := self.check(player, action)) and not self.is_over:
            super().apply(self.waiting_for[0], Draw())
            raise error
        return super().apply(player, action)


class TellsInARefusal(CrazyEights):
    def check(self, player, action):
        error = super().check(player, action)
        return error and IllegalActionError(error.code, f"No: {self.state.hands}")


class CopiesNothing(CrazyEights):
    def copy(self):
        return type(self)(self.players)


class CopyAddsAnEvent(CrazyEights):
    def copy(self):
        twin = super().copy()
        twin.events = lambda reader, since=0: (*self.events(reader, since), Gossip("Hello."))
        return twin


class OffersLessThanItsView(CrazyEights):
    def legal_actions(self, player):
        return super().legal_actions(player).of_type(Draw)


class UndoesTwo(CrazyEights):
    def undo(self):
        if len(self.history) > 1:
            super().undo()
        return super().undo()


FAULTS = {
    "cards vanished": game_of(after_a_draw(lambda b, a, e: (attrs.evolve(a, pile=a.pile[:1]), e))),
    "cards appeared": game_of(after_a_draw(lambda b, a, e: (attrs.evolve(a, stock=b.stock), e))),
    "changed the state that it was given": game_of(after_a_draw(mutating)),
    "DrewInTheOpen event shows": game_of(
        after_a_draw(lambda b, a, e: (a, [DrewInTheOpen(0, b.stock[0]), *e[1:]]))
    ),
    "Gossip event shows": game_of(
        after_a_draw(lambda b, a, e: (a, [Gossip(f"It was {b.stock[0].symbol}."), *e]))
    ),
    "on a copy gave another result": game_of(
        after_a_draw(lambda b, a, e: (a, [Gossip(str(next(TICKS))), *e]))
    ),
    "is stuck": game_of(with_view(NoDraw)),
    "but apply raises": game_of(with_view(OffersTheTopCard)),
    "offer different actions|not its view's": game_of(with_view(Moody)),
    "view shows seat 0 hidden cards": game_of(ShowsTheStock),
    "view shows a spectator": game_of(ShowsAHandToSpectators),
    "your code is not repeatable": game_of(DealsByTheClock),
    "one GameOver": game_of(ForgetsGameOver),
    "but apply accepts it": AcceptsAnything,
    "changed the game": FinesARefusal,
    "check and apply disagree": TellsInARefusal,
    "is offered|copy gives another|shows": CopiesNothing,
    "copy gives other events": CopyAddsAnEvent,
    "view and the game offer different actions": OffersLessThanItsView,
    "undo gives another": UndoesTwo,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught_and_placed(fault):
    place = r"^Seed \d+, (at the start|action \d+ \(seat \d: [\w ]+\)): "
    with pytest.raises(AssertionError, match=f"{place}.*({fault})"):
        check_game(lambda seed: FAULTS[fault](3, seed=seed))


def test_check_game_wants_a_game():
    with pytest.raises(RulesError, match="must return a game"):
        check_game(lambda seed: None)


def test_check_game_needs_no_pytest():
    program = "import sys, quickquash.testing; exit('pytest' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@attrs.frozen
class Unlucky(kit.HouseRule):
    name, game = "unlucky", "quicky"

    def after_play(self, table, moment):
        if len(moment.combo) == 7 and moment.combo.kind == "run":
            raise ZeroDivisionError

    def on_reversing(self, table, moment):
        table.cancel()


def unlucky_game(seed):
    rules = QuickyRules(house_rules=[Unlucky()])
    return QuickyGame.from_hands(["3c 4d 5h 6c 7d 8s 9c Qc Qd", "3d 5d"], seed=seed, rules=rules)


def test_bots_reach_what_random_play_does_not():
    with pytest.warns(UserWarning, match="never ran"):
        check_game(unlucky_game, games=1, actions=1)
    with pytest.raises(AssertionError, match="raised ZeroDivisionError"):
        check_game(unlucky_game, games=1, actions=3, bots=[GreedyBot])


def test_a_warning_names_each_action_and_handler_that_never_ran():
    rules = QuickyRules(house_rules=[Unlucky(), HandLimit(50)])
    with pytest.warns(UserWarning, match=r"never ran DiscardDown and Unlucky\.on_reversing\. Give"):
        check_game(lambda seed: QuickyGame(seed=seed, rules=rules), games=6, actions=15)


def test_naming_a_card_that_everyone_has_seen_is_no_leak():
    class Bury(kit.HouseRule):
        name, game = "bury", "quicky"

        def after_deal(self, table, moment):
            table.move("Qh", kit.Place.DISCARD_PILE, kit.Place("grave"))

        def after_turn(self, table, moment):
            table.say("Qh is still buried.")

    rules = QuickyRules(house_rules=[Bury()])
    game = QuickyGame.from_hands(["3c 5d 9h", "4c 6d"], discard_pile="Qh", seed=0, rules=rules)
    check_game(lambda seed: game.copy(), games=3, actions=10)


def test_transfers_that_do_not_add_up_to_the_piles_are_found():
    class Forgetful(Eights):
        def transfers(self, event):
            return ()

    class Own(CrazyEights):
        definition = Forgetful()

    with pytest.raises(
        AssertionError, match="transfers leave 5 cards in the hand, but piles has 4"
    ):
        check_game(lambda seed: Own(seed=seed), games=1)
