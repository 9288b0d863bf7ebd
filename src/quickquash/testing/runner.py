"""Playing random games, and checking every step."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import cycle
from random import Random
from warnings import warn

from quickquash import Card, Forfeit, Game, format_cards
from quickquash.bots import Bot
from quickquash.bots.base import Seated, offer_interruptions
from quickquash.bots.matches import BotMaker, bot_factories
from quickquash.checks import whole_number
from quickquash.errors import RulesError
from quickquash.house_engine.rule import SkipQuestion
from quickquash.house_engine.state import HouseState
from quickquash.house_engine.trace import Trace, tracing
from quickquash.kit import Action, Event, GameOver, PlayerLeft
from quickquash.testing.copies import NOT_REPEATABLE, check_duplicates, check_same, take
from quickquash.testing.errors import FaultError, ensure
from quickquash.testing.leaks import Secrets
from quickquash.testing.legality import check_legality
from quickquash.testing.slips import findings, stranded_cards, telling_questions
from quickquash.wording import quote

# The chances, at each position, of what is slow to check or would cut games short.
_LEGALITY = 0.25
_DUPLICATES = 0.03
_TRIAL_FORFEIT = 0.1
_TRIAL_FORFEIT_IF_ASKING = 0.5
_FORFEIT_STANDS = 0.05

_MOST_TRIAL_ANSWERS = 6  # Enough to close the questions that were open at a trial forfeit.
_ALWAYS_CHECKED = 2  # The first positions are checked in depth, so that short games are too.


def check_game(
    new_game: Callable[[int], Game],
    *,
    games: int = 20,
    actions: int = 200,
    bots: Sequence[Callable[..., Bot]] = (),
) -> None:
    """Play seeded random games, with forfeits, and raise at the first thing that is wrong.

    It checks that cards are conserved; legal actions and ``apply`` agree; nobody is stuck; a
    refusal changes nothing; ``step`` changes nothing that it is given; saves, copies and undo
    agree; commands and JSON read back; and no reader receives a card that they cannot see.

    Random play may never reach some of your code. A ``UserWarning`` names each of your action
    types and handlers that never ran. Others name likely slips, such as a misspelt method or pile,
    a veto that never refused anything, cards left in the pile of a seat that has gone, or a
    question that is asked only of a seat with certain hidden cards.

    :param new_game: Takes a seed, and makes a game.
    :param games: How many to play. Their seeds count from 0.
    :param actions: The most actions to play in each.
    :param bots: Classes or factories, as for :func:`~quickquash.bots.simulate`. They choose the
        moves in place of chance, and are repeated if there are more seats than bots.
    :raises AssertionError: At the first fault. The message names the seed and the action.

    >>> from quickquash.testing import check_game
    >>> check_game(lambda seed: QuickyGame(3, seed=seed), games=2)
    """
    whole_number("actions", actions, 1)
    makers = [BotMaker(bot) for bot in bot_factories(bots)]
    trace = Trace()
    played = []
    for seed in range(whole_number("games", games, 1)):
        game = new_game(seed)
        if not isinstance(game, Game):
            raise RulesError(f"new_game must return a game, not {quote(game)}.")
        referee = _Referee(game, Random(seed), makers, trace)
        try:
            with tracing(trace):
                referee.play(actions)
        except FaultError as fault:
            raise AssertionError(f"Seed {seed}, {referee.doing}: {fault}.") from fault.__cause__
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise AssertionError(f"Seed {seed}, {referee.doing}: it raised {cause}") from error
        played.append(game)
    for sentence in dict.fromkeys(findings(played, trace)):
        warn(sentence, stacklevel=2)


class _Referee:
    """Plays one game and checks it. ``doing`` says where it has got to, for a fault's message."""

    def __init__(self, game: Game, rng: Random, makers: Sequence[BotMaker], trace: Trace) -> None:
        self._game = game
        self._rng = rng
        self._trace = trace
        seating = zip(range(game.players), cycle(makers), strict=False)
        self._bots = [Seated(maker.make(rng), seat) for seat, maker in seating]
        self._secrets = Secrets(game)
        self._twin_rng = Random(0)  # Its own, so that a rule's questions do not change the play.
        self._met: dict[Action, None] = {}  # Once legal, so most likely illegal now.
        self.doing = "at the start"

    def play(self, actions: int) -> None:
        """Play until the game ends, or for this many actions."""
        game = self._game
        rng = self._rng
        self._secrets.check_start()
        self._check_questions()
        for number in range(actions):
            self._check_position(in_depth=number < _ALWAYS_CHECKED or game.is_over)
            if game.is_over:
                return
            chance = _TRIAL_FORFEIT_IF_ASKING if _is_asking(game) else _TRIAL_FORFEIT
            if rng.random() < chance and self._try_forfeit():
                continue
            if self._bots:
                seat = rng.choice(game.waiting_for)
                self._take(seat, self._bots[seat].choose(game))
                offer_interruptions(game, self._interrupt, rng)
            else:
                able = [seat for seat in range(game.players) if game.legal_actions(seat)]
                seat = rng.choice(able)
                self._take(seat, game.legal_actions(seat).sample(rng))
        self._check_position(in_depth=True)

    def _try_forfeit(self) -> bool:
        """Forfeit, and answer any open questions. Return whether that stands, or was undone."""
        game = self._game
        rng = self._rng
        before = game.copy()
        doing = self.doing
        self._take(rng.choice(game.view(None).active), Forfeit())
        if rng.random() < _FORFEIT_STANDS and not self._bots:
            return True
        self._check_position(in_depth=False)
        for _ in range(_MOST_TRIAL_ANSWERS):
            if _is_asking(game):
                seat = rng.choice(game.waiting_for)
                self._take(seat, game.legal_actions(seat).sample(rng))
                self._check_position(in_depth=False)
        while len(game.history) > len(before.history):
            game.undo()
        check_same(game, before, "undo")
        self.doing = doing
        return False

    def _interrupt(self, seat: int) -> bool:
        action = self._bots[seat].interruption(self._game)
        if action:
            self._take(seat, action)
        return action is not None

    def _check_position(self, in_depth: bool) -> None:
        """Check the game as it stands. The slow checks run only by chance, unless ``in_depth``."""
        game = self._game
        rng = self._rng
        ensure(game.is_over or game.waiting_for, "the game is stuck, waiting for nobody")
        ensure(not (game.is_over and game.waiting_for), "the game is over, yet waits for a seat")
        for seat in game.waiting_for:
            legal = game.legal_actions(seat)
            ensure(legal, f"seat {seat} is stuck, with no legal action")
            ensure(SkipQuestion() not in legal, f"seat {seat} was asked, but now has no choices")
        if game.outcome and not game.outcome.is_draw:
            seats = sorted(game.outcome.winners + game.outcome.losers)
            ensure(seats == list(range(game.players)), "each seat must be a winner or a loser")
        self._secrets.check_views()
        self._trace.slips += stranded_cards(game)
        if in_depth or rng.random() < _LEGALITY:
            check_legality(game, self._met, self._secrets, rng)
        if in_depth or rng.random() < _DUPLICATES:
            check_duplicates(game, rng)

    def _check_questions(self) -> None:
        public = self._secrets.public_cards
        self._trace.slips += telling_questions(self._game, public, self._twin_rng)

    def _take(self, seat: int, action: Action) -> None:
        """Take an action, and check the step that it makes."""
        game = self._game
        before = game.copy()
        self.doing = f"action {len(game.history) + 1} (seat {seat}: {action})"
        logged = len(game.events(None))
        returned = take(game, seat, action)
        ensure(returned == game.events(seat, logged), "apply's events are not those of the log")
        _check_ending(game, returned)
        _check_cards(before, game, returned)
        self._secrets.check_events(game)
        self._check_questions()
        again = before.copy()
        take(again, seat, action)
        is_same = again.state == game.state and again._now.events == game._now.events
        ensure(is_same, f"the same action on a copy gave another result. {NOT_REPEATABLE}")


def _is_asking(game: Game) -> bool:
    """Whether a house rule's question is open."""
    state = game._now.state
    return isinstance(state, HouseState) and bool(state.house.agenda)


def _check_ending(game: Game, events: tuple[Event, ...]) -> None:
    found = [index for index, event in enumerate(events) if isinstance(event, GameOver)]
    expected = [len(events) - 1] if game.is_over else []
    ensure(found == expected, "a game must end with one GameOver event, and have none before")


def _check_cards(before: Game, after: Game, events: tuple[Event, ...]) -> None:
    """No card may appear, and none may vanish except with a player who leaves."""
    old = _cards(before)
    new = _cards(after)
    ensure(not new - old, f"cards appeared: {format_cards((new - old).elements())}")
    with_leavers = sum(event.count for event in events if isinstance(event, PlayerLeft))
    lost = old - new
    ensure(lost.total() in (0, with_leavers), f"cards vanished: {format_cards(lost.elements())}")


def _cards(game: Game) -> Counter[Card]:
    piles = game.definition.places(game._now.state).values()
    return Counter(card for pile in piles for card in pile)
