% Uses every higher predicate, on a board that is not square.
initial_board([[x, none, none, o], [x, none, none, o], [x, none, none, o]], player_x).
x_faces(right).

legal_move(P, B, N) :- step(P, any_way, F, T), home_row(P, F), vacant(B, T), move_piece(P, F, T, B, N).
legal_move(P, B, N) :- step(P, diagonally_backward, F, T), enemy(P, B, T), move_piece(P, F, T, B, N).
legal_move(P, B, N) :- step(P, sideways, F, T), enemy(P, B, T), move_piece(P, F, T, B, N).
legal_move(P, B, N) :- leap(P, 2, 1, F, T), move_piece(P, F, T, B, N).
legal_move(P, B, N) :- far_row(P, S), own(P, B, S), take_piece(S, B, N).
legal_move(P, B, N) :- vacant(B, 1-2), put_piece(P, 1-2, B, N), line(P, N, 2, diagonal).

outcome(_, B, O) :- line(P, B, 4, row), owns_outcome(P, O).
outcome(P, B, O) :- line(P, B, 3, column), drawn(O).
outcome(P, B, x_wins) :- line(P, B, 3, any), vacant(B, 0-0).
