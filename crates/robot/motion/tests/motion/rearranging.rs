//! The fewest picks and puts, held against a breadth-first search.

use std::collections::{HashMap, VecDeque};

use kibitz_board::{Board, Content, Legend, Piece, Player};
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

/// How many single transfers each board is from `start`, with so many pieces of each kind.
fn distances(start: Board, set: &[(Piece, usize)]) -> HashMap<Board, usize> {
    let (mut known, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    let with = |mut board: Board, square, content| {
        board.set(square, content);
        board
    };
    while let Some(board) = queue.pop_front() {
        let lifted = board
            .cells()
            .filter_map(|s| Some((with(board, s, Content::Empty), board.content(s).piece()?)));
        let cached = set.iter().filter(|own| board.count_like(own.0) < own.1);
        for (rest, piece) in lifted.chain(cached.map(|own| (board, own.0))) {
            let put = rest.squares_with(None).map(|s| with(rest, s, Content::Piece(piece)));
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
    let plain = Player::BOTH.map(|side| (Piece::plain(side), PIECES));
    let legend = Legend::new("MK", "m", "*").unwrap();
    let kinds = Vec::from_iter(legend.pieces().iter().copied().zip([2, 1, 2, 1]));
    for (empty, set) in [(".../...", &plain[..]), ("..#/#..", &kinds)] {
        for &start in distances(empty.parse().unwrap(), set).keys() {
            for (target, fewest) in distances(start, set) {
                let (mut board, mut transfers) = (start, 0);
                while let Some(transfer @ Transfer { piece, from, to }) =
                    next_transfer(&board, &target)
                {
                    let has_spare =
                        set.iter().any(|own| own.0 == piece && board.count_like(piece) < own.1);
                    assert!(
                        from.map_or(has_spare, |from| board.content(from) == Content::Piece(piece))
                    );
                    assert!(to.is_none_or(|to| board.content(to) == Content::Empty));
                    transfer.apply(&mut board);
                    transfers += 1;
                }
                assert_eq!((board, transfers), (target, fewest), "from {start}");
            }
        }
    }
}

#[test]
fn a_board_that_the_table_cannot_hold_is_refused() {
    let table = small_table();
    let to = |text: &str| check_fit(&table, &text.parse().unwrap());
    assert!(matches!(to("xxx/xx."), Err(Error::TooFewPieces { needed: 5, owned: 4, .. })));
    assert!(matches!(to("x#./..."), Err(Error::WrongHoles(_))));
    let king = Legend::new("K", "k", "").unwrap().read("K../...").unwrap();
    assert!(matches!(
        check_fit(&table, &king),
        Err(Error::TooFewPieces { needed: 1, owned: 0, .. })
    ));
    assert!(matches!(to("x./.."), Err(Error::WrongSize { .. })));
}
