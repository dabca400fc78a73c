% The splicing game: an mRNA spells a word, and the reads come from it. The board
% shows the genome, in which introns interrupt the gene.
%
% A junction is a place in the mRNA, counted as the number of bases before it.

:- include('library/mapping.pl').

shortest_intron(9).
shortest_exon(6).

%!  intron_parts(?Level, ?Sites, ?Ending) is nondet.
%
%   Every intron holds the false Sites, so that its ends cannot be told without
%   the reads. On level hard a false AG lies one codon before the true one, as
%   it does in many real genes.

intron_parts(easy,   [[a, g]],         [a, g]).
intron_parts(medium, [[a, g], [g, t]], [a, g]).
intron_parts(hard,   [[g, t]],         [a, g, c, a, g]).

%!  puzzle(-Sheet, -Answer) is det.

puzzle(Sheet, Answer) :-
    setting(word, Word),
    setting(length, MrnaLength),
    setting(intron_count, Count),
    setting(intron_bases, IntronBases),
    word_loans(Word, Loans),
    read_starts(MrnaLength, Starts),
    flanked_gene(Loans, Word, MrnaLength, Mrna, Start, End),
    junctions(Count, Start, End, Starts, Junctions),
    introns(Count, IntronBases, Introns),
    unspliced(Junctions, Introns, Mrna, Genome, Places),
    sequence_reads(Mrna, Starts, Reads, Errors),
    printed_reads(Reads, Strips, Placements),
    printed_promises([min_depth, max_errors_per_read, both_strands, min_anchor, min_crossings], Promises),
    nuclear_code(Loans, Code),
    length(Genome, Length),
    length(Word, Letters),
    Sheet = [ length = Length,
              reference = text(Genome),
              reads = Strips,
              intron_count = Count,
              letters = Letters,
              errors = Errors,
              promises = Promises,
              code = Code
            ],
    Answer = [word = text(Word), mrna = text(Mrna), introns = Places, placements = Placements].

%!  junctions(+Count, +Start, +End, +Starts, -Junctions) is det.
%
%   Junctions ascend, and split the word of the gene from Start to End. They
%   are chosen to suit the reads at Starts, so that any strategy will do.

junctions(Count, Start, End, Starts, Junctions) :-
    First is Start + 4,
    Last is End - 4,
    findall(Junction, (between(First, Last, Junction), well_crossed(Starts, Junction)), Places),
    require(random_spaced(Count, Starts, Places, Chosen),
            'the reads leave no good place for an intron',
            'choose a longer word, or leave out --max-reads, --min-depth and --read-length'),
    msort(Chosen, Junctions).

%   Enough reads cross it, and none with a piece too short to be matched.

well_crossed(Starts, Junction) :-
    setting(read_length, Size),
    setting(min_anchor, Anchor),
    setting(min_crossings, Fewest),
    include(crosses(Size, Junction), Starts, Crossing),
    length(Crossing, Count),
    Count >= Fewest,
    forall(member(Start, Crossing),
           min(Junction - Start, Start + Size - Junction) >= Anchor).

crosses(Size, Junction, Start) :-
    Start < Junction,
    Junction < Start + Size.

random_spaced(Count, Starts, Places0, Junctions) :-
    Places0 \== [],
    random_shuffle(Places0, Places),
    spaced(Count, Starts, Places, Junctions).

spaced(0, _, _, []) :-
    !.
spaced(Count0, Starts, Places0, [Junction|Junctions]) :-
    append(_, [Junction|Later], Places0),
    exclude(too_near(Starts, Junction), Later, Places),
    Count is Count0 - 1,
    spaced(Count, Starts, Places, Junctions).

too_near(_, Junction, Other) :-
    shortest_exon(Shortest),
    abs(Junction - Other) < Shortest.
too_near(Starts, Junction, Other) :-
    setting(read_length, Size),
    member(Start, Starts),
    crosses(Size, Junction, Start),
    crosses(Size, Other, Start).

%!  introns(+Count, +Bases, -Introns) is det.
%
%   Introns are Count sequences from GT to AG, of Bases bases together.

introns(1, Bases, [Intron]) :-
    !,
    intron(Bases, Intron).
introns(Count0, Bases0, [Intron|Introns]) :-
    shortest_intron(Shortest),
    Longest is 2 * Bases0 // Count0 - Shortest,
    random_int_incl(Shortest, Longest, Size),
    intron(Size, Intron),
    Count is Count0 - 1,
    Bases is Bases0 - Size,
    introns(Count, Bases, Introns).

intron(Size, Intron) :-
    setting(level, Level),
    intron_parts(Level, Sites0, Ending),
    random_shuffle(Sites0, Sites),
    length(Ending, Last),
    Inner is Size - 2 - Last,
    scatter(Sites, Inner, Middle, _),
    append([[g, t], Middle, Ending], Intron).

%!  unspliced(+Junctions, +Introns, +Mrna, -Genome, -Places) is det.
%
%   Genome is Mrna with one of Introns at each of Junctions. Places is the
%   "introns" field of the answer.

unspliced(Junctions, Introns, Mrna, Genome, Places) :-
    unspliced_(Junctions, Introns, 0, Mrna, Genome, Places).

unspliced_([], [], _, Genome, Genome, []).
unspliced_([Junction|Junctions], [Intron|Introns], Shift0, Dna0, Genome, [[start = Start, end = End]|Places]) :-
    Start is Junction + Shift0,
    length(Before, Start),
    append(Before, After, Dna0),
    append([Before, Intron, After], Dna),
    length(Intron, Size),
    End is Start + Size,
    Shift is Shift0 + Size,
    unspliced_(Junctions, Introns, Shift, Dna, Genome, Places).
