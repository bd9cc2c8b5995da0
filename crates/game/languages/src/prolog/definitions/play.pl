%% Play

% A board is a list of rows of none, hole and the pieces' letters. A Player is player_x or player_o.
legal_move(Player, Board, Next) :- legal_move_after([], Player, Board, Next).

% The Outcome is x_wins, o_wins or draw. A player with no move, where there is no outcome, draws.
outcome(Player, Board, Outcome) :- outcome_after([], Player, Board, Outcome).

% The History is the boards before the Board, oldest first, or [] if they are not known.
legal_move_after(History, Player, Board, Next) :-
    position(History, Player, Board, View, State),
    setof(Layers, Marks^legal_turn(View, State, state(Layers, Marks)), All),
    member(Layers, All),
    layers_board(Layers, Next).

outcome_after(History, Player, Board, Outcome) :-
    position(History, Player, Board, view(_, _, Turn), State),
    Turn = turn(Rules, _, _, _),
    member(Rule, Rules),
    ending(Rule, Fact, You, Found),
    holds(Fact, view(You, none, Turn), State),
    !,
    Outcome = Found.

% These rules depend on the History.
remembers.

% Where an ending holds of both sides, x has the win.
ending(win(Fact), Fact, x, x_wins).
ending(win(Fact), Fact, o, o_wins).
ending(lose(Fact), Fact, o, x_wins).
ending(lose(Fact), Fact, x, o_wins).
ending(draw(Fact), Fact, x, draw).
ending(draw(Fact), Fact, o, draw).

% An operator is asked in a view(You, Onward, Turn) and of a state(Layers, Marks). The Turn is
% turn(Rules, LayersAtItsStart, Moment, Nesting), and its Nesting is `inner` within any_move.
position(History, Player, Board, view(You, none, turn(Rules, Layers, Moment, outer)), State) :-
    statements(Rules),
    player_side(Player, You),
    reverse(History, Earlier),
    moment([Board|Earlier], You, Moment),
    Moment = moment(_, Layers, _, _),
    State = state(Layers, []).

% The start of a turn: moment(Mover, Layers, Before, Memo). The oldest board that is known, unless
% it is the start of the game, is assumed to have come from there in one turn.
moment([Board|Earlier], Mover, moment(Mover, Layers, Before, memo([]))) :-
    board_layers(Board, Layers),
    initial_board(Start, _),
    other_side(Mover, Other),
    (   Earlier \== []
    ->  moment(Earlier, Other, Before)
    ;   Board == Start
    ->  Before = none
    ;   moment([Start], Other, Assumed),
        Before = assumed(Assumed)
    ).

player_side(player_x, x).
player_side(player_o, o).

other_side(x, o).
other_side(o, x).

% A turn by all the rules.
legal_turn(View, State, End) :-
    View = view(_, _, turn(Rules, _, _, _)),
    (   preferred_turn(Rules, View, State, Turn)
    *-> End = Turn
    ;   once((member(if_stuck(Move), Rules), perform(Move, View, State, _))),
        perform(Move, View, State, End)
    ).

% With nothing to prefer, one turn is found without the others.
preferred_turn(Rules, View, State, End) :-
    (   ( memberchk(insist(_), Rules) ; memberchk(maximize(_), Rules) )
    ->  findall(Turn, allowed_turn(Rules, View, State, Turn), Allowed),
        foldl(prefer(View), Rules, Allowed, Preferred),
        member(End, Preferred)
    ;   allowed_turn(Rules, View, State, End)
    ).

prefer(View, insist(Fact), Turns, Best) :- include(holds(Fact, View), Turns, Best), Best \== [], !.
prefer(View, maximize(Number), Turns, Best) :- !, greatest(Number, View, Turns, Best).
prefer(_, _, Turns, Turns).

% Those of the States in which the Number is greatest.
greatest(Number, View, States, Best) :-
    maplist(value(Number, View), States, Values),
    pairs_keys_values(Pairs, Values, States),
    findall(State, (max_list(Values, Most), member(Most-State, Pairs)), Best).

allowed_turn(Rules, View, State, End) :-
    bare_turn(Rules, View, State, End),
    \+ ( member(forbid(Fact), Rules), holds(Fact, View, End) ).

% A turn by `may` and `afterwards` alone.
bare_turn(Rules, View, State, End) :-
    member(may(Move), Rules),
    perform(Move, View, State, Begun),
    go_on_afterwards(Rules, View, Begun, End).

go_on_afterwards([], _, End, End).
go_on_afterwards([Rule|Rules], View, State, End) :-
    ( Rule = afterwards(Move) -> perform(Move, View, State, Next) ; Next = State ),
    go_on_afterwards(Rules, View, Next, End).

% The rules in their order, with every idea written out.
:- table statements/1.
statements(All) :-
    findall(Part, (rule(Rule), written_out(Rule, Whole), statement_in(Whole, Part)), All).

:- dynamic rule/1.

statement_in(One and Another, Part) :- !, ( statement_in(One, Part) ; statement_in(Another, Part) ).
statement_in(Part, Part).

% A use of an idea stands for its body, with each argument in place of its parameter.
:- dynamic (means)/2.
written_out(Term, Term) :- \+ callable(Term), !.
written_out(Term, Plain) :-
    Term =.. [Name|Arguments],
    same_length(Arguments, Parameters),
    Head =.. [Name|Parameters],
    (   Head:_ means Body
    ->  maplist(stands_for, Parameters, Arguments),
        written_out(Body, Plain)
    ;   maplist(written_out, Arguments, Parameters),
        Plain = Head
    ).

stands_for(Argument:_, Argument).

stated(Statement) :- statements(All), member(Statement, All).

% The Statement as the rules have it, or else the Usual one.
setting(Statement, Usual) :- ( stated(Statement) -> true ; Statement = Usual ).

side_meant(you, view(You, _, _), You).
side_meant(other, view(You, _, _), Other) :- other_side(You, Other).
side_meant(x, _, x).
side_meant(o, _, o).
side_meant(neither, _, neither).

opposed(view(You, Onward, Turn), view(Other, Onward, Turn)) :- other_side(You, Other).

% The View with each of the Ways as onward.
each_way(Ways, view(You, Onward, Turn), view(You, Way, Turn)) :-
    directions(Ways, You, Onward, All),
    member(Way, All).

% The first of two terms if the Fact holds, and else the second.
chosen(Fact, One, Another, View, State, Term) :-
    ( holds(Fact, View, State) -> Term = One ; Term = Another ).
