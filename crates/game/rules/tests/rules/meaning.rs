//! What operators and ideas mean, on boards small enough to check by eye.

use kibitz_board::{Board, Game, Outcome, Player, Position, Size};
use kibitz_rules::language::Term;
use kibitz_rules::{BoardGame, Probe, Query, Stage};

use crate::support::{after, built_in, game, moves, rules};

/// The board that `setting` starts with, with a `*` on each of `cells` as x sees them.
fn shown(setting: &str, cells: &str) -> String {
    let rules = rules(setting);
    let query =
        Query { after: Term::read("pass").unwrap(), values: vec![Term::read(cells).unwrap()] };
    let (mut probe, mut words) = (Probe::new(&rules, &[query], Stage::Start).unwrap(), Vec::new());
    let board = rules.setting.initial.board;
    probe.ask(0, &probe.state(&Position { board, to_move: Player::X }), &[], &mut words);
    let cells = &words[probe.planes() * probe.width()..];
    let mark = |at| match board.size().index(at) {
        index if cells[index / 64] >> (index % 64) & 1 == 1 => '*',
        _ => board.content(at).letter(),
    };
    let marks = Vec::from_iter(board.size().squares().map(mark));
    Vec::from_iter(marks.chunks(board.size().cols().into()).map(String::from_iter)).join("/")
}

#[test]
fn neighbours_follow_the_lattice_and_the_lines() {
    let around = |lattice| shown(&format!("diagram(\".../.x./...\"). {lattice}"), "next_to(yours)");
    assert_eq!(around(""), "***/*x*/***");
    assert_eq!(around("lattice(\"points\")."), ".*./*x*/.*.");
    assert_eq!(around("lattice(\"hexagons\")."), ".**/*x*/**.");
    assert_eq!(around("lattice(\"hexagons leaning left\")."), "**./*x*/.**");
    assert_eq!(around("lattice(\"lines\"). drawn_line(\"a1 c3 c1\")."), "*../.x./..*");
    assert_eq!(shown("diagram(\"x#./.#./...\").", "next_to(yours)"), "x#./*#./...");
    assert_eq!(
        shown("diagram(\"x#./.#./...\"). drawn_line(\"a1 c1\").", "next_to(yours)"),
        "x#*/*#./..."
    );
}

#[test]
fn rows_are_whole_on_a_board_with_holes() {
    let cross = "diagram(\"#.#/.../#.#/#.#\"). notation(\"rows up\").";
    assert_eq!(shown(cross, "far_row"), "#.#/.../#.#/#*#");
    assert_eq!(shown(cross, "home_row | bottom_row"), "#*#/.../#.#/#*#");
    assert_eq!(shown(cross, "top_row | left_column"), "#*#/*../#.#/#.#");
    assert_eq!(shown(cross, "first_rows(2)"), "#*#/***/#.#/#.#");
    assert_eq!(shown(&format!("{cross} x_faces(\"left\")."), "nth_row(1)"), "#.#/..*/#.#/#.#");
}

#[test]
fn paths_stop_where_they_should() {
    let board = "diagram(\"x.o.o.o/......./o......\").";
    assert_eq!(shown(board, "reach(yours, slide(straight))"), "x**.o.o/*....../*......");
    assert_eq!(
        shown(board, "reach(yours, slide_over(occupied, straight))"),
        "x.o**.o/......./o......"
    );
    assert_eq!(shown(board, "reach(yours, step_and_veer(straight))"), "x.o.o.o/..*..../o*.....");
    let jumps = "reach(yours, go(rightward); closure(hop_over(theirs, rightward)))";
    assert_eq!(shown(board, jumps), "x*o*o*o/......./o......");
    assert_eq!(
        shown(board, "reach(yours, power(count(theirs), go(rightward)))"),
        "x.o.*.o/......./o......"
    );
}

#[test]
fn groups_have_liberties_and_territory() {
    let board = "lattice(\"points\"). diagram(\"ox.x./oxxxo/x.o.o\").";
    assert_eq!(shown(board, "surrounded(occupied)"), "*x.x./*xxxo/x.o.o");
    assert_eq!(shown(board, "territory"), "ox*x./oxxxo/x.o.o");
    assert_eq!(
        shown(board, "those(\"it\", occupied, count(liberties(it)) == 1)"),
        "ox.x./oxxxo/*.o.o"
    );
}

#[test]
fn the_longest_capture_is_taken_and_its_pieces_stay_until_the_end() {
    let mut rules = kibitz_games::find("international-draughts").unwrap().rules();
    rules.setting.initial.board = Board::empty(Size::new(6, 6).unwrap());
    let game = BoardGame::new(&rules).unwrap();
    let state = after(&game, &["....../....../...m../....../.m...m/M...M."], Player::X);
    assert_eq!(moves(&game, &state), ["....../....M./....../....../.....m/....M."]);
    // If the first man were lifted at once, the king could turn back and take the other.
    let state = after(&game, &["....../....m./...K../....../.m..../......"], Player::X);
    assert_eq!(
        moves(&game, &state),
        ["....../....m./....../....../....../K.....", ".....K/....../....../....../.m..../......"]
    );
}

#[test]
fn a_fox_may_stop_after_any_jump_and_the_sides_have_their_own_aims() {
    let game = built_in("fox-and-geese");
    let state =
        after(&game, &["##ggg##/##gg.##/......./Fg.g.../......./##...##/##...##"], Player::X);
    let geese = |board: &String| board.matches('g').count();
    let mut left = Vec::from_iter(moves(&game, &state).iter().map(geese));
    left.sort_unstable();
    assert_eq!(left, [5, 6, 7, 7]);
    let won = after(&game, &["##ggg##/##gg.##/......./....F../......./##...##/##...##"], Player::O);
    assert_eq!(game.outcome(&won), Some(Outcome::Win(Player::X)));
    let trapped =
        after(&game, &["##Fgg##/##gg.##/..g.g../......./......./##...##/##...##"], Player::X);
    assert_eq!(game.outcome(&trapped), Some(Outcome::Win(Player::O)));
}

#[test]
fn a_stuck_player_makes_the_first_stand_in_that_can_be_made() {
    let put = |cells| format!("if_stuck(place(any_kind, {cells})).");
    let game = game(&["board(1, 3).".into(), put("yours"), put("centre"), put("corners")].concat());
    assert_eq!(moves(&game, &game.initial()), [".x."]);
}

#[test]
fn a_piece_keeps_its_kind_as_it_moves_or_changes_sides() {
    let game = game(
        "piece_kind(\"a\", \"A\", \"a\"). piece_kind(\"b\", \"B\", \"b\"). neutral_kind(\"c\", \"*\").
         diagram(\"B.ab*\").
         may(move_piece(yours, go(sideways), empty); turn_over(reach(it, ray(rightward)))).",
    );
    assert_eq!(moves(&game, &game.initial()), [".BAB*"]);
}
