use std::collections::HashSet;

use kibitz_board::{Board, Game, Outcome, Player, Position, Recordable, Square};
use kibitz_games::Go;
use kibitz_rules::State;

fn set_up(board: &str, to_move: Player) -> (Go, State) {
    let board: Board = board.parse().unwrap();
    let go = Go::new(board.size()).unwrap();
    let state = go.set_up(Position { board, to_move });
    (go, state)
}

/// The state after a stone on this point, if it may go there.
fn place(go: &Go, state: &State, row: u8, col: u8) -> Option<State> {
    let square = Square { row, col };
    let next = go.moves_on(state, &[square]).into_iter().find(|next| next.at(square).is_some())?;
    Some(go.play(state, &next))
}

#[test]
fn a_ko_is_taken_back_only_after_a_move_elsewhere() {
    let (go, state) = set_up(".xo./xo.o/.xo./....", Player::X);
    let taken = place(&go, &state, 1, 2).unwrap();
    assert_eq!(taken.board.to_string(), ".xo./x.xo/.xo./....");
    assert_eq!(place(&go, &taken, 1, 1), None);
    let later = place(&go, &place(&go, &taken, 3, 3).unwrap(), 3, 0).unwrap();
    assert!(place(&go, &later, 1, 1).is_some());
}

#[test]
fn a_snapback_is_no_ko() {
    let (go, state) = set_up("x.ox/ooox/xxxx/....", Player::O);
    let taken = place(&go, &state, 0, 1).unwrap();
    assert_eq!(place(&go, &taken, 0, 0).unwrap().board.to_string(), "x..x/...x/xxxx/....");
}

#[test]
fn suicide_is_no_move() {
    let (go, state) = set_up("x.o/oo./...", Player::X);
    assert_eq!(place(&go, &state, 0, 1), None);
}

#[test]
fn stones_with_no_liberty_are_not_set_up() {
    for to_move in Player::BOTH {
        assert_eq!(
            set_up("xo../o..o/...x/..xo", to_move).1.board.to_string(),
            ".o../o..o/...x/..x."
        );
    }
}

#[test]
fn two_passes_end_the_game_by_area_but_not_its_record() {
    let (go, state) = set_up("....xo./....xo./....xo./....xo.", Player::X);
    let rules = kibitz_games::open("go:4x7".as_ref()).unwrap().game;
    let after = |passes| rules.replay(&vec![state.board; passes], state.position());
    assert_eq!(rules.outcome(&after(1)), None);
    assert_eq!(rules.outcome(&after(2)), Some(Outcome::Win(Player::X)));

    let passed = go.play(&go.play(&state, &state.board), &state.board);
    assert!(go.outcome(&passed).is_none() && place(&go, &passed, 0, 0).is_some());
}

/// Tromp and Farnebäck's counts of legal positions.
#[test]
fn play_reaches_every_legal_position_and_no_other() {
    for (empty, count) in [("../..", 57), (".../.../...", 12_675)] {
        let (go, start) = set_up(empty, Player::X);
        let (mut seen, mut open) = (HashSet::from([start.position()]), vec![start]);
        while let Some(state) = open.pop() {
            let next = go.nexts(&state).into_iter();
            open.extend(next.filter(|next| seen.insert(next.position())));
        }
        assert_eq!(
            HashSet::<_>::from_iter(seen.iter().map(|position| position.board)).len(),
            count
        );
    }
}
