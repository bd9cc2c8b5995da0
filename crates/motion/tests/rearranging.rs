//! The fewest picks and puts, held against a breadth-first search.

use std::collections::{HashMap, VecDeque};

use kibitz_motion::{Error, rearrange};
use kibitz_rules::{Board, Player};
use kibitz_table::{Place, Table};

const SO101: &str = include_str!("../../../config/tables/so101.toml");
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
fn from_any_board_to_any_other_it_takes_the_fewest_and_uses_the_caches_as_stacks() {
    let table = small_table();
    for &start in distances(Board::empty(table.size())).keys() {
        for (target, fewest) in distances(start) {
            let transfers = rearrange(&table, start, &target).unwrap();
            assert_eq!(transfers.len(), fewest, "{start} to {target}");
            let mut board = start;
            for transfer in transfers {
                let piece = match transfer.from {
                    Place::Board(square) => board.at(square).unwrap(),
                    Place::Cache(player, top) => {
                        assert_eq!(top + 1, PIECES - board.count(player));
                        player
                    }
                };
                match transfer.to {
                    Place::Board(square) => {
                        assert_eq!(board.at(square), None);
                        board = board.with(square, Some(piece));
                    }
                    Place::Cache(player, free) => {
                        assert_eq!((player, free), (piece, PIECES - board.count(piece)))
                    }
                }
                if let Place::Board(square) = transfer.from {
                    board = board.with(square, None);
                }
            }
            assert_eq!(board, target);
        }
    }
}

#[test]
fn a_board_that_the_table_cannot_hold_is_refused() {
    let table = small_table();
    let to = |text: &str| rearrange(&table, Board::empty(table.size()), &text.parse().unwrap());
    assert!(matches!(to("xxx/xx."), Err(Error::TooFewPieces { needed: 5, owned: 4, .. })));
    assert!(matches!(to("x./.."), Err(Error::WrongSize { .. })));
}
