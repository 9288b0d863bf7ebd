"""A complete game of blackjack against the dealer, with nothing but a Deck."""

from quickquash import Card, Deck, Rank, format_cards


def total(hand: list[Card]) -> int:
    """An ace counts 11 if that does not take the hand over 21."""
    points = sum(min(card.rank or 0, 10) for card in hand)
    has_ace = any(card.rank is Rank.ACE for card in hand)
    return points + 10 if has_ace and points <= 11 else points


def wants_a_card(hand: list[Card]) -> bool:
    answer = input(f"You hold {format_cards(hand)} ({total(hand)}). Another card? (y/n) ")
    return answer.strip().lower() in ("y", "yes")


def play(deck: Deck) -> str:
    you, dealer = map(list, deck.deal(players=2, each=2))
    print(f"The dealer shows {dealer[0]}.")
    while total(you) < 21 and wants_a_card(you):
        you.append(deck.draw())
    while total(you) <= 21 and total(dealer) < 17:
        dealer.append(deck.draw())
    print(f"You: {format_cards(you)} ({total(you)}).")
    print(f"The dealer: {format_cards(dealer)} ({total(dealer)}).")
    if total(you) > 21 or total(you) < total(dealer) <= 21:
        return "You lose."
    return "It is a tie." if total(you) == total(dealer) else "You win."


if __name__ == "__main__":
    print(play(Deck()))
