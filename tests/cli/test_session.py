"""Playing in a terminal: what is taught, and that nothing is lost."""

import os
import re
import shlex
import signal
import subprocess
import sys

import attrs
import pytest

from quickquash import Card, QuashGame, QuickyGame, QuickyRules, Rank, View, describe, load, quicky
from quickquash.cli.display import table_lines
from quickquash.house_rules import PassLeft
from tests.support.tables import do, quicky_table

COMMAND = [sys.executable, "-m", "quickquash"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, /dev/full and a shell")


@pytest.fixture
def resume(run, tmp_path):
    """Play on from a position, and return the output and the actions that were added."""

    def resume(game, *answers):
        (tmp_path / "a.json").write_text(game.to_json())
        printed = run("play", "--resume", "a.json", answers=answers)[1]
        history = load((tmp_path / "a.json").read_text()).history[len(game.history) :]
        return printed, [str(action) for seat, action in history if seat == 0]

    return resume


def test_the_discards_are_shown_and_a_spent_turn_ends_by_itself(resume):
    printed, actions = resume(quicky_table("9c Qh", "4c 7d", discard_pile="Td 5h"), "draw")
    assert "Discards, latest first: 10♦ 5♥" in printed
    assert actions == ["draw", "end turn"]


@pytest.mark.parametrize(
    ("cards", "typed", "taken"),
    [
        ("Ks 2c 9c", "steal K", ["steal Ks from 1"]),
        ("Ks 2c 9c", "Steal with a two from bot 1", ["steal 2c from 1"]),
        ("Ks 8c 9c", "steal", ["steal Ks from 1"]),
        ("Ks Kh 9c", "steal K", []),
        ("Ks 2c 9c", "steal Q", []),
    ],
)
def test_a_rank_will_do_for_a_steal_if_it_is_unambiguous(resume, cards, typed, taken):
    printed, actions = resume(quicky_table(cards, "4c 7d"), typed)
    assert actions == taken
    assert ("is unclear" in printed) == (not taken)


def test_a_hint_names_only_what_may_be_done(resume):
    game = quicky_table("9c 9d Qh Qd 3c", "4c 7d")
    assert "you could play pair" in resume(game, "hint")[0]
    do(game, "9c 9d")
    assert "could play" not in resume(game, "hint")[0]
    assert "could play" not in resume(QuickyGame.from_hands(["9c 9d 3c", "4c"]), "hint")[0]


@pytest.mark.parametrize(("answer", "taken"), [("no", []), ("yes", ["play 9c 9d"])])
def test_a_losing_move_is_asked_about(resume, answer, taken):
    printed, actions = resume(quicky_table("9c 9d", "4c"), "9c 9d", answer)
    assert ("going out this early loses" in printed, actions) == (True, taken)


@pytest.mark.parametrize(("answer", "drew"), [("yes", True), ("no", False)])
def test_a_near_miss_is_offered_for_confirmation(resume, answer, drew):
    out, actions = resume(quicky_table("9s 4h", "3c 5d", draw_pile="7s 8s 6d"), "darw", answer)
    assert "Did you mean 'draw'? (yes or no)" in out
    assert ("draw" in actions) == drew


def test_the_likeliest_of_several_moves_is_offered(resume):
    game = quicky_table("8s 8h 8d Kc 4h", "3c 5d", draw_pile="7s 9s 6d")
    printed, actions = resume(game, "dumping my eights", "no", "dumping my eights", "yes")
    assert "Did you mean 'play 8♦ 8♥ 8♠'? (yes or no)" in printed
    assert "You could type" in printed
    assert actions[-1] == "play 8d 8h 8s"


@pytest.mark.parametrize(
    "answers",
    [["forfeit - what does that do?"], ["forfeit", "no"], ["quit it"], ["save me from this hand"]],
)
def test_a_commands_word_in_other_text_does_nothing_and_a_forfeit_is_confirmed(
    run, tmp_path, answers
):
    printed = run("play", "quash", answers=answers)[1]
    assert ("gave up" in printed, "Leave anyway" in printed) == (False, False)
    assert (printed.endswith("You left without saving.\n"), list(tmp_path.iterdir())) == (True, [])


def test_quit_asks_before_it_drops_an_unsaved_game(run):
    printed = run("play", "quash", answers=["quit", "no", "help", "quit", "yes", "forfeit"])[1]
    assert (printed.count("not saved"), "The first player" in printed) == (2, True)
    assert "gave up" not in printed


def test_replay_can_show_every_hand(run, tmp_path):
    game = quicky_table("9c", "4c")
    do(game, "draw")
    (tmp_path / "a.json").write_text(game.to_json())
    assert "Seat 0: 3♠ 9♣ | Seat 1: 4♣" in run("replay", "a.json", "--hands")[1]
    assert "4♣" not in run("replay", "a.json")[1]


@on_posix
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "SIGKILL", "closed pipe"])
def test_a_game_survives_the_death_of_its_process(tmp_path, ending):
    command = [*COMMAND, "play", "quicky", "--seed", "1", "--save", "a.json"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, bufsize=0, **pipes) as process:
        process.stdin.write(b"no\n")
        next(line for line in process.stdout if b"You may" in line)
        if ending == "closed pipe":
            process.stdout.close()
            process.stdin.write(b"help\n")
            assert (process.wait(), process.stderr.read()) == (141, b"")
        else:
            process.send_signal(getattr(signal, ending))
    assert load((tmp_path / "a.json").read_text()).history[0] == (0, quicky.Declare(False))
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]


@on_posix
def test_a_save_keeps_its_mode_and_replaces_only_a_writable_regular_file(run, resume, tmp_path):
    save = tmp_path / "a.json"
    save.touch()
    save.chmod(0o640)
    (tmp_path / ".a.json.draft").write_text("left by a crash")
    resume(quicky_table("9c", "4c"), "draw")
    assert (save.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (0o640, [save])
    save.chmod(0o440)
    os.mkfifo(tmp_path / "pipe")
    printed = run("play", "quash", answers=["save a.json", "yes", "save pipe", "yes", "save a\0b"])[
        1
    ]
    assert [cause for cause in ("read-only", "not a regular", "null") if cause not in printed] == []
    assert isinstance(load(save.read_text()), QuickyGame)


@on_posix
@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("check 7h 7d >&-", 2),
        ("check 7h 7d >/dev/full", 2),
        ("check 7x 2>&-", 2),
        ("check 7h 7d <&-", 0),
        ("rules quash >/dev/full", 2),
        ("play quash <&- >/dev/null", 0),
        ("play quash </dev/null >/dev/full", 2),
    ],
)
def test_a_closed_or_full_stream_gives_no_traceback(arguments, status):
    ended = subprocess.run(["sh", "-c", f'"$@" {arguments}', "sh", *COMMAND], capture_output=True)
    assert (ended.returncode, b"Traceback" in ended.stderr) == (status, False)


def test_the_hint_at_the_declaration_gives_the_odds(resume):
    game = QuickyGame.from_hands(["Ac Ad 7s Tc Jh Qd Ks", "3c 4d"])
    printed, actions = resume(game, "hint", "ok", "yes please")
    assert "68.1% (32/47). An opponent's steal can spoil that." in printed
    assert actions == ["declare yes"]


@pytest.mark.parametrize("last_answers", [["quit"], ["draw", "save mine.json", "quit"]])
def test_moves_made_in_another_terminal_are_never_overwritten(run, tmp_path, last_answers):
    game, path = quicky_table("9c 9h Qh", "4c 7d"), tmp_path / "a.json"
    path.write_text(game.to_json())
    do(game, "draw; end")

    def play_elsewhere(_):
        path.write_text(game.to_json())
        return ""

    printed = run("play", "--resume", "a.json", answers=[play_elsewhere, *last_answers])[1]
    assert path.read_text() == game.to_json()
    if "draw" in last_answers:
        assert "another program has changed it" in printed
        assert len(load((tmp_path / "mine.json").read_text()).history) == 3


@on_posix
@pytest.mark.parametrize("name", ["my game.json", "é" * 124, "-x", "it's"])
def test_the_printed_command_opens_the_save_whatever_its_name(run, name):
    printed = run("play", "quicky", f"--save={name}", answers=["no", "quit"])[1]
    command = shlex.split(printed.rpartition("Open it with: quickquash ")[2])
    assert run(*command, answers=["quit"])[0] == 0


def test_a_game_of_quash_for_two_mentions_the_quick_game(run):
    tip = "--set loser_keeps_own_card=no"
    assert tip in run("play", "quash")[1]
    assert tip not in run("play", "quash", *tip.split())[1] + run("play", "quash", "--players=3")[1]


def test_the_hint_allows_for_a_card_that_was_passed(resume):
    rules = QuickyRules(declared_turns=1, house_rules=[PassLeft()])
    game = QuickyGame.from_hands(["Ks", "9c"], rules=rules)
    do(game, "pass Ks; pass 9c")
    assert "(7/26)" in resume(game, "hint")[0]


def test_one_screen_writes_cards_in_one_way(resume):
    game = quicky_table("Ks Kh 9c 9d 2s", "4c 7d", discard_pile="Td")
    printed, _ = resume(game, "help", "hint", "steal K", "play 9c 2s 4d", "9c 9d 2s Ks Kh", "no")
    assert "K♠" in printed
    assert re.findall(r"\b[2-9TJQK][cdhs]\b", printed) == []


def test_hand_shows_the_table_again(resume):
    assert resume(quicky_table("9c Qh", "4c"), "hand")[0].count("Your hand: 9♣ Q♥") == 2


def test_a_hint_does_not_waste_a_wild(resume):
    assert "could play" not in resume(quicky_table("3c 9d Qh Ks", "4c"), "hint")[0]
    assert "could play run" in resume(quicky_table("3c 4d 5h 7c Ks Qd", "4c"), "hint")[0]


def test_the_fields_of_a_users_view_are_put_in_words():
    @attrs.frozen(kw_only=True)
    class Shown(View):
        rank: Rank = Rank.ACE
        row: tuple = (Card("9c"), None)
        has_knocked: bool = False

    common = {name: getattr(QuickyGame().view(0), name) for name in attrs.fields_dict(View)}
    lines = list(table_lines(Shown(**common), ["You", "Bo"]))
    assert lines[1:4] == ["Rank: ace", "Row: 9c, ?", "Has knocked: no"]


def resume_quash(run, tmp_path, answers):
    (tmp_path / "q.json").write_text(QuashGame.from_decks(["Qc Qd 4c 5d 6s 7h", "As 2d"]).to_json())
    printed = run("play", "--resume", "q.json", answers=answers)[1]
    own = [
        str(action) for seat, action in load((tmp_path / "q.json").read_text()).history if not seat
    ]
    return printed, own


@pytest.mark.parametrize(
    ("answer", "moves"), [("Qd", ["lay Qd"]), ("Yeah!", ["lay Qc"]), ("no", []), ("", [])]
)
def test_text_that_is_no_answer_to_a_question_is_the_next_command(run, tmp_path, answer, moves):
    printed, own = resume_quash(run, tmp_path, ["lay a queen", answer, "quit"])
    assert ("Did you mean 'lay Q♣'?" in printed, own) == (True, moves)


def test_a_save_that_is_typed_in_place_of_an_answer_is_made(run, tmp_path):
    resume_quash(run, tmp_path, ["lay a queen", "save r.json", "quit"])
    assert (tmp_path / "r.json").exists()


def test_the_cards_that_may_be_discarded_are_shown(run, tmp_path):
    assert "face down or discard 4♣ 5♦ 6♠ 7♥." in resume_quash(run, tmp_path, ["quit"])[0]
    view = QuashGame.from_decks(["3c 4c 5d 6s 7h", "As"]).view(0)
    assert "or discard (such as 3c 4c 5d 6s)." in describe(view)
