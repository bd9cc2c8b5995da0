% The Square has a piece of the Player.
own(Player, Board, Square) :- owns(Player, Piece), holds(Board, Square, Piece).

% The Square has a piece of the Player's opponent.
enemy(Player, Board, Square) :- opponent(Player, Other), own(Other, Board, Square).

% The Square has no piece.
vacant(Board, Square) :- holds(Board, Square, none).

occupied(Board, Square) :- own(_, Board, Square).

% The next square that Way has a piece, or there is none.
supported(Board, Way, R-C) :-
    way(Way, Down, Across),
    square(R-C),
    R2 is R + Down,
    C2 is C + Across,
    \+ (square(R2-C2), vacant(Board, R2-C2)).

% To is some steps from From, and the squares between are vacant.
slide(Player, Direction, Board, From, To) :-
    step(Player, Direction, From, First),
    glide(Board, From, First, To).

glide(_, _, To, To).
glide(Board, Last, Here, To) :- vacant(Board, Here), beyond(Last, Here, Next), glide(Board, Here, Next, To).

% The squares are at most so many Steps apart.
within(Steps, R1-C1, R2-C2) :-
    square(R1-C1),
    square(R2-C2),
    Distance is max(abs(R2 - R1), abs(C2 - C1)),
    between(Distance, 20, Steps).

% The third square is as far past the second as that is past the first.
beyond(R1-C1, R2-C2, R3-C3) :-
    square(R1-C1),
    square(R2-C2),
    R3 is 2 * R2 - R1,
    C3 is 2 * C2 - C1,
    square(R3-C3).

% A piece of the Player on the Square would enclose some of the opponent's.
encloses(Player, Direction, Board, Square) :-
    distinct(Player/Direction/Square, enclosed(Player, Direction, Board, Square, _)).

% The Victim is in a run of the opponent's pieces from beside the Square up to one of the Player's.
enclosed(Player, Direction, Board, Square, Victim) :-
    step(Player, Direction, Square, First),
    closed_run(Player, Board, Square, First, Run),
    member(Victim, Run).

closed_run(Player, Board, Last, Here, [Here|Rest]) :-
    enemy(Player, Board, Here),
    beyond(Last, Here, Next),
    (own(Player, Board, Next) -> Rest = [] ; closed_run(Player, Board, Here, Next, Rest)).

at_most(Player, Board, Most) :- pieces(Player, Board, Count), between(Count, 400, Most).

at_least(Player, Board, Least) :- pieces(Player, Board, Count), between(0, Count, Least).

has_more(Player, Board) :-
    opponent(Player, Other),
    pieces(Player, Board, Ours),
    pieces(Other, Board, Theirs),
    Ours > Theirs.

pieces(Player, Board, Count) :- player(Player), aggregate_all(count, own(Player, Board, _), Count).

% To is one step from From, as the Player sees it.
step(Player, Direction, From, To) :-
    direction(Direction, Ahead, Aside),
    leap(Player, Ahead, Aside, From, To).

direction(forward, 1, 0).
direction(backward, -1, 0).
direction(sideways, 0, 1).
direction(diagonally_forward, 1, 1).
direction(diagonally_backward, -1, 1).
direction(straight, Ahead, Aside) :- member(Ahead/Aside, [1/0, -1/0, 0/1]).
direction(diagonally, Ahead, 1) :- member(Ahead, [1, -1]).
direction(any_way, Ahead, Aside) :- member(Way, [straight, diagonally]), direction(Way, Ahead, Aside).

% The second square is Ahead of the first, and Aside to the left or the right.
leap(Player, Ahead, Aside, R1-C1, R2-C2) :-
    heading(Player, Down, Across),
    between(-20, 20, Ahead),
    between(0, 20, Aside),
    (Side = Aside ; Aside > 0, Side is -Aside),
    square(R1-C1),
    R2 is R1 + Ahead * Down + Side * Across,
    C2 is C1 + Ahead * Across + Side * Down,
    square(R2-C2).

% The Player can go no further forward from this square.
far_row(Player, R-C) :-
    heading(Player, Down, Across),
    square(R-C),
    R2 is R + Down,
    C2 is C + Across,
    \+ square(R2-C2).

% The Player can go no further back from this Square.
home_row(Player, Square) :- opponent(Player, Other), far_row(Other, Square).

% A step forward adds these rows and columns. The players face each other.
heading(Player, Down, Across) :-
    x_faces(Way),
    way(Way, R, C),
    member(Player/Sign, [player_x/1, player_o/ -1]),
    Down is Sign * R,
    Across is Sign * C.

way(down, 1, 0).
way(up, -1, 0).
way(right, 0, 1).
way(left, 0, -1).

% The Player has Length pieces next to each other along the Axis.
line(Player, Board, Length, Axis) :-
    axis(Axis, Down, Across),
    own(Player, Board, Start),
    run(Player, Board, Start, Down/Across, Length).

axis(row, 0, 1).
axis(column, 1, 0).
axis(diagonal, 1, 1).
axis(diagonal, 1, -1).
axis(any, Down, Across) :- member(Axis, [row, column, diagonal]), axis(Axis, Down, Across).

run(_, _, _, _, 1).
run(Player, Board, R-C, Down/Across, Length) :-
    R2 is R + Down,
    C2 is C + Across,
    square(R2-C2),
    own(Player, Board, R2-C2),
    run(Player, Board, R2-C2, Down/Across, Rest),
    Length is Rest + 1.

% Next is the Board with a piece from the Player's cache on To.
put_piece(Player, To, Board, Next) :- own(Player, Next, To), rest_stays([To], Board, Next).

% Next is the Board with the Player's piece on From taken to To.
move_piece(Player, From, To, Board, Next) :-
    own(Player, Board, From),
    vacant(Next, From),
    own(Player, Next, To),
    rest_stays([From, To], Board, Next).

% Next is the Board with nothing on From.
take_piece(From, Board, Next) :- vacant(Next, From), rest_stays([From], Board, Next).

% Next is the Board with the Player's piece on From taken to To, and nothing on Over.
jump_piece(Player, From, Over, To, Board, Next) :-
    own(Player, Board, From),
    vacant(Next, From),
    vacant(Next, Over),
    own(Player, Next, To),
    rest_stays([From, Over, To], Board, Next).

pass(Board, Board).

% A pass, when only the opponent has a move that changes the Board.
forced_pass(Player, Board, Board) :-
    opponent(Player, Other),
    \+ can_change(Player, Board),
    once(can_change(Other, Board)).

can_change(Player, Board) :- dif(Board, Next), legal_move(Player, Board, Next).

% Next is the Board with the pieces that are enclosed from the Square turned into the Player's.
turn_enclosed(Player, Direction, Square, Board, Next) :-
    findall(Victim, enclosed(Player, Direction, Board, Square, Victim), Victims),
    maplist(own(Player, Next), Victims),
    rest_stays(Victims, Board, Next).

% Next is the Board without the pieces that are enclosed from the Square.
take_enclosed(Player, Direction, Square, Board, Next) :-
    findall(Victim, enclosed(Player, Direction, Board, Square, Victim), Victims),
    maplist(vacant(Next), Victims),
    rest_stays(Victims, Board, Next).

has_move(Player, Board) :- player(Player), once(legal_move(Player, Board, _)).

has_no_move(Player, Board) :- player(Player), \+ legal_move(Player, Board, _).

% The next row for player_x, and the previous one for player_o.
forward(Player, Row1, Row2) :-
    member(Player/Sign, [player_x/1, player_o/ -1]),
    row_to_int(Row1, R1),
    R2 is R1 + Sign,
    row_to_int(Row2, R2).

sideways(Col1, Col2) :- col_to_int(Col1, C1), col_to_int(Col2, C2), abs(C2 - C1) =:= 1.

% Three different squares on one straight line.
linear(Row1, Col1, Row2, Col2, Row3, Col3) :-
    named(Row1, Col1, R1-C1),
    named(Row2, Col2, R2-C2),
    named(Row3, Col3, R3-C3),
    is_set([R1-C1, R2-C2, R3-C3]),
    (R2 - R1) * (C3 - C1) =:= (C2 - C1) * (R3 - R1).

at(Row, Col, Board, Piece) :- named(Row, Col, Square), holds(Board, Square, Piece), piece(Piece).

at(Row, Col, Board, Piece, [Row, Col, Piece]) :- at(Row, Col, Board, Piece).

% The boards agree on every other square.
frame(Row, Col, Board1, Board2) :-
    at(Row, Col, Board1, _),
    at(Row, Col, Board2, _),
    named(Row, Col, Square),
    rest_stays([Square], Board1, Board2).

% Two squares hold P1 and P2 on one board, and P3 and P4 on the other. All others agree.
frame_obj([R1, C1, P1], [R2, C2, P2], [R1, C1, P3], [R2, C2, P4], Board1, Board2) :-
    at(R1, C1, Board1, P1),
    at(R2, C2, Board1, P2),
    at(R1, C1, Board2, P3),
    at(R2, C2, Board2, P4),
    named(R1, C1, One),
    named(R2, C2, Two),
    rest_stays([One, Two], Board1, Board2).

named(Row, Col, R-C) :- row_to_int(Row, R), col_to_int(Col, C).

row(Row) :- row_to_int(Row, _).

col(Col) :- col_to_int(Col, _).

row_to_int(Row, R) :- square(R-0), atom_concat(r, R, Row).

col_to_int(Col, C) :- square(0-C), atom_concat(c, C, Col).

inc(X, Y) :- between(-20, 19, X), Y is X + 1.

dec(X, Y) :- inc(Y, X).

% The boards agree on every square but the Changed ones.
rest_stays(Changed, Board, Next) :- foldl(row_stays(Changed), Board, Next, 0, _).

row_stays(Changed, Row, New, R, R2) :-
    R2 is R + 1,
    (memberchk(R-_, Changed) -> foldl(piece_stays(Changed, R), Row, New, 0, _) ; Row = New).

piece_stays(Changed, R, Piece, New, C, C2) :- C2 is C + 1, (memberchk(R-C, Changed) -> true ; Piece = New).

% The Board has the Piece on this square. An unknown board gets the shape of the initial one.
holds(Board, R-C, Piece) :-
    (var(Board) -> initial_board(Initial, _), maplist(same_length, Initial, Board) ; true),
    nth0(R, Board, Row),
    nth0(C, Row, Piece).

% A square is Row-Column, both counted from 0.
square(R-C) :-
    initial_board([Row|Rows], _),
    length(Rows, LastRow),
    length(Row, Columns),
    LastColumn is Columns - 1,
    between(0, LastRow, R),
    between(0, LastColumn, C).

player(player_x).
player(player_o).

opponent(player_x, player_o).
opponent(player_o, player_x).

piece(x).
piece(o).
piece(none).

empty(none).

owns(player_x, x).
owns(player_o, o).

owns_outcome(player_x, x_wins).
owns_outcome(player_o, o_wins).

owns_piece(Outcome, Piece) :- owns_outcome(Player, Outcome), owns(Player, Piece).

win_outcome(Outcome) :- owns_outcome(_, Outcome).

drawn(draw).
