% Sequencing. A read is read(Start, Strand, Bases): Start counts from 0 on
% the forward strand, and Bases are as the strip prints them.

%!  read_starts(+Length, -Starts) is det.
%
%   Where the reads begin, by the strategy that the user chose.

read_starts(Length, Starts) :-
    setting(read_length, ReadLength),
    setting(min_depth, Depth),
    setting(min_overlap, Overlap),
    setting(max_reads, Cap),
    require(place_reads(board(Length, ReadLength, Depth, Overlap, Cap), Starts),
            'the strategy did not cover the board within the cap on reads',
            'raise --max-reads, or use --strategy gibbs').

%!  sequence_reads(+Dna, +Starts, -Reads, -Errors) is det.
%
%   Reads has a read of Dna for each of Starts, in shuffled order, with
%   Errors wrong bases among them.

sequence_reads(Dna, Starts, Reads, Errors) :-
    random_shuffle(Starts, Shuffled),
    maplist(exact_read(Dna), Shuffled, Exact),
    add_errors(Exact, Misread, Errors),
    random_shuffle(Misread, Reads).

%!  exact_read(+Dna, +Start, -Read) is det.
%
%   Read shows Dna from Start on, without errors, on a random strand.

exact_read(Dna, Start, read(Start, Strand, Bases)) :-
    setting(read_length, Size),
    sublist(Dna, Start, Size, Forward),
    random_strand(Strand),
    on_strand(Strand, Forward, Bases).

%!  random_strand(-Strand) is det.

random_strand(Strand) :-
    (   setting(both_strands, true)
    ->  msw(strand, Strand)
    ;   Strand = (+)
    ).

%!  printed_reads(+Reads, -Strips, -Placements) is det.
%
%   The "reads" field of a sheet, and the "placements" of its answer.

printed_reads([], [], []).
printed_reads([read(Start, Strand, Bases)|Reads],
              [text(Bases)|Strips],
              [[start = Start, strand = Strand]|Placements]) :-
    printed_reads(Reads, Strips, Placements).

%!  printed_promises(-Promises) is det.
%!  printed_promises(+Names, -Promises) is det.
%
%   The "promises" field of a sheet: the settings with these Names, or those
%   that an assembly needs.

printed_promises(Promises) :-
    printed_promises([min_depth, min_overlap, max_errors_per_read, both_strands], Promises).

printed_promises(Names, Promises) :-
    findall(Name = Value, (member(Name, Names), setting(Name, Value)), Promises).
