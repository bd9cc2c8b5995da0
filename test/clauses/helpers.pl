% Uses helpers of a square, of two squares, and of the board.
initial_board([[none,none,none,none],[none,none,none,none],[none,none,none,none],[none,none,none,none]], player_x).
corner(0-0). corner(0-3). corner(3-0). corner(3-3). centre(1-1). centre(2-2).
bent(P, F, T) :- leap(P, 1, 2, F, T). bent(P, F, T) :- leap(P, 2, 1, F, T). bent(P, F, T) :- step(P, backward, F, T).
few(P, B) :- at_most(P, B, 2).
legal_move(P, B, N) :- corner(T), few(P, B), vacant(B, T), put_piece(P, T, B, N).
legal_move(P, B, N) :- bent(P, F, T), vacant(B, T), move_piece(P, F, T, B, N).
outcome(_, B, O) :- win_outcome(O), own(P, B, S), centre(S), owns_outcome(P, O).
