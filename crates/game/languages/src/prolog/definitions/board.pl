%% The board

% A set of cells is an integer, with a bit for each place on the grid, row by row from the top.
place_bit(Row-Column, Bit) :- board_size(_, Width), Bit is 1 << (Row * Width + Column).

:- table board_size/2.
board_size(Height, Width) :-
    initial_board([Row|Rows], _),
    length([Row|Rows], Height),
    length(Row, Width).

% The places that are no holes, counted from 0.
cell(Row-Column) :-
    initial_board(Board, _),
    nth0(Row, Board, Contents),
    nth0(Column, Contents, Content),
    Content \== hole.

:- table all_cells/1.
all_cells(Set) :- findall(Place, cell(Place), Places), places_set(Places, Set).

places_set(Places, Set) :- maplist(place_bit, Places, Bits), foldl(united, Bits, 0, Set).

united(One, Another, Set) :- Set is One \/ Another.

% Each cell of a Set, as a set of its own.
each_cell(Set, Cell) :-
    Set =\= 0,
    Lowest is Set /\ -Set,
    ( Cell = Lowest ; Rest is Set - Lowest, each_cell(Rest, Cell) ).

% Every piece(Letter, Side, Kind), in the order of the kinds.
:- table all_pieces/1.
all_pieces(Pieces) :-
    findall(Piece, (stated(Statement), declares(Statement, Piece)), Found),
    ( Found == [] -> Pieces = [piece(x, x, "piece"), piece(o, o, "piece")] ; Pieces = Found ).

declares(Statement, piece(Letter, Side, Kind)) :-
    member(Statement-Side, [piece_kind(Kind, Text, _)-x, piece_kind(Kind, _, Text)-o,
                            neutral_kind(Kind, Text)-neither]),
    Text \== "",
    atom_string(Letter, Text).

% Whose piece each Letter is: x, o or neither.
declared_piece(Letter, Side) :- all_pieces(Pieces), member(piece(Letter, Side, _), Pieces).

% Within a turn, a board is its layers: a Key-Set pair for each side and for each kind.
board_layers(Board, Layers) :-
    all_pieces(Pieces),
    findall(Kind-0, member(piece(_, _, Kind), Pieces), Repeated),
    sort(Repeated, Kinds),
    append(Board, Contents),
    foldl(add_content(Pieces), Contents, [x-0, o-0, neither-0|Kinds]-1, Layers-_).

add_content(Pieces, Content, Layers-Bit, NewLayers-NextBit) :-
    NextBit is Bit << 1,
    (   memberchk(piece(Content, Side, Kind), Pieces)
    ->  maplist(filled([Side, Kind], Bit), Layers, NewLayers)
    ;   NewLayers = Layers
    ).

% A layer in which the Cells are set if it has one of the Keys, and else are not.
filled(Keys, Cells, Key-Old, Key-New) :-
    ( memberchk(Key, Keys) -> New is Old \/ Cells ; New is Old /\ \Cells ).

layers_board(Layers, Board) :-
    initial_board(Start, _),
    all_pieces(Pieces),
    findall(Letter-Set, (member(piece(Letter, Side, Kind), Pieces),
                         memberchk(Side-Owned, Layers),
                         memberchk(Kind-OfKind, Layers),
                         Set is Owned /\ OfKind), Sets),
    foldl(row_contents(Sets), Start, Board, 0, _).

row_contents(_, [], [], Index, Index).
row_contents(Sets, [AtStart|Rest], [Content|Contents], Index, End) :-
    (   member(Letter-Set, Sets), getbit(Set, Index) =:= 1
    ->  Content = Letter
    ;   AtStart == hole
    ->  Content = hole
    ;   Content = none
    ),
    Next is Index + 1,
    row_contents(Sets, Rest, Contents, Next, End).

occupied_in([x-X, o-O, neither-Neither|_], Set) :- Set is X \/ O \/ Neither.

row_number(Row, Number) :-
    setting(notation(Notation), notation("rows down")),
    board_size(Height, _),
    ( Notation == "rows down" -> Number is Row + 1 ; Number is Height - Row ).

% The places with these Names, such as "a1 b2".
named_places(Names, Places) :-
    string_lower(Names, Small),
    split_string(Small, ", \t\n\x0d\", "", Parts),
    exclude(==(""), Parts, Each),
    setting(notation(Notation), notation("rows down")),
    maplist(named_place(Notation), Each, Places).

named_place(Notation, Name, Row-Column) :-
    (   Notation == "rows up without i"
    ->  Letters = "abcdefghjklmnopqrstu"
    ;   Letters = "abcdefghijklmnopqrst"
    ),
    sub_string(Name, 0, 1, _, Letter),
    sub_string(Letters, Column, 1, _, Letter),
    !,
    sub_string(Name, 1, _, 0, Digits),
    number_string(Number, Digits),
    once((cell(Row-Column), row_number(Row, Number))).
named_place(Notation, Name, Place) :-
    board_size(Height, _),
    initial_board(Board, _),
    findall(Row-Column, (nth0(Row, Board, Contents),
                         nth0(Column, Contents, _),
                         (Height - Row + Column) mod 2 =:= 1), Dark),
    ( Notation == "numbered up" -> reverse(Dark, Counted) ; Counted = Dark ),
    number_string(Number, Name),
    nth1(Number, Counted, Place).

% The Way leads from one place to another.
leads(leap(Down, Right), Row-Column, ToRow-ToColumn) :-
    cell(Row-Column),
    ToRow is Row + Down,
    ToColumn is Column + Right,
    ToRow >= 0,
    ToColumn >= 0,
    cell(ToRow-ToColumn).
leads(link(Down, Right), From, To) :-
    lattice_links(Down, Right),
    leads(leap(Down, Right), From, To).
leads(link(Down, Right), From, To) :-
    stated(Statement),
    links(Statement, One-Another, OneDown-OneRight),
    member((From-To)/Sign, [(One-Another)/1, (Another-One)/(-1)]),
    Down =:= Sign * OneDown,
    Right =:= Sign * OneRight.

lattice_links(Down, Right) :-
    setting(lattice(Lattice), lattice("squares")),
    memberchk(Lattice-Slants, ["squares"-[0, 1, -1], "points"-[0], "hexagons"-[0, -1],
                               "hexagons leaning left"-[0, 1]]),
    Down-Right \== 0-0,
    Slant is Down * Right,
    memberchk(Slant, Slants).

% links(Statement, One-Another, Down-Right): the Statement links two places, whatever the lattice.
:- dynamic links/3.

% A line links each cell along it to the next.
links(drawn_line(Names), (Row-Column)-(ToRow-ToColumn), Down-Right) :-
    named_places(Names, Corners),
    nextto(From, To, Corners),
    From \== To,
    findall(Place, on_the_way(From, To, Place), Between),
    append([From|Between], [To], Line),
    nextto(Row-Column, ToRow-ToColumn, Line),
    Down is sign(ToRow - Row),
    Right is sign(ToColumn - Column).

% A curve keeps its heading however it bends.
links(curve(Heading, Names), One-Another, Way) :-
    memberchk(Heading-Way, ["east"-(0-1), "south"-(1-0), "southeast"-(1-1),
                            "southwest"-(1-(-1))]),
    named_places(Names, Places),
    nextto(One, Another, Places),
    One \== Another.

% The cells that lie straight between two places.
on_the_way(FromRow-FromColumn, ToRow-ToColumn, Row-Column) :-
    Down is ToRow - FromRow,
    Right is ToColumn - FromColumn,
    Down * Right * (abs(Down) - abs(Right)) =:= 0,
    Last is max(abs(Down), abs(Right)) - 1,
    between(1, Last, Steps),
    Row is FromRow + Steps * sign(Down),
    Column is FromColumn + Steps * sign(Right),
    cell(Row-Column).
