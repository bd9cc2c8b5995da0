% Three men's morris: put down three pieces, then step along rows and columns to make a line.

initial_board([[none, none, none],
               [none, none, none],
               [none, none, none]],
              player_x).

legal_move(Player, Board, Next) :-
    at_most(Player, Board, 2),
    vacant(Board, To),
    put_piece(Player, To, Board, Next).

legal_move(Player, Board, Next) :-
    step(Player, straight, From, To),
    at_least(Player, Board, 3),
    vacant(Board, To),
    move_piece(Player, From, To, Board, Next).

outcome(_, Board, Outcome) :-
    win_outcome(Outcome),
    line(Player, Board, 3, any),
    owns_outcome(Player, Outcome).
