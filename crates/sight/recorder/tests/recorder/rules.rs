use kibitz_board::{Board, Game, Outcome, Player, Position, Recordable, Square};
use kibitz_recorder::{Go, GoMove, GoState};

fn set_up(board: &str, to_move: Player) -> (Go, GoState) {
    let board: Board = board.parse().unwrap();
    let go = Go::new(board.size());
    (go, go.set_up(Position { board, to_move }))
}

fn at(row: u8, col: u8) -> GoMove {
    GoMove::Place(Square { row, col })
}

#[test]
fn a_ko_is_taken_back_only_after_a_move_elsewhere() {
    let (go, state) = set_up(".xo./xo.o/.xo./....", Player::X);
    let taken = go.play(&state, &at(1, 2));
    assert_eq!(go.board(&taken).to_string(), ".xo./x.xo/.xo./....");
    assert!(!go.moves(&taken).contains(&at(1, 1)));
    let later = go.play(&go.play(&taken, &at(3, 3)), &at(3, 0));
    assert!(go.moves(&later).contains(&at(1, 1)));
}

#[test]
fn a_snapback_is_no_ko() {
    let (go, state) = set_up("x.ox/ooox/xxxx/....", Player::O);
    let taken = go.play(&state, &at(0, 1));
    assert_eq!(go.board(&go.play(&taken, &at(0, 0))).to_string(), "x..x/...x/xxxx/....");
    assert!(go.moves(&taken).contains(&at(0, 0)));
}

#[test]
fn suicide_is_no_move() {
    let (go, state) = set_up("x.o/oo./...", Player::X);
    assert!(!go.moves(&state).contains(&at(0, 1)));
}

#[test]
fn two_passes_end_the_game_by_area() {
    let (go, state) = set_up("..xo./..xo./..xo.", Player::X);
    let passed = go.play(&state, &GoMove::Pass);
    assert_eq!(go.outcome(&passed), None);
    assert_eq!(go.outcome(&go.play(&passed, &GoMove::Pass)), Some(Outcome::Win(Player::X)));
}

/// Tromp and Farnebäck's counts of legal positions.
#[test]
fn play_reaches_every_legal_position_and_no_other() {
    for (empty, count) in [("../..", 57), (".../.../...", 12_675)] {
        let (go, start) = set_up(empty, Player::X);
        let (mut seen, mut open) = (std::collections::HashSet::from([start.clone()]), vec![start]);
        while let Some(state) = open.pop() {
            if go.outcome(&state).is_none() {
                let next = go.moves(&state).into_iter().map(|chosen| go.play(&state, &chosen));
                open.extend(next.filter(|next| seen.insert(next.clone())));
            }
        }
        let boards =
            std::collections::HashSet::<_>::from_iter(seen.iter().map(|state| go.board(state)));
        assert_eq!(boards.len(), count);
    }
}
