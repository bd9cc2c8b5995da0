% Hexapawn, variant B: as variant A, and pawns may also step diagonally backward.

initial_board([[x, x, x],
               [none, none, none],
               [o, o, o]],
              player_x).

legal_move(Player, Board, Next) :-
    step(Player, diagonally, From, To),
    vacant(Board, To),
    move_piece(Player, From, To, Board, Next).

legal_move(Player, Board, Next) :-
    step(Player, diagonally_forward, From, To),
    enemy(Player, Board, To),
    move_piece(Player, From, To, Board, Next).

outcome(_, Board, Outcome) :-
    win_outcome(Outcome),
    own(Player, Board, Square),
    far_row(Player, Square),
    owns_outcome(Player, Outcome).

outcome(Player, Board, Outcome) :-
    has_no_move(Player, Board),
    opponent(Player, Other),
    owns_outcome(Other, Outcome).
