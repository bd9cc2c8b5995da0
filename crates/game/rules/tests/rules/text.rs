//! Rules files.

use kibitz_board::Game;
use kibitz_rules::language::Term;
use kibitz_rules::{BoardGame, Rules, shadowed_rules};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::rules;

fn faults(text: &str) -> Vec<String> {
    Rules::read(text, None).unwrap_err().iter().map(ToString::to_string).collect()
}

#[test]
fn every_built_in_game_is_read_back_as_it_is_printed() {
    for game in kibitz_games::ALL {
        assert_eq!(rules(&game.rules().to_string()), game.rules(), "{}", game.name);
    }
}

#[test]
fn any_kind_of_line_end_ends_a_comment_and_a_row() {
    let game = kibitz_games::find("fox-and-geese").unwrap();
    for end in ["\r\n", "\r"] {
        assert_eq!(rules(&game.text.replace('\n', end)), game.rules());
    }
}

#[test]
fn a_file_with_no_statement_is_no_game() {
    let fault = kibitz_games::load("mine.rules".as_ref(), "# To do.\n").err().unwrap();
    assert_eq!(format!("{fault:#}"), "mine.rules: the file states no rules");
}

#[test]
fn signs_bind_as_the_manual_says() {
    let same = |a, b| assert_eq!(Term::read(a).unwrap(), Term::read(b).unwrap());
    same("!empty & yours | theirs", "((!empty) & yours) | theirs");
    same("pass | pass; clear(it) | pass", "(pass | (pass; clear(it))) | pass");
    same("1 - 2 - 3 * -4 <= 5 & yes", "(5 >= ((1 - 2) - (3 * -4))) & yes");
    let bracketed = "count(!(empty | yours) & theirs) - (2 - 1)";
    assert_eq!(Term::read(bracketed).unwrap().to_string(), bracketed);
}

#[test]
fn every_fault_is_told_with_its_line() {
    let text = "may(place(any_kind, emtpy)).\n\nwin(yours).\nmay(pass; empty).\nlose(line(yours, 3)).\nwin(yes)";
    assert_eq!(
        faults(text),
        [
            "line 1: emtpy is not defined; the nearest name is empty",
            "line 3: argument 1 of win must be of the type fact, and is of the type cells",
            "line 4: \";\" does not go with move and cells",
            "line 5: line takes (cells, number, ways), and has 2 arguments here",
            "line 6: expected \".\", and found the end of the file",
        ]
    );
}

#[test]
fn rules_must_fit_their_setting() {
    let cases = [
        ("may(place(\"pawn\", empty)).", "no piece is called pawn: the game has piece"),
        ("win(some(squares(\"d1\"))).", "the board has no cell called d1"),
        ("may(move_piece(yours, go(onward), empty)).", "no direction has been chosen to go on in"),
        ("forbid(can_move).", "only an ending can ask whether a player has a turn"),
        ("board(21, 3).", "the board is 21×3: it must be from 1×1 to 20×20"),
        ("board(2, 2). diagram(\"x..\").", "this board is 1×3, and another sentence says 2×2"),
        ("starts(x). starts(o).", "line 1 has already given who moves first"),
        ("piece_kind(\"a\", \"A\", \"A\").", "'A' stands for two pieces"),
        ("each_sets_up(any_kind, centre).", "two pieces start on b2"),
        ("set_up(x, any_kind, empty).", "these cells must not depend on the pieces"),
        (
            "may(move_piece(yours, go(leap(count(yours), 0)), empty)).",
            "count(pieces(you)) must be a number that play cannot change",
        ),
    ];
    for (text, cause) in cases {
        assert_eq!(faults(text), [format!("line 1: {cause}")]);
    }
}

#[test]
fn a_files_own_idea_hides_the_librarys_but_a_name_has_one_meaning() {
    let own = rules("cells middle_row = top_row. may(place(any_kind, middle_row | centre)).");
    assert_eq!(rules(&own.to_string()), own);
    let game = BoardGame::new(&own).unwrap();
    assert_eq!(game.moves(&game.initial()).len(), 4);
    assert_eq!(faults("cells a = empty.\ncells a = yours."), ["line 2: a is defined twice"]);
    let late = "win(some(centre)).\ncells centre = corners.";
    assert_eq!(faults(late), ["line 2: centre has already been used with another meaning"]);
}

#[test]
fn an_ending_that_another_always_comes_before_is_found() {
    let shadowed = |endings| {
        shadowed_rules(&rules(&format!("board(5, 5). may(place(any_kind, empty)). {endings}")))
    };
    assert_eq!(shadowed("lose(line(yours, 3, any_way)). win(line(yours, 4, any_way))."), [2]);
    assert_eq!(shadowed("win(line(yours, 4, any_way)). lose(line(yours, 3, any_way))."), [0; 0]);
    assert_eq!(shadowed("lose(at_most(count(yours), 3)). draw(at_most(count(yours), 2))."), [2]);
    assert_eq!(shadowed("lose(stuck). win(stuck & has_more_pieces)."), [2]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(0), cases: 1500, ..Config::default() })]

    /// A word of a built-in game is put in the place of another, so that many of the texts are rules.
    #[test]
    fn no_text_panics(game in 0..kibitz_games::ALL.len(), changes in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 1..4)) {
        let text = kibitz_games::ALL[game].rules().to_string();
        let mut words = Vec::from_iter(text.split_inclusive(['(', ')', ',', ' ', '"', '.']));
        for [from, to] in changes {
            let (from, to) = (from.index(words.len()), to.index(words.len()));
            words[to] = words[from];
        }
        if let Ok(read) = Rules::read(&words.concat(), None) {
            prop_assert_eq!(Rules::read(&read.to_string(), None), Ok(read.clone()));
            if let Ok(game) = BoardGame::new(&read) {
                let start = game.initial();
                let is_over = game.outcome(&start).is_some();
                prop_assert!(is_over || !game.moves(&start).is_empty());
            }
        }
    }
}
