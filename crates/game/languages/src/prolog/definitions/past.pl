%% The past

% What is remembered is asked of a Moment's board, with no marks.
at_moment(Moment, view(You, Onward, turn(Rules, _, _, _)), View, state(Layers, [])) :-
    Moment = moment(_, Layers, _, _),
    View = view(You, Onward, turn(Rules, Layers, Moment, outer)).

% The moment before, whether it is known or assumed.
moment_before(moment(_, _, Link, _), Before) :-
    ( Link = assumed(Start) -> Before = Start ; Link \== none, Before = Link ).

% The moments that are known, from this one back.
so_far(Moment, Moment) :- Moment = moment(_, _, _, _).
so_far(moment(_, _, Before, _), Earlier) :- so_far(Before, Earlier).

% A moment works out each thing that it remembers just once, and keeps it in its memo.
recalled(Term, View, Value) :-
    View = view(You, Onward, turn(_, _, Moment, _)),
    Moment = moment(Mover, Layers, _, Memo),
    (   Memo = memo(Known), memberchk(Term-You-Onward-Found, Known)
    ->  Value = Found
    ;   (   moment_before(Moment, Before)
        ->  at_moment(Before, View, Earlier, _),
            recalled(Term, Earlier, Old)
        ;   Before-Old = none-none
        ),
        at_moment(moment(Mover, Layers, Before, memo([])), View, Now, State),
        remember(Term, Now, State, Old, Value),
        arg(1, Memo, Others),
        nb_setarg(1, Memo, [Term-You-Onward-Value|Others])
    ).

% remember(Term, View, State, Old, New), where the Old value is none at the start of the game.
:- discontiguous remember/5.

remember(always(Cells), View, State, Old, New) :-
    cells(Cells, View, State, Set),
    ( Old == none -> New = Set ; New is Old /\ Set ).

remember(total(Number), View, State, Old, New) :-
    ( Old == none -> New = 0 ; value(Number, View, State, Value), wrapped(Old + Value, New) ).

remember(streak(Fact), View, State, Old, New) :-
    ( Old \== none, holds(Fact, View, State) -> New is Old + 1 ; New = 0 ).
