
% Reasons with a translated game description. A question is a state, and the answer is a list:
%   (over (GOAL...) (GOAL...)), with each role's goals; or
%   (open (COUNT COUNT) STATE...), with each role's number of moves, and the next states if at most one
%   role has a choice.

:- dynamic g_true/1, g_does/2, g_role/1, g_init/1, g_base/1, g_legal/2, g_next/1, g_goal/2, g_terminal/0.
:- dynamic depends/2.

start([Text]) :-
    load_files(rules, [encoding(utf8), silent(true)]),
    findall(Role, g_role(Role), Listed),
    list_to_set(Listed, Roles),
    all(Fact, g_init(Fact), Initial),
    all(Fact, g_base(Fact), Base),
    text([Roles, Initial, Base], Text).

answer(Line, [Text]) :-
    term_string(State, Line),
    suppose(g_true(_), Fact, g_true(Fact), State),
    findall(Role, g_role(Role), Listed),
    list_to_set(Listed, [First, Second]),
    (   g_terminal
    ->  all(Goal, g_goal(First, Goal), Ours),
        all(Goal, g_goal(Second, Goal), Theirs),
        text([over, Ours, Theirs], Text)
    ;   all(Move, g_legal(First, Move), Ours),
        all(Move, g_legal(Second, Move), Theirs),
        maplist(length, [Ours, Theirs], Counts),
        findall(Next,
                ( min_list(Counts, 1), member(One, Ours), member(Other, Theirs),
                  suppose(g_does(_, _), Role-Move, g_does(Role, Move), [First-One, Second-Other]),
                  all(Fact, g_next(Fact), Next) ),
                Nexts),
        text([open, Counts|Nexts], Text)
    ).

all(Template, Goal, Set) :- findall(Template, Goal, Bag), sort(Bag, Set).

% Replaces all facts of one kind, and forgets what followed from them.
suppose(Kind, Item, Fact, Items) :-
    retractall(Kind),
    forall(member(Item, Items), assertz(Fact)),
    functor(Kind, Name, _),
    forall(depends(Name, Tabled), abolish_table_subgoals(Tabled)).

text(Term, Text) :- with_output_to(string(Text), write_sexp(Term)).

write_sexp(Term) :-
    (   is_list(Term) -> write('('), forall(member(Item, Term), (write_sexp(Item), write(' '))), write(')')
    ;   compound(Term) -> Term =.. Items, write_sexp(Items)
    ;   var(Term) -> throw(refused('a rule leaves a variable of its head without a value'))
    ;   write(Term)
    ).
