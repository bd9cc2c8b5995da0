//! Table III.

use kibitz_board::{Position, Square};
use kibitz_gomoku::{Rule, heaviest, weighting_values};

use crate::position;

const MIDDLE: Square = Square { row: 7, col: 7 };

fn value(position: &Position, rule: Rule) -> u32 {
    weighting_values(position, rule).into_iter().find(|(square, _)| *square == MIDDLE).unwrap().1
}

#[test]
fn the_user_s_open_three_and_the_robot_s_open_two_make_460() {
    let position = position(&[(7, 5), (7, 6)], &[(8, 8)]);
    assert_eq!(value(&position, Rule::FiveOrMore), 360 + 100);
    assert_eq!(heaviest(&position, Rule::FiveOrMore), Some(MIDDLE));
}

#[test]
fn each_situation_has_its_weight_for_the_robot_and_for_the_user() {
    type Stones = &'static [(u8, u8)];
    let situations: [(Stones, Stones, [u32; 2]); 10] = [
        (&[(7, 3), (7, 4), (7, 5), (7, 6)], &[], [20_000, 19_000]),
        (&[(7, 4), (7, 5), (7, 6)], &[], [5_500, 2_500]),
        (&[(7, 4), (7, 5), (7, 6), (4, 7), (5, 7), (6, 7)], &[(7, 3), (3, 7)], [4_500, 2_500]),
        (&[(7, 4), (7, 5), (7, 6)], &[(7, 3)], [1_500, 25]),
        (&[(7, 3), (7, 4), (7, 6)], &[], [1_500, 25]),
        (&[(7, 4), (7, 5), (7, 6), (5, 7), (6, 7)], &[(7, 3)], [1_700, 1_400]),
        (&[(7, 5), (7, 6)], &[], [500, 360]),
        (&[(7, 4), (7, 6)], &[], [500, 360]),
        (&[(7, 6)], &[], [100, 80]),
        (&[(7, 5), (7, 6)], &[(7, 4)], [20, 15]),
    ];
    for (own, blocks, weights) in situations {
        let positions = [position(blocks, own), position(own, blocks)];
        assert_eq!(
            positions.map(|position| value(&position, Rule::FiveOrMore)),
            weights,
            "{own:?}"
        );
    }
}

#[test]
fn six_in_a_row_count_only_in_freestyle() {
    let position = position(&[], &[(7, 4), (7, 5), (7, 6), (7, 8), (7, 9)]);
    assert_eq!(
        [Rule::FiveOrMore, Rule::ExactlyFive].map(|rule| value(&position, rule)),
        [20_000, 0]
    );
}
