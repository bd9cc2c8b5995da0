% Uses sliding, jumping, enclosing, gravity, counts, passes and predicates of its own.
initial_board([[x, o, none, none, o], [none, x, o, x, none], [o, none, x, o, x]], player_x).

middle(1-2).
middle(1-3).
holds_middle(P, B) :- middle(S), own(P, B, S).

legal_move(P, B, N) :-
    encloses(P, straight, B, T), vacant(B, T), put_piece(P, T, B, M), turn_enclosed(P, any_way, T, M, N).
legal_move(P, B, N) :-
    slide(P, diagonally_forward, B, F, T), within(1, F, T), vacant(B, T), at_least(P, B, 4),
    move_piece(P, F, T, B, M), take_enclosed(P, straight, T, M, N).
legal_move(P, B, N) :- slide(P, sideways, B, F, T), enemy(P, B, T), middle(F), move_piece(P, F, T, B, N).
legal_move(P, B, N) :-
    step(P, backward, F, O), beyond(F, O, T), occupied(B, O), vacant(B, T), jump_piece(P, F, O, T, B, N).
legal_move(P, B, N) :- supported(B, left, T), vacant(B, T), holds_middle(P, B), at_most(P, B, 4), put_piece(P, T, B, N).
legal_move(P, B, N) :- forced_pass(P, B, N).
legal_move(P, B, N) :- at_least(P, B, 9), pass(B, N).

outcome(Q, B, O) :- has_more(P, B), has_no_move(Q, B), owns_outcome(P, O).
