import pytest

from quickquash import ComboRules, Pattern, explain


@pytest.mark.parametrize(
    ("cards", "sentence"),
    [
        ("7h 7d", "7d 7h is a pair."),
        ("7h 7d 9c Ks", "7d 7h 9c Ks is two pair, with Ks as a nine."),
        ("Jk Jk", "Two jokers is a pair, with a joker as any card and a joker as any card."),
        ("4d 5c 2s 7h 8d", "4d 5c 2s 7h 8d is a run from four to eight, with 2s as a six."),
        (
            "5d 6c 7s 8h Jk",
            "5d 6c 7s 8h and a joker is a run from five to nine, with a joker as a nine.",
        ),
        (
            "Jd Qc Kh As Jk",
            "Jd Qc Kh As and a joker is a run from ten to ace, with a joker as a ten.",
        ),
        ("3h 5h 7h 9h Ks", "3h 5h 7h 9h Ks is a flush in hearts, with Ks as a heart."),
        ("", "No cards were given, so there is no combo."),
    ],
)
def test_a_combo_is_named_with_what_its_wilds_stand_for(cards, sentence):
    assert explain(cards) == sentence


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("Ks", "a lone wild is played as a steal"),
        ("7h", "it is 1 card short of a pair (add a seven)"),
        ("4d 5c 7h 8d", "it is 1 card short of a run (add a six)"),
        ("3h 5h 9h Qh", "it is 1 card short of a flush (add a heart)"),
        ("3h 4d 5c 6s 7h Qd", "without Qd it would be a run"),
        ("3h 5h 9h Qh 7c", "with a heart in place of 7c it would be a flush"),
        (
            "7h 7d 9c",
            "it is 1 card short of two pair (add a nine); without 9c it would be a pair",
        ),
        (
            "7h 7d 7c 8s 8d 8h",
            "its groups are 3+3 where a house needs 4+3, so it is 1 card short of a fuller house "
            "(add an eight); without 7h it would be a full house",
        ),
    ],
)
def test_a_miss_is_given_its_nearest_combo(cards, reason):
    assert explain(cards) == f"{cards} is not a combo: {reason}."


def test_only_the_kinds_in_force_are_suggested():
    tractor = Pattern("tractor", (2, 2, 2), consecutive=True)
    rules = ComboRules(kinds=(), patterns=[tractor])
    assert explain("7h 7d 8h 8d 9c", rules).endswith("1 card short of a tractor (add a nine).")
    assert explain("7h 7d 8h 8d 9c Jk", rules).endswith("is a tractor, with a joker as a nine.")
    assert "it holds none" in explain("3h 7d Qc", rules)
