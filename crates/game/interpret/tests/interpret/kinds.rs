//! Other people's GDL with several kinds of piece, against the same games in kibitz's own language.

use kibitz_board::{Game, Outcome, Player};
use kibitz_interpret::Language::Gdl;
use kibitz_interpret::Loaded;
use kibitz_languages::gdl;
use kibitz_rules::{BoardGame, Rules};

use crate::assert_alike;

const CROWNING: &str = include_str!("descriptions/crowning.kif");

fn assert_means(description: &str, rules: &str) {
    let (loaded, rules) = (Gdl.load(description).unwrap(), Rules::read(rules, None).unwrap());
    assert_eq!((&loaded.game.setting().kinds, loaded.warnings), (&rules.setting.kinds, Vec::new()));
    assert_alike(&BoardGame::new(&rules).unwrap(), &loaded.game, 60, description);
}

#[test]
fn kinds_are_paired_by_their_names_and_cells_with_no_fact_are_holes() {
    assert_means(
        CROWNING,
        r##"piece_kind("k", "K", "k"). piece_kind("p", "P", "p").
        diagram("P#P#P/#.#.#/.#.#./#.#.#/p#p#p").
        may(move_piece(yours, go(diagonally_forward), empty) | pick(yours); jump_capture(diagonally_forward)).
        may(pick(your("k")); (go_on(go(diagonally), empty) | jump_capture(diagonally))).
        promote(yours, rows(1, 1) | rows(5, 5), become("k")).
        lose(stuck)."##,
    );
}

#[test]
fn what_both_roles_put_down_is_neutral_and_a_wall_is_a_hole() {
    assert_means(
        include_str!("descriptions/archers.kif"),
        r##"piece_kind("piece", "x", "o"). neutral_kind("arrow", "*").
        diagram("x.../.#../...o").
        may(move_piece(yours, go(straight), empty); place_for(neither, "arrow", empty & reach(it, go(straight)))).
        lose(stuck)."##,
    );
}

#[test]
fn a_piece_that_never_moves_has_the_owner_that_its_fact_names() {
    assert_means(
        include_str!("descriptions/flags.kif"),
        r#"piece_kind("flag", "F", "f"). piece_kind("soldier", "S", "s").
        diagram(".F./S.S/.../s.s/.f.").
        may(move_piece(your("soldier"), go(forward), empty)).
        may(move_piece(your("soldier"), go(any_way), theirs)).
        lose(none(your("flag")))."#,
    );
}

#[test]
fn a_kind_that_random_play_does_not_show_is_found_in_the_sentences() {
    let rare = "(<= (next (cell 3 3 ?queen)) (true (cell 9 9 ?king)) (raised ?king ?queen)) (raised wk wq) (raised bk bq)";
    let loaded = Gdl
        .load(&format!(
            "{CROWNING} {rare} (<= (init (cell 9 9 ?king)) never (raised ?king ?queen))"
        ))
        .unwrap();
    let letters = Player::BOTH.map(|side| loaded.game.setting().legend().letters(Some(side)));
    assert_eq!(letters, ["KPQ", "kpq"]);
}

#[test]
fn a_printed_game_with_kinds_still_plays_once_it_is_edited() {
    let text = r##"piece_kind("fox", "F", ""). piece_kind("goose", "", "g"). piece_kind("hen", "", "h").
        diagram("#F.#/..../.g../h.gh").
        may(move_piece(yours, go(straight), empty)). may(pick(your("fox")); jump_capture(any_way)).
        lose(stuck). win(you_are(x) & none(their("hen")))."##;
    let rules = Rules::read(text, None).unwrap();
    let loaded = Gdl.load(&(gdl::print(&rules).unwrap() + "(edited 1)")).unwrap();
    assert!(loaded.rules.is_none());
    assert_alike(&BoardGame::new(&rules).unwrap(), &loaded.game, 30, text);
}

#[test]
fn a_step_counter_that_ends_the_game_is_followed_from_the_start() {
    let counter = "(init (step 1)) (<= (next (step ?b)) (true (step ?a)) (plus ?a ?b)) (<= terminal (true (step 5)))";
    let Loaded { game, warnings, .. } = Gdl.load(&format!("{CROWNING} {counter}")).unwrap();
    assert!(
        warnings.len() == 1
            && warnings[0].starts_with("`step` is not on the board, so kibitz follows")
    );
    // The second game parts from the first, and neither may leave its count to the other.
    for choice in [0, 1] {
        let mut state = game.initial();
        for _ in 0..4 {
            assert_eq!(game.outcome(&state), None);
            state = game.play(&state, &game.moves(&state)[choice]);
        }
        assert_eq!(game.outcome(&state), Some(Outcome::Win(Player::O)));
        assert_eq!(game.outcome(&game.state(state.position())), None);
    }
}
