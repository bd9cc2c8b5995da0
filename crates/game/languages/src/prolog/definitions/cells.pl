%% Cells

% cells(Cells, View, State, Set)
:- discontiguous cells/4.

cells(everywhere, _, _, Set) :- all_cells(Set).

cells(empty, _, state(Layers, _), Set) :-
    all_cells(All),
    occupied_in(Layers, Occupied),
    Set is All - Occupied.

cells(pieces(Side), View, state(Layers, _), Set) :-
    side_meant(Side, View, Owner),
    memberchk(Owner-Set, Layers).

cells(of_kind(Kind), _, state(Layers, _), Set) :-
    ( Kind == any_kind -> occupied_in(Layers, Set) ; memberchk(Kind-Set, Layers) ).

cells(rows(From, To), view(You, _, _), _, Set) :- band(rows, From, To, You, Set).

cells(columns(From, To), view(You, _, _), _, Set) :- band(columns, From, To, You, Set).

% The rows or the columns from one number to another.
:- table band/5.
band(Axis, From, To, You, Set) :-
    fixed_values([From, To], You, [Least, Most]),
    findall(Row-Column, (cell(Row-Column),
                         ( Axis == rows -> row_number(Row, Number) ; Number is Column + 1 ),
                         between(Least, Most, Number)), Places),
    places_set(Places, Set).

cells(ranks(From, To), view(You, _, _), _, Set) :- ranks_set(From, To, You, Set).

% The rows that lie across your way, counted from 1 at your end.
:- table ranks_set/4.
ranks_set(From, To, You, Set) :-
    fixed_values([From, To], You, [Least, Most]),
    as_faced(1, 0, You, Down, Right),
    board_size(Height, Width),
    findall(Row-Column, (cell(Row-Column),
                         memberchk([Down, Right, Rank],
                                   [[1, 0, Row + 1], [-1, 0, Height - Row],
                                    [0, 1, Column + 1], [0, -1, Width - Column]]),
                         Least =< Rank,
                         Rank =< Most), Places),
    places_set(Places, Set).

cells(squares(Names), _, _, Set) :- named_set(Names, Set).

:- table named_set/2.
named_set(Names, Set) :- named_places(Names, Places), places_set(Places, Set).

cells(marked(Name), _, state(_, Marks), Set) :-
    ( memberchk(Name-Marked, Marks) -> Set = Marked ; Set = 0 ).

cells(One and Another, View, State, Set) :-
    cells(One, View, State, Left),
    ( Left == 0 -> Set = 0 ; cells(Another, View, State, Right), Set is Left /\ Right ).

cells(One or Another, View, State, Set) :-
    cells(One, View, State, Left),
    cells(Another, View, State, Right),
    Set is Left \/ Right.

cells(not(Cells), View, State, Set) :-
    all_cells(All),
    cells(Cells, View, State, Within),
    Set is All - Within.

% Where the Path leads from any of the Cells.
cells(reach(Cells, Path), View, State, Set) :-
    cells(Cells, View, State, From),
    ( From == 0 -> Set = 0 ; follow(Path, forth, View, State, From, Set) ).

cells(first(Cells), View, State, Set) :- cells(Cells, View, State, All), Set is All /\ -All.

% Each of the Cells for which the Fact holds while it alone has the mark.
cells(those(Name, Cells, Fact), View, State, Set) :-
    cells(Cells, View, State, All),
    findall(Cell, (each_cell(All, Cell),
                   with_mark(Name, Cell, State, Marked),
                   holds(Fact, View, Marked)), Found),
    sum_list(Found, Set).

% The union of the Cells after each way to make the Move.
cells(gather(Cells, Move), View, State, Set) :-
    findall(Some, (perform(Move, View, State, After), cells(Cells, View, After, Some)), Found),
    foldl(united, Found, 0, Set).

cells(at_turn_start(Cells), View, state(_, Marks), Set) :-
    View = view(_, _, turn(_, Layers, _, _)),
    cells(Cells, View, state(Layers, Marks), Set).

cells(if(Fact, One, Another), View, State, Set) :-
    chosen(Fact, One, Another, View, State, Cells),
    cells(Cells, View, State, Set).

cells(along(Ways, Cells), View, State, Set) :-
    findall(Some, (each_way(Ways, View, Onward), cells(Cells, Onward, State, Some)), Found),
    foldl(united, Found, 0, Set).

cells(opponent(Cells), View, State, Set) :- opposed(View, Theirs), cells(Cells, Theirs, State, Set).

% The Cells as the last turn began. Where that is not known, as this one did.
cells(previously(Cells), View, _, Set) :-
    View = view(_, _, turn(_, _, Moment, _)),
    Moment = moment(_, _, Before, _),
    ( Before = moment(_, _, _, _) -> Then = Before ; Then = Moment ),
    at_moment(Then, View, Earlier, State),
    cells(Cells, Earlier, State, Set).

cells(always(Cells), View, _, Set) :- recalled(always(Cells), View, Set).
