//! The leaflets of the built-in games.

use std::fs;

use kibitz_languages::english;
use kibitz_rules::Rules;
use kibitz_rules::language::Term;

use super::support::{path, play_differs, read, rules};

fn game(name: &str) -> Rules {
    rules(
        &fs::read_to_string(path("../../../config/games").join(name).with_extension("rules"))
            .unwrap(),
    )
}

#[test]
fn every_built_in_game_is_read_back_and_needs_no_brackets() {
    let files =
        fs::read_dir(path("../../../config/games")).unwrap().map(|file| file.unwrap().path());
    let files =
        Vec::from_iter(files.filter(|file| file.extension().is_some_and(|own| own == "rules")));
    assert!(files.len() >= 27);
    for file in files {
        let rules = rules(&fs::read_to_string(file).unwrap());
        let text = english::print(&rules).unwrap();
        assert!(!text.contains('(') && !text.contains("rule language"), "{text}");
        let again = read(&text);
        assert_eq!(again.setting, rules.setting, "{text}");
        assert_eq!(english::print(&again).unwrap(), text);
        assert_eq!(play_differs(&again, &rules, 2), None, "{text}");
    }
}

#[test]
fn chess_and_checkers_fit_on_a_leaflet() {
    let words = |name| english::print(&game(name)).unwrap().split_whitespace().count();
    assert!(words("chess") < 600, "{}", words("chess"));
    assert!(words("checkers") < 200, "{}", words("checkers"));
}

#[test]
fn the_docs_show_what_is_printed() {
    let docs = fs::read_to_string(path("../../../docs/english.md")).unwrap();
    for name in ["tictactoe", "checkers"] {
        assert!(docs.contains(&english::print(&game(name)).unwrap()), "{name}");
    }
}

#[test]
fn one_rule_has_a_sentence_and_any_other_term_a_phrase() {
    let setting = game("chess").setting;
    let said = |term| english::sentence(&Term::read(term).unwrap(), &setting).unwrap();
    assert_eq!(said("lose(none(your(\"queen\")))"), "You lose if you have no queens on the board.");
    assert_eq!(said("diagonally_forward | sideways"), "diagonally forward or sideways");
}

#[test]
fn odd_names_and_letters_come_back() {
    let texts = [
        r##"piece_kind("row", "!", "?"). piece_kind("a \"big\" one. # Or’ two", "1", ""). neutral_kind("piece", "x").
            sides("the", "the"). diagram("!?1/x#."). hand(o, "row", 2). starts(o). x_faces("left").
            may(choose("my. mark", of_kind("piece")); put(you, "row", marked("my. mark")))."##,
        r#"neutral_kind("stone", "*"). side_name(o, "Black"). board(1, 1). may(place_for(neither, any_kind, empty))."#,
        r#"piece_kind("black", "o", "x"). lattice("hexagons leaning left"). diagram("x.#/..o"). drawn_line("a1 c2")."#,
        r#"piece_kind("A", "A", "a"). piece_kind("sheep", "S", "s"). diagram("A/./s"). lattice("lines"). drawn_line("a1 a3").
            notation("numbered"). may(move_piece(your("A"), go(any_way), empty)). win(some(their("sheep") & squares("1")))."#,
        r#"diagram("ooo/.../xxx"). may(move_piece(yours, go(any_way), empty)). draw(board_full). win(stuck)."#,
    ];
    for text in texts {
        let rules = rules(text);
        let printed = english::print(&rules).unwrap();
        let again = read(&printed);
        assert_eq!(again.setting, rules.setting, "{printed}");
        assert_eq!(play_differs(&again, &rules, 5), None, "{printed}");
    }
}

#[test]
fn a_rule_too_long_for_a_sentence_is_quoted() {
    let long = ["count(yours) == 1 & some(next_to(theirs) & corners)"; 2].join(" | ");
    let facts = (0..60).map(|number| format!("({long}) & turns == {number}"));
    let rules =
        rules(&format!("may(place(any_kind, empty)). win({}).", Vec::from_iter(facts).join(" | ")));
    let printed = english::print(&rules).unwrap();
    assert!(printed.contains("In the rule language"));
    assert_eq!(play_differs(&read(&printed), &rules, 10), None);
}
