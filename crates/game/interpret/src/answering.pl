% Answers each line of standard input with a line. The file that follows defines start/1 and answer/2.

serve :-
    % With a second thread, SWI-Prolog can hang instead of ending when its memory runs out.
    set_prolog_gc_thread(false),
    stream_property(Out, alias(user_output)),
    set_stream(Out, encoding(utf8)),
    set_stream(user_input, encoding(utf8)),
    prompt(_, ''),
    % What the rules print is not an answer.
    open_null_stream(Null),
    set_stream(Null, alias(user_output)),
    set_output(Null),
    reply(Out, start),
    repeat,
    read_line_to_string(user_input, Line),
    ( Line == end_of_file -> ! ; reply(Out, answer(Line)), fail ).

reply(Out, Goal) :-
    catch(call(Goal, Words), Error, true),
    (   var(Error)
    ->  atomic_list_concat([ok|Words], ' ', Text)
    ;   ( subsumes_term(at(_, _), Error) -> Error = at(Line, Inner) ; Line = 0, Inner = Error ),
        cause(Inner, Parts),
        with_output_to(string(Raw), maplist(write_part, [error, Line|Parts])),
        normalize_space(atom(Text), Raw)
    ),
    format(Out, "~w~n", [Text]),
    flush_output(Out).

write_part(Part) :- write_term(Part, [max_depth(12), cycles(true), spacing(next_argument)]), write(' ').

% The rules can throw any term, so none is used as a format or given to the message system.
cause(Error, Parts) :- known_cause(Pattern, Parts), subsumes_term(Pattern, Error), !, Pattern = Error.
cause(Error, ['the rules raise', Error]).

known_cause(refused(What), [What]).
known_cause(refused(What, Why), [What, Why]).
known_cause(error(syntax_error(What), _), ['syntax error:', What]).
known_cause(error(existence_error(procedure, _:Name/Arity), _), ['unknown predicate', Name/Arity]).
known_cause(error(resource_error(_), _), ['the rules run out of memory, as in an endless recursion']).
known_cause(error(What, context(_:Where, _)), [Where, raises, What]).
known_cause(error(What, _), ['the rules raise', What]).
