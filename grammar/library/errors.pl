% Sequencing errors, put only where the vote outweighs them.

%!  error_weight(+Offset, +ReadLength, -Weight) is det.
%
%   How prone to errors a read's base at Offset is. The first has offset 0.

error_weight(_Offset, _ReadLength, 1).

values(error_offset(Last), [0-Last]).

%!  add_errors(+Reads0, -Reads, -Count) is det.
%!  add_errors(+Allowed, +Reads0, -Reads, -Count) is det.
%
%   Reads is Reads0 with Count wrong bases, as many as the error rate
%   asks for. Each round gives a read at most one more. A game can limit
%   them further: call(Allowed, Read, Column, Wrong) must hold for Read to
%   get an error in a Column that has Wrong errors already.

add_errors(Reads0, Reads, Count) :-
    add_errors(any_error, Reads0, Reads, Count).

any_error(_Read, _Column, _Wrong).

add_errors(Allowed, Reads0, Reads, Count) :-
    setting(error_rate, Rate),
    setting(read_length, Size),
    setting(max_errors_per_read, Rounds),
    length(Reads0, ReadCount),
    Count is round(Rate * Size * ReadCount),
    weigh_offsets(Size),
    findall(Start, member(read(Start, _, _), Reads0), Starts),
    require(error_rounds(Rounds, Count, layout(Starts, Size, Allowed), [], Reads0, Reads),
            'the reads lie too thin to outvote that many errors',
            'lower --error-rate, or raise --max-reads').

weigh_offsets(Size) :-
    Last is Size - 1,
    findall(Weight, (between(0, Last, Offset), error_weight(Offset, Size, Weight)), Weights),
    set_sw(error_offset(Last), Weights).

error_rounds(_, 0, _, _, Reads, Reads) :-
    !.
error_rounds(Rounds0, Count0, Layout, Errors0, Reads0, Reads) :-
    Rounds0 > 0,
    Rounds is Rounds0 - 1,
    error_round(Reads0, Reads1, Layout, Count0, Count, Errors0, Errors),
    error_rounds(Rounds, Count, Layout, Errors, Reads1, Reads).

error_round([], [], _, Count, Count, Errors, Errors).
error_round([Read0|Reads0], [Read|Reads], Layout, Count0, Count, Errors0, Errors) :-
    (   Count0 > 0,
        misread(Layout, Errors0, Read0, Read, Error)
    ->  Count1 is Count0 - 1,
        error_round(Reads0, Reads, Layout, Count1, Count, [Error|Errors0], Errors)
    ;   Read = Read0,
        error_round(Reads0, Reads, Layout, Count0, Count, Errors0, Errors)
    ).

%!  misread(+Layout, +Errors, +Read0, -Read, -Error) is nondet.
%
%   Read is Read0 with one more wrong base. soft_msw tries offsets until
%   one lies in a column that can bear another error.

misread(layout(Starts, Size, Allowed), Errors, Read0, read(Start, Strand, Bases), Error) :-
    Read0 = read(Start, Strand, Bases0),
    Last is Size - 1,
    soft_msw(error_offset(Last), Offset),
    (   Strand == (+)
    ->  Column is Start + Offset
    ;   Column is Start + Last - Offset
    ),
    Error = error(Column, Start, Strand),
    \+ memberchk(Error, Errors),
    aggregate_all(count, member(error(Column, _, _), Errors), Wrong),
    column_depth(Starts, Size, Column, 0, Depth),
    Depth > 2 * (Wrong + 1),
    call(Allowed, Read0, Column, Wrong),
    nth0(Offset, Bases0, Base, Others),
    msw(other_base(Base), Other),
    nth0(Offset, Bases, Other, Others).

%!  column_depth(+Starts, +Size, +Column, +Depth0, -Depth) is det.
%
%   Depth is Depth0 plus the number of reads, of Size bases, over Column.

column_depth([], _, _, Depth, Depth).
column_depth([Start|Starts], Size, Column, Depth0, Depth) :-
    (   Start =< Column,
        Column < Start + Size
    ->  Depth1 is Depth0 + 1
    ;   Depth1 = Depth0
    ),
    column_depth(Starts, Size, Column, Depth1, Depth).
