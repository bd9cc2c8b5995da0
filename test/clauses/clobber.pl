% Clobber: every move captures a neighbour, and the last to move wins.

initial_board([[x, o, x, o, x],
               [o, x, o, x, o],
               [x, o, x, o, x],
               [o, x, o, x, o],
               [x, o, x, o, x],
               [o, x, o, x, o]],
              player_x).

legal_move(Player, Board, Next) :-
    step(Player, straight, From, To),
    enemy(Player, Board, To),
    move_piece(Player, From, To, Board, Next).

outcome(Player, Board, Outcome) :-
    has_no_move(Player, Board),
    opponent(Player, Other),
    owns_outcome(Other, Outcome).
