//! The fewest picks and puts, held against a breadth-first search.

use std::collections::{HashMap, VecDeque};

use kibitz_board::{Board, Player};
use kibitz_motion::{Error, Transfer, check_fit, next_transfer};
use kibitz_table::Table;

const SO101: &str = include_str!("../../../../../config/tables/so101.toml");
const PIECES: usize = 4;

fn small_table() -> Table {
    let no_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
    let mut table = Table::parse(&SO101.replace("rows = 3", "rows = 2"), no_files).unwrap();
    table.caches.x.truncate(PIECES);
    table.caches.o.truncate(PIECES);
    table
}

/// How many single transfers each board is from `start`.
fn distances(start: Board) -> HashMap<Board, usize> {
    let (mut known, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(board) = queue.pop_front() {
        let squares = board.size().squares();
        let lifted = squares.clone().filter_map(|s| Some((board.with(s, None), board.at(s)?)));
        let cached =
            Player::BOTH.into_iter().filter(|&p| board.count(p) < PIECES).map(|p| (board, p));
        for (rest, piece) in lifted.chain(cached) {
            let put = squares
                .clone()
                .filter(|&s| rest.at(s).is_none())
                .map(|s| rest.with(s, Some(piece)));
            for next in put.chain([rest]) {
                if !known.contains_key(&next) {
                    known.insert(next, known[&board] + 1);
                    queue.push_back(next);
                }
            }
        }
    }
    known
}

#[test]
fn from_any_board_to_any_other_it_takes_the_fewest_and_no_piece_that_is_not_there() {
    for &start in distances(Board::empty(small_table().size())).keys() {
        for (target, fewest) in distances(start) {
            let (mut board, mut transfers) = (start, 0);
            while let Some(Transfer { owner, from, to }) = next_transfer(&board, &target) {
                assert!(
                    from.map_or(board.count(owner) < PIECES, |from| board.at(from) == Some(owner))
                );
                assert!(to.is_none_or(|to| board.at(to).is_none()));
                board = from.map_or(board, |from| board.with(from, None));
                (board, transfers) =
                    (to.map_or(board, |to| board.with(to, Some(owner))), transfers + 1);
            }
            assert_eq!((board, transfers), (target, fewest), "from {start}");
        }
    }
}

#[test]
fn a_board_that_the_table_cannot_hold_is_refused() {
    let table = small_table();
    let to = |text: &str| check_fit(&table, &text.parse().unwrap());
    assert!(matches!(to("xxx/xx."), Err(Error::TooFewPieces { needed: 5, owned: 4, .. })));
    assert!(matches!(to("x./.."), Err(Error::WrongSize { .. })));
}
