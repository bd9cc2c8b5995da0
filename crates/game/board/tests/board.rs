//! Boards as text.

use kibitz_board::{Board, Player, Size, Symmetry};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_board_of_any_size_survives_its_text_and_turning(
        (rows, cols) in (1..=20_usize, 1..=20_usize),
        pieces in vec![select(&[None, Some(Player::X), Some(Player::O)][..]); 400],
    ) {
        let size = Size::new(rows, cols).unwrap();
        let board = Board::from_fn(size, |square| pieces[size.index(square)]);
        let text = board.to_string();
        prop_assert_eq!(text.parse(), Ok(board));
        prop_assert_eq!(board.count(Player::O), text.matches('o').count());
        for symmetry in Symmetry::all(size) {
            prop_assert_eq!(symmetry.inverse().of_board(&symmetry.of_board(&board)), board);
        }
    }
}
