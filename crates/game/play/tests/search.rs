//! The solver and the prover, against known values and against each other.

use kibitz_board::{Board, Game, Outcome, Player, Position};
use kibitz_play::{Budget, MoveNotation, Prover, Solution, Value, reachable};
use kibitz_rules::{BoardGame, Setting};

const AMPLE: Budget = Budget::steps(10_000_000);

fn game(name: &str) -> BoardGame {
    BoardGame::new(&kibitz_games::find(name).unwrap().rules()).unwrap()
}

fn at(board: &str, to_move: Player) -> Position {
    Position { board: board.parse().unwrap(), to_move }
}

fn small_games() -> impl Iterator<Item = BoardGame> {
    kibitz_games::ALL
        .iter()
        .map(|built_in| game(built_in.name))
        .filter(|game| game.size().area() == 9)
}

#[test]
fn every_value_is_that_of_the_best_move_even_where_play_goes_round() {
    for game in small_games() {
        let solution = Solution::new(&game, &game.initial(), AMPLE).unwrap();
        for position in reachable(&game, 100_000).states {
            let values = game.nexts(&position).into_iter().filter_map(|next| solution.value(&next));
            let expected =
                match (game.outcome(&position), values.max_by_key(|v| v.worth(position.to_move))) {
                    (Some(Outcome::Win(side)), _) => Value::Win(side, 0),
                    (None, Some(Value::Win(side, turns))) => Value::Win(side, turns + 1),
                    _ => Value::Draw,
                };
            assert_eq!(solution.value(&position), Some(expected), "{position}");
        }
    }
}

#[test]
fn the_prover_proves_each_win_at_its_distance_and_nothing_false() {
    for game in small_games() {
        let solution = Solution::new(&game, &game.initial(), AMPLE).unwrap();
        let open =
            reachable(&game, 100_000).states.into_iter().filter(|at| game.outcome(at).is_none());
        for position in open.step_by(23) {
            let truth = solution.value(&position).unwrap();
            let found = Prover::new(&game, AMPLE).search(&position, game.nexts(&position), 12);
            match truth {
                Value::Win(_, ..=12) => assert_eq!(found.value, Some(truth), "{position}"),
                _ => assert!(
                    found.value.is_none_or(|value| value.outcome() == truth.outcome()),
                    "{position}"
                ),
            }
            let kept = solution.value(&found.line[0]).unwrap().outcome();
            assert!(found.value.is_none() || kept == truth.outcome(), "{position}");
        }
    }
}

#[test]
fn moves_are_named_by_their_squares_and_never_alike() {
    let names = |name| {
        let game = game(name);
        let mut names =
            MoveNotation::new(game.setting()).names(&game.initial(), &game.moves(&game.initial()));
        names.sort();
        names.join(" ")
    };
    assert_eq!(names("hexapawn"), "a1-a2 b1-b2 c1-c2");
    assert_eq!(names("othello"), "b3 c2 d5 e4");
    let boards = ["xo.", "x.x", "xox"].map(|text| text.parse::<Board>().unwrap());
    let position = at("xo.", Player::X);
    let notation = MoveNotation::new(&Setting::new(position));
    assert_eq!(notation.names(&position, &boards), ["pass", "c1/1", "c1/2"]);
}
