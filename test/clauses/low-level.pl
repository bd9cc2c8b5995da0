% Uses every predicate of the paper's background, on a board that is not square.
initial_board([[x, none, x, none], [none, none, none, none], [o, none, o, o]], player_o).

legal_move(P, B, N) :-
    owns(P, Mine), empty(None), forward(P, R1, R2), sideways(C1, C2),
    at(R1, C1, B, Mine, A1), at(R2, C2, B, None, A2), at(R1, C1, N, None, A3), at(R2, C2, N, Mine, A4),
    frame_obj(A3, A4, A1, A2, N, B).
legal_move(player_x, B, N) :-
    row(R), col(C), row_to_int(R, I), col_to_int(C, J), inc(I, J), at(R, C, B, o), frame(R, C, B, N).
legal_move(P, B, N) :-
    player(P), piece(Any), col_to_int(C1, I), dec(I, J), col_to_int(C2, J), at(r0, c0, N, x),
    frame_obj([r1, C1, Any], [r1, C2, o], [r1, C1, o], [r1, C2, Any], B, N).

outcome(_, B, O) :-
    win_outcome(O), owns_piece(O, Piece), at(r0, c0, B, none),
    at(R1, C1, B, Piece), at(R2, C2, B, Piece), at(R3, C3, B, Piece), linear(R1, C1, R2, C2, R3, C3).
outcome(P, B, O) :- has_no_move(P, B), opponent(P, Q), has_move(Q, B), owns_outcome(Q, O), win_outcome(O).
