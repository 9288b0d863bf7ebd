"""The words that players use, by meaning. A sentence with any other word is refused.

Words are in lower case and have no apostrophes. A phrase has underscores for its spaces, and the
longest phrase wins, so "no_problem" is a yes although "no" is a no.
"""

# A meaning in lower case is a word of an action's tag, or a kind of combo.
_TABLE = {
    "draw": "draw take get grab pick pick_up pickup pull hit hit_me deal_me gimme give_me fish "
    "deck take_a_card take_card another_card new_card one_more card_please need_a_card "
    "take_from_the_deck top_card",
    "take": "take get grab pick pick_up pickup draw top_card",
    "play": "play put put_down lay lay_down place drop throw throw_down use dump shed meld discard "
    "get_rid_of slap_down",
    "lay": "lay play put put_down lay_down place drop throw throw_down use choose pick select "
    "go_with going_with lead",
    "steal": "steal rob nick swipe snatch pinch mug thieve yoink",
    "keep": "keep take hold hold_on_to hold_onto hang_on_to want mine accept add retain save "
    "into_my_hand",
    "discard": "discard throw throw_away throw_out toss chuck bin dump ditch drop trash junk scrap "
    "get_rid_of burn reject shed lose dispose_of dont_need",
    "end": "end done finish finished pass next stop_here over thats_all thats_it thats_me your_go "
    "your_move over_to_you go_ahead youre_up endturn nothing_else all_set skip your_turn "
    "nothing_to_play no_play im_good through you_go no_more thats_my_turn thatll_do",
    "block": "block stop deny prevent defend counter refuse cancel",
    "allow": "allow let permit accept go_ahead let_it_go let_them_have_it no_block",
    "pass": "pass give hand send hand_over",
    "YES": "yes y ya ye yea yeah yeh yah yep yup aye affirmative you_bet why_not no_problem "
    "no_prob no_sweat no_doubt no_worries without_a_doubt dont_doubt uh_huh count_me_in im_in true "
    "bring_it_on 👍 ✅ ✔ correct right_on yessir si oui mhm naturally watch_me you_know_it "
    "damn_right thats_right",
    "NO": "no n nope nah naw nay negative yeah_no yeah_nah nuh_uh count_me_out false 👎 ❌",
    # These affirm unless a negation comes with them: "of course", but "of course not".
    "CAN": "can will ill shall able go_out going_out get_out do_it make_it think_so believe_so "
    "reckon_so guess_so for_it sure for_sure definitely absolutely certainly totally of_course "
    "indeed obviously easy easily confident i_am i_do got_this piece_of_cake lets_go manage "
    "possible doable positive certain declare declaring should_be_able call_it get_rid_of_them "
    "give_it_a_go go_for_it",
    # These affirm only with a number: "in two".
    "TIMED": "in within need it_will_take itll_take it_will_take_me itll_take_me",
    "NOT": "not never cant cannot wont dont couldnt aint unable more_than doesnt isnt",
    # These deny whatever follows: "no way I can go out".
    "DENY": "no_way no_chance not_a_chance fat_chance no_can_do no_hope no_shot doubt doubtful "
    "wish if_only impossible unlikely not_close not_even_close not_likely forget_it dream_on "
    "zero_chance decline hopeless wish_i_could if_only_i_could",
    # With any of these, a sentence is never a move.
    "DOUBT": "maybe perhaps probably possibly might unsure not_sure not_so_sure not_really_sure "
    "not_too_sure not_certain not_yet dunno idk dont_know no_idea no_clue wait hold_on hang_on hmm "
    "um er let_me_think let_me_see thinking not_say cant_say wont_say im_out or if kidding joking "
    "joke sec second moment minute later depends unless actually_no undo could",
    # After these, "9s" may be the nines and not the nine of spades.
    "OWN": "my both all those these",
    "FILLER": "i im id ive me a an the this that it its please pls plz thanks thank_you thx ok "
    "okay alright fine well so oh ah hell heck just then and plus with using for of to at on from "
    "off up down out away is be do go have got think guess reckon believe like would want_to wanna "
    "going_to lets let_me say answer card cards turn turns go_for round rounds move moves today "
    "hand pile face_down stolen sadly unfortunately sorry afraid really very too again but or_less "
    "or_fewer them him her his their baby man mate nothing instead sir maam even happen happening "
    "gotta quite actually honestly pretty oops lol haha dude guys folks everyone gladly ive_got "
    "theres there were we bet us one_of some combo set ill_say i_will_say most alas such luck "
    "chance hope w top at_least feel feeling about more damn player dealer gonna_say "
    "sad_to_say by gonna going finish win empty this_time that_fast go_with",
    # These mean nothing in a move, but "not now" is no answer to a question.
    "MOVE_FILLER": "here now time my_turn its_my_turn",
    "pair": "pair double couple",
    "triple": "triple trips trip triplet three_of_a_kind 3_of_a_kind",
    "quadruple": "quadruple quad quads four_of_a_kind 4_of_a_kind",
    "two_pair": "two_pair two_pairs 2_pair 2_pairs both_pairs",
    "many_pair": "many_pair pairs three_pair three_pairs 3_pairs four_pairs five_pairs six_pairs",
    "full_house": "full_house boat",
    "fuller_house": "fuller_house",
    "flush": "flush",
    "run": "run straight sequence",
}

#: Each word or phrase, with all that it can mean.
MEANINGS: dict[str, set[str]] = {}
for meaning, words in _TABLE.items():
    for word in words.split():
        MEANINGS.setdefault(word.replace("_", " "), set()).add(meaning)

#: What a verb can also mean if cards or a player come with it, as in "play Ks" for a steal.
WITH_CARDS = {"play": {"steal", "discard"}, "use": {"steal", "block"}}
WITH_PLAYER = {verb: {"steal"} for verb in ("take", "take a card", "take card", "grab", "get")}
#: What "don't" turns a verb into.
OPPOSITES = {"keep": "discard", "discard": "keep", "block": "allow", "allow": "block"}
QUESTION = (
    r"\?|^(?:is it|what|whats|how|who|whose|which|when|why(?! not))\b"
    r"|^(?:can|could|should|shall|may|must|will|would|do|did|am|is|are) (?:i|you|we)\b"
)
