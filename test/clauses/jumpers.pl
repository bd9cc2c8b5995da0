% Jumpers: draughts with single, optional jumps and no kings.

initial_board([[none, x, none, x, none, x],
               [x, none, x, none, x, none],
               [none, none, none, none, none, none],
               [none, none, none, none, none, none],
               [none, o, none, o, none, o],
               [o, none, o, none, o, none]],
              player_x).

legal_move(Player, Board, Next) :-
    step(Player, diagonally_forward, From, To),
    vacant(Board, To),
    move_piece(Player, From, To, Board, Next).

legal_move(Player, Board, Next) :-
    step(Player, diagonally_forward, From, Over),
    beyond(From, Over, To),
    enemy(Player, Board, Over),
    vacant(Board, To),
    jump_piece(Player, From, Over, To, Board, Next).

outcome(Player, Board, Outcome) :-
    has_no_move(Player, Board),
    opponent(Player, Other),
    owns_outcome(Other, Outcome).
