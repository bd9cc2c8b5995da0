% The player who has just moved wins when xor(h) = 0
p_position(Numbers) :-
    findall(X, (member(H, Numbers), X is H), Terms1),
    xor_list(Terms1, Fold1),
    Fold1 =:= 0.

xor_list([], 0).
xor_list([First|Rest], Xor) :- xor_list(Rest, Others), Xor is First xor Others.
