//! Boards as they are drawn, typed and replayed.

use kibitz_board::Player::{O, X};
use kibitz_board::{Board, Game};
use kibitz_dice::Seed;
use kibitz_play::random_game;
use kibitz_playing::{BoardReader, Contest, Follower, Typed, read_side};

use crate::contest;

fn shown_after(name: &str, line: &str) -> String {
    let contest = contest(name);
    let start = contest.game().initial();
    let Typed::Move(next) = contest.typed(&start, line) else { panic!("{line}") };
    format!("\n{}", contest.show(&next, &start))
}

#[test]
fn hexagons_are_staggered() {
    let expected = "
     a   b   c
  1  .   .   .
    2  .  [x]  .
      3  .   .   .";
    assert_eq!(shown_after("hex:3", "b2"), expected);
}

#[test]
fn drawn_lines_holes_and_hands_are_shown() {
    let expected = "
  7  .----------[x]----------.
     |           |           |
  6  |   .-------.-------.   |
     |   |       |       |   |
  5  |   |   .---.---.   |   |
     |   |   |       |   |   |
  4  .---.---.       .---.---.
     |   |   |       |   |   |
  3  |   |   .---.---.   |   |
     |   |       |       |   |
  2  |   .-------.-------.   |
     |           |           |
  1  .-----------.-----------.
     a   b   c   d   e   f   g

In hand: White 8, Black 9.";
    assert_eq!(shown_after("nine-mens-morris", "d7"), expected);
    assert!(shown_after("fox-and-geese", "d4-d3").contains("| \\ | / | \\ | / |"));
}

#[test]
fn cells_are_labelled_in_the_games_own_notation() {
    assert!(shown_after("go:9", "j1").ends_with(" . [x]\n     a  b  c  d  e  f  g  h  j"));
    let row = "\n  4     .    [M]    .     .           16    15    14    13\n";
    assert!(shown_after("checkers", "11-15").contains(row));
}

#[test]
fn a_board_that_is_not_the_games_is_refused_with_its_fault() {
    let morris = contest("nine-mens-morris").game().initial().board.to_string();
    for (name, board, cause) in [
        ("chess", "8/8/8/8", "the board is 4×8, but the game's is 8×8"),
        ("chess", "x7/8/8/8/8/8/8/8", "unknown piece 'x'"),
        ("chess", "#7/8/8/8/8/8/8/8", "a hole, #, at a8"),
        ("chess", "99999999999999999999", "from 1 to 20"),
        ("chess", "0", "from 1 to 20"),
        ("nine-mens-morris", &morris.replacen('#', ".", 1), "the game has a hole at b7"),
    ] {
        let contest = contest(name);
        let error = BoardReader::new(contest.game().setting()).read_with_runs(board).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_side_goes_by_its_letter_or_its_name() {
    let chess = contest("chess");
    let side = |text| read_side(chess.game().setting(), text).ok();
    assert_eq!(["x", "White", "w", "O", "black", "b"].map(side), [X, X, X, O, O, O].map(Some));
    assert_eq!(["", "red", "wh"].map(side), [None; 3]);
}

#[test]
fn histories_in_any_order_give_the_states_of_their_games() {
    let chess = contest("chess");
    let (game, mut follower) = (chess.game(), Follower::new(chess.game()));
    let records = [1, 2].map(|number| random_game(game, Seed(1), number, 40));
    for (which, turn) in [(0, 30), (0, 31), (0, 5), (1, 0), (1, 20), (0, 20), (0, 40)] {
        let texts = Vec::from_iter(records[which].boards.iter().map(Board::to_string));
        let state = follower.state(&texts[..turn], &texts[turn], X.after(turn)).unwrap();
        assert_eq!(state, records[which].states(game)[turn]);
        // The same boards with the other side moving first are another history.
        assert_eq!(
            follower.state(&texts[..turn], &texts[turn], O.after(turn)).unwrap().to_move,
            O.after(turn)
        );
    }
}
