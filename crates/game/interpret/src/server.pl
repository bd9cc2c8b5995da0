
% Runs a person's rules in the module `rules`. Their clauses are read as data, and none runs until the
% sandbox has found that all it can call is safe.

:- use_module(library(sandbox)).
% The sandbox learns from these libraries which of their predicates are safe.
:- use_module(library(aggregate), []).
:- use_module(library(solution_sequences), []).
:- use_module(library(yall), []).
:- use_module(library(dif), []).

start([Side, Text, Letters, Past]) :-
    set_module(rules:base(system)),
    terms(rules, Terms),
    forall(member(Line-Term, Terms), at_line(Line, add(Term))),
    add_background(Terms),
    forall(member(Line-(_ :- Body), Terms), at_line(Line, vet_early(Body))),
    ( defines(Terms, remembers), defines(Terms, legal_move_after(_, _, _, _)) -> Past = remembers ; Past = forgets ),
    maplist(vet, [initial_board(_, _), legal_move(_, _, _), outcome(_, _, _)]),
    ( Past == remembers -> maplist(vet, [legal_move_after(_, _, _, _), outcome_after(_, _, _, _)]) ; true ),
    letters(Terms, Letters),
    ( rules:initial_board(Board, Player) -> true ; throw(refused('initial_board/2 has no solution')) ),
    ( ground(Player), side(Side, Player) -> true ; throw(refused(Player, 'is not player_x or player_o')) ),
    board_text(Board, Text).

% The letters of x's pieces, of o's and of the neutral ones, between slashes.
letters(Terms, Letters) :-
    (   defines(Terms, declared_piece(_, _))
    ->  vet(declared_piece(_, _)),
        findall(Letter-Side, rules:declared_piece(Letter, Side), Pieces)
    ;   Pieces = [x-x, o-o]
    ),
    forall(member(Letter-Side, Pieces), add_piece(Letter, Side)),
    findall(Own, (member(Side, [x, o, neither]),
                  findall(Letter, member(Letter-Side, Pieces), Each),
                  atomic_list_concat(Each, Own)), All),
    atomic_list_concat(All, /, Letters).

add_piece(Letter, Side) :-
    (   atom(Letter), atom_length(Letter, 1), char_type(Letter, graph), atom(Side), memberchk(Side, [x, o, neither])
    ->  assertz(piece_sign(Letter, Letter))
    ;   throw(refused(Letter-Side, 'is not a letter with x, o or neither'))
    ).

answer(Line, Words) :-
    split_string(Line, " ", "", [SideText|Texts]),
    atom_string(Side, SideText),
    side(Side, Player),
    maplist(text_board, Texts, [Board|History]),
    (   ask_outcome(History, Player, Board, Outcome)
    ->  (   atom(Outcome), memberchk(Outcome, [x_wins, o_wins, draw])
        ->  Words = [Outcome]
        ;   throw(refused(Outcome, 'is not x_wins, o_wins or draw'))
        )
    ;   findall(Next, (ask_move(History, Player, Board, After), board_text(After, Next)), Nexts),
        sort(Nexts, Distinct),
        Words = [none|Distinct]
    ).

ask_outcome([], Player, Board, Outcome) :- !, rules:outcome(Player, Board, Outcome).
ask_outcome(History, Player, Board, Outcome) :- rules:outcome_after(History, Player, Board, Outcome).

ask_move([], Player, Board, Next) :- !, rules:legal_move(Player, Board, Next).
ask_move(History, Player, Board, Next) :- rules:legal_move_after(History, Player, Board, Next).

side(x, player_x).
side(o, player_o).

:- dynamic piece_sign/2.
piece_sign('.', none).
piece_sign(#, hole).

text_board(Text, Board) :- split_string(Text, "/", "", Rows), maplist(text_row, Rows, Board).

text_row(Text, Pieces) :- string_chars(Text, Signs), maplist(piece_sign, Signs, Pieces).

board_text(Board, Text) :-
    (   ground(Board), is_list(Board), maplist(row_text, Board, Rows)
    ->  atomic_list_concat(Rows, /, Text)
    ;   throw(refused(Board, 'is not a list of rows of none, hole and the pieces'))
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
        at_line(Line, declare_operator(Term)),
        Terms = [Line-Term|Rest],
        terms_in(In, Rest)
    ).

% An operator changes how the rest is read, and only in the module `rules`.
declare_operator(Term) :-
    (   subsumes_term((:- op(_, _, _)), Term), Term = (:- op(Priority, Type, Name)), atom(Name)
    ->  op(Priority, Type, rules:Name)
    ;   true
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
directive(op(_, _, Name)) :- atom(Name).
directive(encoding(utf8)).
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
