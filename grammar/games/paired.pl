% Paired ends: the gene runs across a repeat that is longer than a read, so
% single reads allow a second assembly, in which the gene is torn apart.
% A pair is two reads on one strip, with a gap of known length between them.

:- include('library/attempt.pl').
:- include('library/chance.pl').
:- include('library/dna.pl').
:- include('library/genetic_code.pl').
:- include('library/genes.pl').
:- include('library/homologue.pl').
:- include('library/reads.pl').
:- include('library/errors.pl').

%!  puzzle(-Sheet, -Answer) is det.

puzzle(Sheet, Answer) :-
    setting(word, Word),
    setting(length, Length),
    setting(mutations, [Fewest, Most]),
    word_loans(Word, Loans),
    pair_starts(Length, Starts),
    genome(Loans, Word, Length, Dna, Gene, Copies),
    rival(Copies, Dna, Rival),
    primers(Dna, Left, Right),
    homologue(Word, Fewest, Most, Homologue),
    sequence_pairs(Dna, Starts, Pairs, Errors),
    printed_reads(Pairs, Strips, Placements),
    printed_promises(Promises),
    printed_code(Loans, Code),
    maplist(printed_stretch, [Gene|Copies], [Place|Repeats]),
    Sheet = [ length = Length,
              left_primer = text(Left),
              right_primer = text(Right),
              reads = Strips,
              errors = Errors,
              promises = Promises,
              homologue = text(Homologue),
              mutations = [Fewest, Most],
              code = Code
            ],
    Answer = [ word = text(Word),
               dna = text(Dna),
               gene = Place,
               placements = Placements,
               repeats = Repeats,
               rival = text(Rival)
             ].

printed_stretch(stretch(Start, End, Strand), [start = Start, end = End, strand = Strand]).

%!  other_copies(?Level, ?Strands) is nondet.
%
%   The strands of the repeat's copies outside the gene. Two copies on the
%   same strand would leave no doubt: it takes three, or an inverted one.

other_copies(easy,   [+, +]).
other_copies(medium, [-]).
other_copies(hard,   [+, +]).

%!  genome(+Loans, +Word, +Length, -Dna, -Place, -Copies) is det.
%
%   Dna holds the gene for Word at Place. The middle of the gene is the
%   repeat, and Copies are all its places, from left to right. A place is
%   stretch(Start, End, Strand).

genome(Loans, Word, Length, Dna, Place, Copies) :-
    gene_for(Loans, Word, Coding),
    random_strand(Strand),
    on_strand(Strand, Coding, Gene),
    length(Gene, GeneLength),
    setting(repeat_length, Size),
    Inset is (GeneLength - Size) // 2,
    sublist(Gene, Inset, Size, Repeat),
    setting(level, Level),
    other_copies(Level, Sides),
    findall(copy(Side)-Copy, (member(Side, Sides), on_strand(Side, Repeat, Copy)), Others),
    random_shuffle([gene-Gene|Others], Parts),
    between_primers(Parts, Length, Dna, Places),
    selectchk(gene-Start, Places, OtherPlaces),
    stretch(GeneLength, Strand, Start, Place),
    Inner is Start + Inset,
    findall(Stretch,
            ( member(copy(Side)-From, [copy(+)-Inner|OtherPlaces]),
              stretch(Size, Side, From, Stretch)
            ),
            Unsorted),
    msort(Unsorted, Copies).

stretch(Size, Strand, Start, stretch(Start, End, Strand)) :-
    End is Start + Size.

%!  rival(+Copies, +Dna, -Rival) is det.
%
%   Rival is the other DNA that reads shorter than the repeat would fit.
%   What lies between two inverted copies can be turned round, and the two
%   stretches between three direct copies can change places.

rival([stretch(_, From, _), stretch(To, _, _)], Dna, Rival) :-
    cut_at([From, To], Dna, [Before, Between, After]),
    on_strand(-, Between, Turned),
    append([Before, Turned, After], Rival).
rival([stretch(From, _, _), stretch(Middle, _, _), stretch(To, _, _)], Dna, Rival) :-
    cut_at([From, Middle, To], Dna, [Before, First, Second, After]),
    append([Before, Second, First, After], Rival).

cut_at(Columns, Dna, Pieces) :-
    length(Dna, Length),
    append(Columns, [Length], Ends),
    maplist(piece(Dna), [0|Columns], Ends, Pieces).

piece(Dna, Start, End, Piece) :-
    Size is End - Start,
    sublist(Dna, Start, Size, Piece).

%!  pair_starts(+Length, -Starts) is det.
%
%   The strategy places the left halves on the part of the board that
%   leaves room for their mates. The mates then cover the rest.

pair_starts(Length, Starts) :-
    mate_distance(Distance),
    Room is Length - Distance,
    read_starts(Room, Starts).

mate_distance(Distance) :-
    setting(read_length, Half),
    setting(gap, Gap),
    Distance is Half + Gap.

%!  sequence_pairs(+Dna, +Starts, -Pairs, -Errors) is det.
%
%   Pairs has a read(Start, Strand, Bases) for each of Starts, with n for
%   each base of the gap. Only one half of a pair can have errors, so the
%   limit for a read holds for the whole strip.

sequence_pairs(Dna, Starts, Pairs, Errors) :-
    random_shuffle(Starts, Shuffled),
    maplist(halves(Dna), Shuffled, Exact, Mates),
    add_errors(Exact, Misread, Errors),
    maplist(joined, Misread, Mates, Unshuffled),
    random_shuffle(Unshuffled, Pairs).

halves(Dna, Start, read(Here, Strand, Bases), read(There, Strand, MateBases)) :-
    mate_distance(Distance),
    Later is Start + Distance,
    random_shuffle([Start, Later], [Here, There]),
    exact_read(Dna, Here, read(Here, Strand, Bases)),
    setting(read_length, Half),
    sublist(Dna, There, Half, Forward),
    on_strand(Strand, Forward, MateBases).

joined(Read, Mate, read(Start, Strand, Bases)) :-
    msort([Read, Mate], [read(Start, Strand, Left), read(_, Strand, Right)]),
    setting(gap, Gap),
    findall(n, between(1, Gap, _), Blank),
    (   Strand == (+)
    ->  append([Left, Blank, Right], Bases)
    ;   append([Right, Blank, Left], Bases)
    ).
