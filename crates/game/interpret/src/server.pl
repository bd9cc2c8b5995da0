
% Runs a person's rules in the module `rules`. Their clauses are read as data, and none runs until the
% sandbox has found that all it can call is safe.

:- use_module(library(sandbox)).
% The sandbox learns from these libraries which of their predicates are safe.
:- use_module(library(aggregate), []).
:- use_module(library(solution_sequences), []).
:- use_module(library(yall), []).
:- use_module(library(dif), []).

start([Side, Text]) :-
    set_module(rules:base(system)),
    terms(rules, Terms),
    forall(member(Line-Term, Terms), at_line(Line, add(Term))),
    add_background(Terms),
    forall(member(Line-(_ :- Body), Terms), at_line(Line, vet_early(Body))),
    maplist(vet, [initial_board(_, _), legal_move(_, _, _), outcome(_, _, _)]),
    ( rules:initial_board(Board, Player) -> true ; throw(refused('initial_board/2 has no solution')) ),
    ( ground(Player), side(Side, Player) -> true ; throw(refused(Player, 'is not player_x or player_o')) ),
    board_text(Board, Text).

answer(Line, Words) :-
    split_string(Line, " ", "", [SideText, Text]),
    atom_string(Side, SideText),
    side(Side, Player),
    split_string(Text, "/", "", Rows),
    maplist([Row, Pieces]>>(string_chars(Row, Signs), maplist(piece_sign, Signs, Pieces)), Rows, Board),
    (   rules:outcome(Player, Board, Outcome)
    ->  (   atom(Outcome), memberchk(Outcome, [x_wins, o_wins, draw])
        ->  Words = [Outcome]
        ;   throw(refused(Outcome, 'is not x_wins, o_wins or draw'))
        )
    ;   findall(Next, (rules:legal_move(Player, Board, After), board_text(After, Next)), Nexts),
        sort(Nexts, Distinct),
        Words = [none|Distinct]
    ).

side(x, player_x).
side(o, player_o).

piece_sign(x, x).
piece_sign(o, o).
piece_sign('.', none).

board_text(Board, Text) :-
    (   ground(Board), is_list(Board), maplist(row_text, Board, Rows)
    ->  atomic_list_concat(Rows, /, Text)
    ;   throw(refused(Board, 'is not a list of rows of x, o and none'))
    ).

row_text(Pieces, Text) :- is_list(Pieces), maplist(piece_sign, Signs, Pieces), atomic_list_concat(Signs, Text).

at_line(Line, Goal) :- catch(Goal, Error, throw(at(Line, Error))).

terms(File, Terms) :- setup_call_cleanup(open(File, read, In, [encoding(utf8)]), terms_in(In, Terms), close(In)).

terms_in(In, Terms) :-
    % Asking for the quasi-quotations keeps their parsers from running.
    catch(read_term(In, Term, [term_position(Place), module(rules), quasi_quotations(_)]),
          error(syntax_error(What), Where),
          (arg(2, Where, Line), throw(at(Line, error(syntax_error(What), _))))),
    (   Term == end_of_file
    ->  Terms = []
    ;   stream_position_data(line_count, Place, Line),
        Terms = [Line-Term|Rest],
        terms_in(In, Rest)
    ).

add(Term) :- \+ callable(Term), !, throw(refused(Term, 'is not a clause')).
add(:- Directive) :- !, ( ground(Directive), directive(Directive) -> true ; throw(refused('kibitz runs no directive', Directive)) ).
add(?- Directive) :- !, add(:- Directive).
add(Head --> Body) :- !, dcg_translate_rule(Head --> Body, Clause), add(Clause).
add(Clause) :-
    head(Clause, Head),
    % A head in another module could hook into the interpreter.
    ( callable(Head), Head \= _:_, Head \= (_ => _), Head \= (_ :- _) -> true ; throw(refused(Head, 'cannot be defined in rules')) ),
    assertz(rules:Clause).

head(Clause, Head) :- ( Clause = (Head :- _) -> true ; Head = Clause ).

directive(use_module(library(Name))) :-
    memberchk(Name, [aggregate, apply, assoc, dif, lists, ordsets, pairs, solution_sequences, yall]).
directive(style_check(_)).
directive(discontiguous(_)).
directive(dynamic(Names)) :- indicators(Names), dynamic(rules:Names).
directive(table(Names)) :- indicators(Names), dynamic(rules:Names), table(rules:Names).

indicators((Some, More)) :- indicators(Some), indicators(More).
indicators(Name/Arity) :- atom(Name), integer(Arity).

% Whatever of the background the rules do not define themselves.
add_background(Own) :-
    terms(background, Terms),
    forall(( member(_-Clause, [0-x_faces(down)|Terms]), head(Clause, Head), \+ defines(Own, Head) ),
           assertz(rules:Clause)),
    dynamic(rules:outcome/3).

defines(Terms, Head) :-
    functor(Head, Name, Arity),
    member(_-Clause, Terms),
    head(Clause, Theirs),
    functor(Theirs, Name, Arity).

% This only finds the line. What a helper calls may not be known until its caller is.
vet_early(Body) :- catch(vet(Body), refused('the sandbox cannot tell what a goal calls'), true).

vet(Goal) :- catch(safe_goal(rules:Goal), error(Error, Context), objection(Error, Context)).

objection(instantiation_error, _) :- !, throw(refused('the sandbox cannot tell what a goal calls')).
objection(existence_error(_, Goal), _) :- indicator(Goal, Name), !, throw(refused('unknown predicate', Name)).
objection(permission_error(_, _, Goal), Context) :-
    % The call that the person wrote, and not what it leads to.
    ( nonvar(Context), Context = sandbox(_, Callers) -> reverse([Goal|Callers], Chain) ; Chain = [Goal] ),
    ( member(Call, Chain), \+ is_own(Call) -> true ; Call = Goal ),
    indicator(Call, Name),
    !,
    throw(refused('the sandbox does not let rules call', Name)).
objection(Error, Context) :- throw(error(Error, Context)).

is_own(Call) :- strip_module(Call, _, Goal), predicate_property(rules:Goal, dynamic).

indicator(Call, Name/Arity) :- strip_module(Call, _, Goal), callable(Goal), functor(Goal, Name, Arity).
