%% Numbers and facts

% value(Number, View, State, Value)
:- discontiguous value/4.
value(Number, _, _, Number) :- integer(Number), !.

% The Values of Numbers that play cannot change.
fixed_values([], _, []).
fixed_values([Number|Numbers], You, [Value|Values]) :-
    value(Number, view(You, none, none), none, Value),
    fixed_values(Numbers, You, Values).

values(One, Another, View, State, Left, Right) :-
    value(One, View, State, Left),
    value(Another, View, State, Right).

% Numbers have 32 bits.
wrapped(Exact, Value) :- Value is (Exact + 2 ^ 31) mod 2 ^ 32 - 2 ^ 31.

value(count(Cells), View, State, Value) :- cells(Cells, View, State, Set), Value is popcount(Set).

value(height, _, _, Height) :- board_size(Height, _).

value(width, _, _, Width) :- board_size(_, Width).

value(One + Another, View, State, Value) :-
    values(One, Another, View, State, Left, Right),
    wrapped(Left + Right, Value).

value(One - Another, View, State, Value) :-
    values(One, Another, View, State, Left, Right),
    wrapped(Left - Right, Value).

value(One * Another, View, State, Value) :-
    values(One, Another, View, State, Left, Right),
    wrapped(Left * Right, Value).

value(One // Another, View, State, Value) :-
    values(One, Another, View, State, Left, Right),
    ( Right == 0 -> Value = 0 ; wrapped(Left // Right, Value) ).

% How many such pieces the Side starts with in hand.
value(stock(Side, Kind), View, _, Value) :- side_meant(Side, View, Owner), held(Owner, Kind, Value).

:- table held/3.
held(Owner, Kind, Value) :-
    findall(Count, (stated(hand(Owner, Named, Number)),
                    piece_meant(Owner, Named, Own),
                    memberchk(Kind, [any_kind, Own]),
                    fixed_values([Number], x, [Count])), Counts),
    sum_list(Counts, Value).

value(total(Number), View, _, Value) :- recalled(total(Number), View, Value).

value(streak(Fact), View, _, Value) :- recalled(streak(Fact), View, Value).

% How many turns of the Side have begun with the board as it is.
value(occurrences(Side), View, state(Layers, _), Value) :-
    View = view(_, _, turn(_, _, Moment, _)),
    side_meant(Side, View, Mover),
    aggregate_all(count, so_far(Moment, moment(Mover, Layers, _, _)), Value).

value(if(Fact, One, Another), View, State, Value) :-
    chosen(Fact, One, Another, View, State, Number),
    value(Number, View, State, Value).

value(along(Ways, Number), View, State, Value) :-
    findall(Each, (each_way(Ways, View, Onward), value(Number, Onward, State, Each)), Found),
    sum_list(Found, Sum),
    wrapped(Sum, Value).

value(opponent(Number), View, State, Value) :-
    opposed(View, Theirs),
    value(Number, Theirs, State, Value).

% holds(Fact, View, State)
:- discontiguous holds/3.

holds(some(Cells), View, State) :- cells(Cells, View, State, Set), Set \== 0.

holds(One >= Another, View, State) :- values(One, Another, View, State, Left, Right), Left >= Right.

holds(One > Another, View, State) :- values(One, Another, View, State, Left, Right), Left > Right.

holds(One =:= Another, View, State) :-
    values(One, Another, View, State, Left, Right),
    Left == Right.

holds(One and Another, View, State) :- holds(One, View, State), holds(Another, View, State).

holds(One or Another, View, State) :-
    ( holds(One, View, State) -> true ; holds(Another, View, State) ).

holds(not(Fact), View, State) :- \+ holds(Fact, View, State).

holds(you_are(Side), View, _) :- View = view(You, _, _), side_meant(Side, View, You).

holds(your_turn, view(You, _, turn(_, _, moment(You, _, _, _), _)), _).

holds(could(Move), View, State) :- once(perform(Move, View, State, _)).

holds(if(Condition, One, Another), View, State) :-
    chosen(Condition, One, Another, View, State, Fact),
    holds(Fact, View, State).

holds(along(Ways, Fact), View, State) :-
    once((each_way(Ways, View, Onward), holds(Fact, Onward, State))).

holds(opponent(Fact), View, State) :- opposed(View, Theirs), holds(Fact, Theirs, State).
