%% Moves

% perform(Move, View, State, Next) has a solution for each way to make the Move.
:- discontiguous perform/4.

perform(choose(Name, Cells), View, State, Next) :-
    cells(Cells, View, State, Set),
    each_cell(Set, Cell),
    with_mark(Name, Cell, State, Next).

perform(mark(Name, Cells), View, State, Next) :-
    cells(Cells, View, State, Set),
    with_mark(Name, Set, State, Next).

with_mark(Name, Set, state(Layers, Marks), state(Layers, [Name-Set|Others])) :-
    ( selectchk(Name-_, Marks, Rest) -> Others = Rest ; Others = Marks ).

perform(put(Side, Kind, Cells), View, state(Layers, Marks), state(Next, Marks)) :-
    side_meant(Side, View, Owner),
    piece_meant(Owner, Kind, Own),
    cells(Cells, View, state(Layers, Marks), Set),
    maplist(filled([Owner, Own], Set), Layers, Next).

% The Owner's kind of that name, if it has one. Its first does for any_kind.
piece_meant(Owner, Kind, Own) :-
    all_pieces(Pieces),
    ( Kind == any_kind -> true ; Own = Kind ),
    memberchk(piece(_, Owner, Own), Pieces).

perform(clear(Cells), View, state(Layers, Marks), state(Next, Marks)) :-
    cells(Cells, View, state(Layers, Marks), Set),
    maplist(filled([], Set), Layers, Next).

% Empties From, and gives each of To what the first of From held.
perform(carry(From, To), View, state(Layers, Marks), state(Next, Marks)) :-
    cells(From, View, state(Layers, Marks), Left),
    cells(To, View, state(Layers, Marks), Reached),
    First is Left /\ -Left,
    Kept is \(Left \/ Reached),
    maplist(carried(First, Reached, Kept), Layers, Next).

carried(First, Reached, Kept, Key-Old, Key-New) :-
    ( Old /\ First =:= 0 -> New is Old /\ Kept ; New is (Old /\ Kept) \/ Reached ).

% Makes the pieces on the Cells the Side's, where it has their kind.
perform(convert(Side, Cells), View, state([X, O, Neither|Kinds], Marks), state(Next, Marks)) :-
    side_meant(Side, View, Owner),
    cells(Cells, View, state([X, O, Neither|Kinds], Marks), Set),
    findall(OfKind, (member(Kind-OfKind, Kinds), piece_meant(Owner, Kind, _)), Found),
    sum_list(Found, Convertible),
    Converted is Set /\ Convertible,
    maplist(filled([Owner], Converted), [X, O, Neither], Sides),
    append(Sides, Kinds, Next).

perform(require(Fact), View, State, State) :- holds(Fact, View, State).

perform(One then Another, View, State, Next) :-
    perform(One, View, State, Between),
    perform(Another, View, Between, Next).

perform(One or Another, View, State, Next) :-
    perform(One, View, State, Next) ; perform(Another, View, State, Next).

perform(or_else(One, Another), View, State, Next) :-
    ( perform(One, View, State, Made) *-> Next = Made ; perform(Another, View, State, Next) ).

perform(repeat(Move), View, State, Next) :- repeated(Move, View, [State], [State], Next).

% Breadth first, and never from the same state twice.
repeated(_, _, Latest, _, State) :- member(State, Latest).
repeated(Move, View, Latest, Seen, State) :-
    findall(Next, (member(Last, Latest), perform(Move, View, Last, Next)), Found),
    sort(Found, Reached),
    ord_union(Seen, Reached, All, New),
    New \== [],
    repeated(Move, View, New, All, State).

% Those ways to make the Move after which the Number is greatest.
perform(most(Number, Move), View, State, Next) :-
    findall(After, perform(Move, View, State, After), All),
    greatest(Number, View, All, Best),
    member(Next, Best).

% A turn begun here by `may` and `afterwards` alone. Within itself it cannot be done.
perform(any_move, view(You, _, turn(Rules, _, Moment, outer)), state(Layers, _), Next) :-
    bare_turn(Rules, view(You, none, turn(Rules, Layers, Moment, inner)), state(Layers, []), Next).

perform(turn, view(You, _, turn(Rules, _, Moment, Nesting)), state(Layers, _), Next) :-
    legal_turn(view(You, none, turn(Rules, Layers, Moment, Nesting)), state(Layers, []), Next).

perform(if(Fact, One, Another), View, State, Next) :-
    chosen(Fact, One, Another, View, State, Move),
    perform(Move, View, State, Next).

perform(along(Ways, Move), View, State, Next) :-
    each_way(Ways, View, Onward),
    perform(Move, Onward, State, Next).

perform(opponent(Move), View, State, Next) :-
    opposed(View, Theirs),
    perform(Move, Theirs, State, Next).
