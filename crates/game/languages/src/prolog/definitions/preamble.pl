% A game's rules for SWI-Prolog, then the ideas that they use, and then the operators in those.
% Ask initial_board/2, legal_move(Player, Board, Next) and outcome(Player, Board, Outcome).

:- op(800, xfx, means).
:- op(780, yfx, or).
:- op(770, yfx, then).
:- op(760, yfx, and).
