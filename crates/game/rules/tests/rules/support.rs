use kibitz_board::{Game, Player, Position};
use kibitz_rules::{BoardGame, Rules, State};

pub fn rules(text: &str) -> Rules {
    Rules::read(text, None).unwrap_or_else(|faults| panic!("{faults:?} in {text}"))
}

pub fn game(text: &str) -> BoardGame {
    BoardGame::new(&rules(text)).unwrap_or_else(|fault| panic!("{fault} in {text}"))
}

pub fn built_in(name: &str) -> BoardGame {
    kibitz_games::open(name.as_ref()).unwrap().game
}

/// The state at the last of `boards`, with those before it as its history.
pub fn after(game: &BoardGame, boards: &[&str], to_move: Player) -> State {
    let boards =
        Vec::from_iter(boards.iter().map(|text| game.setting().legend().read(text).unwrap()));
    let (&board, history) = boards.split_last().unwrap();
    game.replay(history, Position { board, to_move })
}

pub fn moves(game: &BoardGame, state: &State) -> Vec<String> {
    let mut moves = Vec::from_iter(game.moves(state).iter().map(ToString::to_string));
    moves.sort();
    moves
}
