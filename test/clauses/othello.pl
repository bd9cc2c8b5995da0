% Othello on 6×6: enclose and turn over, and have more pieces at the end.

initial_board([[none, none, none, none, none, none],
               [none, none, none, none, none, none],
               [none, none, o, x, none, none],
               [none, none, x, o, none, none],
               [none, none, none, none, none, none],
               [none, none, none, none, none, none]],
              player_x).

legal_move(Player, Board, Next) :-
    encloses(Player, any_way, Board, To),
    vacant(Board, To),
    put_piece(Player, To, Board, Placed),
    turn_enclosed(Player, any_way, To, Placed, Next).

legal_move(Player, Board, Next) :-
    forced_pass(Player, Board, Next).

outcome(Mover, Board, Outcome) :-
    has_more(Player, Board),
    has_no_move(Mover, Board),
    owns_outcome(Player, Outcome).
