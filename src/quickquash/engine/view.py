"""What one seat may know, and the update that carries it to a client."""

from collections.abc import Iterable
from html import escape
from typing import ClassVar, Generic, Self, cast

import attrs

from quickquash.cards.card import Card
from quickquash.cards.hands import CardsLike, parse_cards, remove_cards
from quickquash.cards.pictures import card_svg, hand_svg
from quickquash.engine.actions import Action
from quickquash.engine.buttons import Button, Group, labelled_groups
from quickquash.engine.events import GameOver
from quickquash.engine.legality import LegalActions, Validator, refuse_seat
from quickquash.engine.offers import ChooseCards, ListedValidator, Offers
from quickquash.engine.outcome import Outcome
from quickquash.engine.parsing.commands import check_text, parse_by_fields
from quickquash.engine.parsing.reader import MoveReader
from quickquash.engine.places import Pile, Place
from quickquash.engine.typevars import A_co, E_co, R_co, Seat_co, V_co
from quickquash.engine.words import Names, Words
from quickquash.errors import CardError, ErrorCode, IllegalActionError, RecordError, RulesError
from quickquash.serialization import codec
from quickquash.serialization.hints import members, type_arguments
from quickquash.serialization.pydantic import Serializable
from quickquash.wording import listed, spaced


@attrs.frozen(kw_only=True)
class View(Serializable, Generic[A_co, Seat_co, R_co]):
    """A frozen picture of a game that holds all that one seat may know, and nothing else.

    It is generic in the action, seat and rules types. The view of your own game subclasses
    ``View[Action, int | None, Rules]``, and adds its fields, a ``tag`` and :meth:`moves`.
    """

    player: Seat_co  #: The seat that is looking, or ``None`` for a spectator.
    hand: tuple[Card, ...]  #: That seat's cards, sorted. A spectator has none.
    hand_sizes: tuple[int, ...]  #: By seat.
    active: tuple[int, ...]  #: The seats that have not left the game.
    waiting_for: tuple[int, ...]  #: The seats that must act for the game to go on.
    outcome: Outcome | None  #: The result, or ``None`` while the game goes on.
    rules: R_co  #: The game's options.

    #: The ``"type"`` of its JSON form.
    tag: ClassVar[str]

    def __str__(self) -> str:
        words = Words()
        holding = "A spectator's view."
        if isinstance(self.player, int):
            holding = f"Seat {self.player} holds {words.cards(self.hand) or 'no cards'}."
        sizes = ", ".join(map(str, self.hand_sizes))
        if self.outcome:
            return f"{holding} {GameOver(outcome=self.outcome).describe(words)}"
        return f"{holding} Hand sizes: {sizes}. {waiting_sentence(cast(AnyView, self), words)}"

    def legal_actions(self) -> LegalActions[A_co]:
        """What this seat may do, exactly as the game would say."""
        validator = self._validator()
        return LegalActions(validator, validator.action_types)

    def check(self, action: object) -> IllegalActionError | None:
        """The error that the game would raise for this action, or ``None``."""
        return self._validator().check(action)

    def buttons(self, selected: CardsLike = (), names: Names = None) -> tuple[Button[A_co], ...]:
        """What to offer this seat to press, given the cards that they have selected.

        Every legal action can be reached by selecting some cards and pressing one button. The
        labels and their order do not depend on the selection, so nothing moves under a finger.

        :param selected: Cards of the hand, in the order in which they were selected.
        :param names: The players' names, by seat, as for :func:`describe`.
        :returns: The buttons. There are none if the seat cannot act.
        :raises CardError: If a selected card is not in the hand.

        >>> view = QuashGame.from_decks(["2h 9c", "As"]).view(0)
        >>> [(button.label, button.problem) for button in view.buttons()]
        [('Lay', 'Select 2♥ or 9♣.')]
        >>> view.buttons("9c")[0].action
        Lay(card=<9c>)
        """
        cards = parse_cards(selected)
        words = Words(names, symbols=True)
        remove_cards(self.hand, cards)
        buttons = []
        for label, group in groups_by_label(self, words).items():
            action = group.action_for(cards)
            problem = None
            code = None
            warning = None
            if action:
                warning = self.warning(action, names)
            else:
                problem, code = group.problem(cards, words)
            example = group.pattern
            buttons.append(Button(label, action, problem, warning, example=example, code=code))
        return cast("tuple[Button[A_co], ...]", tuple(buttons))

    def parse_command(self, text: str, names: Names = None) -> A_co:
        """Read a move as a player would say it, such as "pair of nines" or "rob Bo".

        Unlike :meth:`Game.parse_command`, this knows the seat's hand and what is legal, so it can
        fill in what is left out. Every word must have a place in a short grammar, so talk about a
        move is not taken for the move.

        :param names: The players' names, by seat, so that the text can use them.
        :returns: The one legal action that fits. If none does but the text is a complete command,
            that action is returned, so that :meth:`Game.apply` can say what is wrong with it.
        :raises CommandError: If several actions fit, or none. Its ``code`` says whether it
            was talk or an attempt, and its ``candidates`` what it might have meant. Text that
            begins with "!" is always an attempt.

        >>> view = QuashGame.from_decks(["2h 9c", "As"]).view(0)
        >>> view.parse_command("I'll play my nine")
        Lay(card=<9c>)
        """
        check_text(text, ErrorCode.NOT_A_MOVE)
        reader = MoveReader(text, self, Words(names), self._parse_exactly)
        return cast("A_co", reader.read(self._turns_asked()))

    def piles(self) -> tuple[Pile, ...]:
        """Each place at the table: how many cards it holds, and which, if this seat may see them.

        A game's usual places are listed even when they are empty, and always in the same order.
        For your own game the default is just the hands. Override this to add the other places.
        """
        return tuple(
            Pile(Place.hand(seat), size, self.hand if seat == self.player else None)
            for seat, size in enumerate(self.hand_sizes)
        )

    def warning(self, action: object, names: Names = None) -> str | None:
        """A sentence if a legal action loses on the spot or hands another the win, else ``None``.

        It goes only by what this seat can see, so it warns only of what is certain. It also
        keeps silent where that would take long to prove. Your own game's view warns of nothing
        unless you override this.

        :param names: By seat, as for :func:`describe`.
        :raises IllegalActionError: If given text or data in place of an action.
        """
        words = Words(names)
        if not isinstance(action, Action | None):
            self._validator().accept(action)
        try:
            return None if self.check(action) else self._warning(cast(Action, action), words)
        except (RulesError, CardError):
            return None  # A user's rule has failed, or now adds other cards than the game has.

    def describe(self, words: Words) -> str:
        """What :func:`~quickquash.describe` says. By default it names the legal types of action."""
        if self.outcome:
            sentences = [GameOver(outcome=self.outcome).describe(words)]
        elif self.player in self.active:
            sentences = [*self._prompt(words)]
        else:
            sentences = [] if self.player is None else ["Your part in this game is over."]
            sentences.append(waiting_sentence(self, words))
        return " ".join([*sentences, *self._status(words)])

    def moves(self) -> "Iterable[A_co | ChooseCards]":
        """*For a game's author to write:* every action that this seat may take, on turn or off.

        It is asked only of an active seat in a game that is not over. Callers use
        :meth:`legal_actions`.
        """
        raise RulesError(f"{type(self).__name__} needs a moves method.")

    def why_not(self, action: A_co) -> str | None:  # type: ignore[misc]
        """*For a game's author to write:* why an action is not among :meth:`moves`.

        ``None`` leaves it to the engine, which knows of turns and of cards not held. Callers use
        :meth:`check`.
        """
        return None

    def _warning(self, action: Action, words: Words) -> str | None:
        return None

    def _prompt(self, words: Words) -> Iterable[str]:
        """The sentences for a seat that is still in the game."""
        if self.player not in self.waiting_for:
            yield waiting_sentence(self, words)
        if action_types := cast("LegalActions[Action]", self.legal_actions()).types():
            yield f"You may {listed((spaced(each.tag) for each in action_types), 'or')}."

    def _parse_exactly(self, text: str) -> Action:
        return parse_by_fields(text, self._validator().action_types)

    def _turns_asked(self) -> int | None:
        """The number of turns that the game's yes-or-no question is about, if it has one."""
        return None

    def _are_answers(self, actions: Iterable[Action]) -> bool:
        """Whether these could be the answers to a question, for which a yes or a no will do."""
        return True

    def _status(self, words: Words) -> Iterable[str]:
        """The sentences that follow the prompt for every reader."""
        return ()

    def _after_reading(self) -> Self:
        """Refuse a view from JSON that no game could have given."""
        seats = range(len(self.hand_sizes))
        named = (*self.active, *self.waiting_for, *([] if self.player is None else [self.player]))
        if not all(seat in seats for seat in named):
            raise RecordError("its seats do not agree")
        if len(self.hand) != (0 if self.player is None else self.hand_sizes[self.player]):
            raise RecordError("its seats do not agree")
        return self

    def _validator(self) -> Validator:
        view = cast("View[Action]", self)
        action_types = members(type_arguments(type(self), View)[0])
        refusal = refuse_seat(self.player, self.active, self.outcome)
        moves = Offers(() if refusal else view.moves())
        return ListedValidator(action_types, self.hand, refusal, moves, view)

    def _repr_html_(self) -> str:
        rows = ""
        for name, value in attrs.asdict(self, recurse=False).items():
            if isinstance(value, Outcome) or not attrs.has(type(value)):
                rows += f'<tr><th>{name}</th><td style="text-align:left">{_html(value)}</td></tr>'
        return f"<table><caption>{type(self).__name__}</caption>{rows}</table>"


AnyView = View[object, int | None, object]


def groups_by_label(view: AnyView, words: Words) -> dict[str, Group]:
    return labelled_groups(view, cast("LegalActions[Action]", view.legal_actions()), words)


def waiting_sentence(view: AnyView, words: Words) -> str:
    return f"Waiting for {listed(map(words.name, view.waiting_for))}."


def _html(value: object) -> str:
    if isinstance(value, tuple) and value and all(isinstance(item, Card) for item in value):
        return hand_svg(value, width=50)
    if isinstance(value, tuple):
        return " ".join(map(_html, value))
    if isinstance(value, Outcome):
        return f"{value.reason}; winners: {_html(value.winners) or 'none'}"
    if isinstance(value, Card):
        return card_svg(value, width=50)
    return "–" if value is None else escape(str(value))


@attrs.frozen(kw_only=True)
class Update(Serializable, Generic[A_co, E_co, V_co]):
    """All that one reader needs to draw the game, from :meth:`Game.update_for`."""

    view: V_co
    events: tuple[E_co, ...]  #: What has happened since the cursor that was given.
    #: What the reader may do. In JSON it is types and small choices, never a list of plays.
    legal: LegalActions[A_co] = attrs.field(eq=False)
    cursor: str  #: Opaque. Send it back as ``since``, and with the next action as ``expect``.
    reset: bool  #: Whether ``events`` is the whole log, so that any kept so far should be dropped.

    tag: ClassVar[str] = "update"

    def _after_reading(self) -> Self:
        # The message has only a summary of the legal actions, but the view can give them all.
        if not isinstance(self.view, View):
            raise RecordError("name its types, as in Update[quash.Action, quash.Event, QuashView]")
        legal = self.view.legal_actions()
        if codec.write(legal) != codec.write(self.legal):
            raise RecordError("its legal actions are not its view's")
        return attrs.evolve(self, legal=legal)
