% Tic-tac-toe: three in a line wins.

initial_board([[none, none, none],
               [none, none, none],
               [none, none, none]],
              player_x).

legal_move(Player, Board, Next) :-
    vacant(Board, To),
    put_piece(Player, To, Board, Next).

outcome(_, Board, Outcome) :-
    win_outcome(Outcome),
    line(Player, Board, 3, any),
    owns_outcome(Player, Outcome).
