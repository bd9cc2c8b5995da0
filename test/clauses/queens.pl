% Queens: five a side move as in chess, and a player who is down to two loses.

initial_board([[x, x, x, x, x],
               [none, none, none, none, none],
               [none, none, none, none, none],
               [none, none, none, none, none],
               [o, o, o, o, o]],
              player_x).

legal_move(Player, Board, Next) :-
    slide(Player, any_way, Board, From, To),
    vacant(Board, To),
    move_piece(Player, From, To, Board, Next).

legal_move(Player, Board, Next) :-
    slide(Player, any_way, Board, From, To),
    enemy(Player, Board, To),
    move_piece(Player, From, To, Board, Next).

outcome(_, Board, Outcome) :-
    win_outcome(Outcome),
    at_most(Player, Board, 2),
    opponent(Player, Other),
    owns_outcome(Other, Outcome).
