//! Rules as English.

use kibitz_rules::{Fault, english, prolog};

fn english(text: &str) -> Result<String, Fault> {
    english::print(&prolog::read(text)?.rules)
}

fn with_move(conditions: &str) -> Result<String, Fault> {
    english(&format!(
        "initial_board([[x, none, none], [none, none, o]], player_o).\nx_faces(right).\n\
         legal_move(A, B, C) :- move_piece(A, D, E, B, C), {conditions}.\n\
         outcome(_, B, O) :- owns_outcome(Q, O), opponent(P, Q), line(P, B, 2, row)."
    ))
}

#[test]
fn the_words_do_not_depend_on_names_or_order() {
    assert_eq!(
        with_move("leap(A, -2, 1, D, E), enemy(A, B, E)").unwrap(),
        "The board has 2 rows and 3 columns.\n\
         Forward is toward the far row: the last column for player x, and the first column for \
         player o.\n\
         The board in the initial state is \"x../..o\", row by row.\n\
         Player o moves first.\n\n\
         A player moves by moving some piece of that player from some board square to some board \
         square 2 backward and 1 sideways that has some piece of the opponent, which is captured.\
         \n\n\
         A player loses when every square in some run of 2 along a row has some piece of that \
         player.\n\
         A player draws when no player wins and that player has no move.\n"
    );
}

#[test]
fn a_clause_is_never_printed_as_one_that_means_something_else() {
    let near_misses = [
        "vacant(B, E), step(A, forward, E, D)",
        "vacant(B, E), step(player_x, forward, D, E)",
        "vacant(B, E), step(Z, forward, D, E)",
        "vacant(B, D), step(A, forward, D, E)",
        "vacant(B, E), vacant(B, 0-1)",
    ];
    for conditions in near_misses {
        assert_eq!(with_move(conditions).unwrap_err().line, Some(3), "{conditions}");
    }
}
