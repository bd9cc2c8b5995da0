%% Ways and paths

% A way is link(Down, Right), to the neighbour that lies that way, or leap(Down, Right).
:- table directions/4.
directions(Ways, You, Onward, All) :-
    findall(Way, way(Ways, You, Onward, Way), Found),
    sort(Found, All).

% way(Ways, You, Onward, Way)
:- discontiguous way/4.

way(compass(Rows, Columns), You, _, link(Down, Right)) :-
    fixed_values([Rows, Columns], You, [FarDown, FarRight]),
    Down is sign(FarDown),
    Right is sign(FarRight).

way(step(Ahead, Aside), You, _, link(Down, Right)) :-
    as_faced(Ahead, Aside, You, FarDown, FarRight),
    Down is sign(FarDown),
    Right is sign(FarRight).

way(leap(Ahead, Aside), You, _, leap(Down, Right)) :- as_faced(Ahead, Aside, You, Down, Right).

% The rows and columns that lie so far ahead of You, and so far to your right.
as_faced(Ahead, Aside, You, Down, Right) :-
    fixed_values([Ahead, Aside], You, [Forward, Sideways]),
    setting(x_faces(Facing), x_faces("down")),
    memberchk(Facing-[Rows, Columns],
              ["down"-[1, 0], "up"-[-1, 0], "right"-[0, 1], "left"-[0, -1]]),
    memberchk(You-Sign, [x-1, o-(-1)]),
    Down is Sign * (Forward * Rows + Sideways * Columns),
    Right is Sign * (Forward * Columns - Sideways * Rows).

way(onward, _, Onward, Onward).

way(One or Another, You, Onward, Way) :-
    way(One, You, Onward, Way) ; way(Another, You, Onward, Way).

way(reversed(Ways), You, Onward, Way) :- way(Ways, You, Onward, Forth), opposite(Forth, Way).

opposite(link(Down, Right), link(Up, Left)) :- Up is -Down, Left is -Right.
opposite(leap(Down, Right), leap(Up, Left)) :- Up is -Down, Left is -Right.

% Each link, turned clockwise by eighths, or by sixths among hexagons.
way(turned(Number, Ways), You, Onward, Way) :-
    fixed_values([Number], You, [Steps]),
    setting(lattice(Lattice), lattice("squares")),
    Eight = [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]],
    findall(link(Down, Right),
            (member([Down, Right], Eight),
             ( sub_string(Lattice, 0, _, _, "hexagons") -> lattice_links(Down, Right) ; true )),
            Compass),
    way(Ways, You, Onward, Link),
    nth0(From, Compass, Link),
    length(Compass, Count),
    To is (From + Steps) mod Count,
    nth0(To, Compass, Way).

% follow(Path, Sense, View, State, From, To), where the Sense is forth or back.
:- discontiguous follow/6.

follow(go(Ways), Sense, view(You, Onward, _), _, From, To) :-
    shifts(Ways, Sense, You, Onward, Shifts),
    shifted(Shifts, From, 0, To).

% A Distance-Set pair for each distance, in bits, that one step takes a set of cells.
:- table shifts/5.
shifts(Ways, Sense, You, Onward, Shifts) :-
    directions(Ways, You, Onward, All),
    findall(Shift, (member(Forth, All),
                    ( Sense == back -> opposite(Forth, Way) ; Way = Forth ),
                    way_shift(Way, Shift)), Shifts).

:- table way_shift/2.
way_shift(Way, Distance-Set) :-
    setof(Place, moves_by(Way, Place, Distance), Places),
    places_set(Places, Set).

moves_by(Way, Row-Column, Distance) :-
    board_size(_, Width),
    leads(Way, Row-Column, ToRow-ToColumn),
    Distance is (ToRow - Row) * Width + ToColumn - Column.

shifted([], _, To, To).
shifted([Distance-Set|Shifts], From, SoFar, To) :-
    (   Distance >= 0
    ->  More is SoFar \/ ((From /\ Set) << Distance)
    ;   More is SoFar \/ ((From /\ Set) >> -Distance)
    ),
    shifted(Shifts, From, More, To).

follow(only(Cells), _, View, State, From, To) :- cells(Cells, View, State, Set), To is From /\ Set.

follow(One then Another, Sense, View, State, From, To) :-
    ( Sense == forth -> First-Second = One-Another ; First-Second = Another-One ),
    follow(First, Sense, View, State, From, Via),
    ( Via == 0 -> To = 0 ; follow(Second, Sense, View, State, Via, To) ).

follow(One or Another, Sense, View, State, From, To) :-
    follow(One, Sense, View, State, From, Left),
    follow(Another, Sense, View, State, From, Right),
    To is Left \/ Right.

follow(closure(Path), Sense, View, State, From, To) :-
    follow(Path, Sense, View, State, From, Next),
    More is From \/ Next,
    ( More == From -> To = From ; follow(closure(Path), Sense, View, State, More, To) ).

% Just so many times. There is no path if the Number is below 0.
follow(power(Number, Path), Sense, View, State, From, To) :-
    value(Number, View, State, Times),
    (   Times > 0
    ->  follow(Path, Sense, View, State, From, Next),
        Fewer is Times - 1,
        ( Next == From -> To = From ; follow(power(Fewer, Path), Sense, View, State, Next, To) )
    ;   Times == 0
    ->  To = From
    ;   To = 0
    ).

follow(back(Path), Sense, View, State, From, To) :-
    ( Sense == forth -> Other = back ; Other = forth ),
    follow(Path, Other, View, State, From, To).

follow(if(Fact, One, Another), Sense, View, State, From, To) :-
    chosen(Fact, One, Another, View, State, Path),
    follow(Path, Sense, View, State, From, To).

follow(along(Ways, Path), Sense, View, State, From, To) :-
    findall(Some, (each_way(Ways, View, Onward),
                   follow(Path, Sense, Onward, State, From, Some)), Found),
    foldl(united, Found, 0, To).

follow(opponent(Path), Sense, View, State, From, To) :-
    opposed(View, Theirs),
    follow(Path, Sense, Theirs, State, From, To).
