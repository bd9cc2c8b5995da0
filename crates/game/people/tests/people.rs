//! People's moves and slips, as boards.

use kibitz_board::{Board, Outcome, Player, Position};
use kibitz_dice::Seed;
use kibitz_people::{Look, Ruling, Steadiness, Turns, judge};
use kibitz_play::random_game;
use kibitz_rules::BoardGame;

fn game(name: &str) -> BoardGame {
    BoardGame::new(&kibitz_games::find(name).unwrap().rules()).unwrap()
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn split(boards: &[&str]) -> Vec<String> {
    let mut turns = Turns::new(board(boards[0]));
    boards.iter().for_each(|text| turns.see(board(text)).unwrap());
    turns.record(None).unwrap().boards.iter().map(Board::to_string).collect()
}

#[test]
fn each_slip_gets_a_plain_request() {
    let not_legal = |words| format!("That is not a legal move. Please {words}.");
    for (name, before, seen, words) in [
        (
            "tictactoe",
            "x../.o./...",
            "xx./.o./..x",
            "That is 2 moves: b1 and c3. Take back all but one.".into(),
        ),
        ("tictactoe", "x../.o./...", ".x./.o./...", not_legal("move the x from b1 to a1")),
        ("tictactoe", "x../.o./...", "x../..o/...", not_legal("move the o from c2 to b2")),
        ("tictactoe", "x../.o./...", "x../.../...", not_legal("put an o on b2")),
        ("tictactoe", "x../.o./...", "x.o/.o./...", not_legal("take the o off c1")),
        ("tictactoe", "x../.o./...", "xx./.../...", "Please put an o on b2.".into()),
        (
            "tictactoe",
            "x../.o./...",
            "x../.x./...",
            not_legal("take the x off b2 and put an o on b2"),
        ),
        ("hexapawn", "xxx/.../ooo", ".xx/.x./ooo", not_legal("move the x from b2 to a1")),
        ("hexapawn", ".xx/xo./o.o", ".xx/x../o.o", "Finish your move, or put an o on b2.".into()),
    ] {
        let game = game(name);
        let state = game.state(Position { board: board(before), to_move: Player::X });
        assert_eq!(judge(&game, &state, &board(seen)), Ruling::Request(words), "{seen}");
    }
}

#[test]
fn every_legal_move_is_taken_and_every_game_is_split_as_it_was_played() {
    for name in ["tictactoe", "hexapawn", "connect-four", "breakthrough", "clobber", "gomoku"] {
        let game = game(name);
        for number in 0..10 {
            let record = random_game(&game, Seed(1), number, 60);
            let (positions, mut turns) = (record.states(&game), Turns::new(record.boards[0]));
            for pair in positions.windows(2) {
                let (before, after) = (pair[0].board, pair[1].board);
                assert_eq!(judge(&game, &pair[0], &before), Ruling::Unchanged);
                assert_eq!(judge(&game, &pair[0], &after), Ruling::Moved(pair[1].clone()));
                // In every other game the hand leaves after it lifts each piece.
                let mut lifted = before;
                for square in before.differences(&after).into_iter().filter(|_| number % 2 == 1) {
                    lifted = lifted.with(square, None);
                    turns.see(lifted).unwrap();
                }
                turns.see(after).unwrap();
            }
            assert_eq!(turns.record(record.outcome).as_ref(), Some(&record), "{name}");
        }
    }
}

#[test]
fn a_move_may_be_changed_or_taken_back() {
    assert_eq!(split(&["../..", "x./..", ".x/..", ".x/o."]), ["../..", ".x/..", ".x/o."]);
    assert_eq!(split(&["../..", "x./..", "x./o.", "x./..", "x./.o"]), ["../..", "x./..", "x./.o"]);
    let mut turns = Turns::new(board("../.."));
    ["x./..", "../..", "o./.."].into_iter().for_each(|text| turns.see(board(text)).unwrap());
    assert_eq!(turns.record(None).unwrap().first, Player::O);
}

#[test]
fn a_piece_that_is_taken_off_after_a_jump_belongs_to_the_jump() {
    let boards = ["xo./..o", ".ox/..o", "..x/..o", "..x/.o."];
    assert_eq!(split(&boards), ["xo./..o", "..x/..o", "..x/.o."]);
    assert_eq!(split(&boards[..3]), ["xo./..o", "..x/..o"]);
}

#[test]
fn two_moves_at_once_are_refused_and_a_pass_repeats_the_board() {
    let mut turns = Turns::new(board("..."));
    assert_eq!(turns.see(board("xo.")).unwrap_err().len(), 2);
    assert!(!turns.pass() && turns.record(Some(Outcome::Draw)).is_none());
    turns.see(board("x..")).unwrap();
    assert!(turns.pass());
    // A hand has been over the board, and has changed nothing.
    turns.see(board("x..")).unwrap();
    turns.see(board("xx.")).unwrap();
    assert_eq!(turns.record(None).unwrap().boards, ["...", "x..", "x..", "xx."].map(board));
}

#[test]
fn a_piece_that_is_taken_off_before_a_pass_belongs_to_the_turn_before_it() {
    let mut turns = Turns::new(board("xo./..o"));
    [".ox/..o", "..x/..o"].into_iter().for_each(|text| turns.see(board(text)).unwrap());
    assert!(turns.pass());
    assert_eq!(turns.record(None).unwrap().boards, ["xo./..o", "..x/..o", "..x/..o"].map(board));
}

#[test]
fn a_board_counts_once_and_only_when_it_has_lasted() {
    let [one, two] = ["x.", "xo"].map(|text| Look::Board(board(text)));
    let doubt = Look::Doubt("move it".into());
    let mut looks =
        vec![one.clone(), one.clone(), one.clone(), two.clone(), Look::Hand, doubt.clone()];
    looks.extend([two.clone(), two.clone()].into_iter().chain(vec![doubt.clone(); 20]));
    let mut steadiness = Steadiness::default();
    assert_eq!(
        Vec::from_iter(looks.into_iter().filter_map(|l| steadiness.take(l))),
        [one, two, doubt]
    );
}

#[test]
fn a_piece_of_the_wrong_kind_is_exchanged() {
    let board = |text| kibitz_board::Legend::new("MK", "mk", "").unwrap().read(text).unwrap();
    assert_eq!(
        kibitz_people::mending(&board("M./m."), &board("K./.m")),
        "Please take the M off a1, move the m from a2 to b2 and put a K on a1."
    );
}
