% The variants game: a reference carries the gene for a word, and the reads come
% from a person whose two copies of that DNA differ from it here and there.
%
% A variant is variant(Column, Base, Carriers, Effect). Base is on the forward
% strand, and Carriers lists the copies, of 1 and 2, that have it.

:- include('library/mapping.pl').

values(carriers, [[1, 2], [1], [2]]).

gene_strand(easy,   +).
gene_strand(medium, +).
gene_strand(hard,   -).

%!  puzzle(-Sheet, -Answer) is det.

puzzle(Sheet, Answer) :-
    setting(word, Word),
    setting(length, Length),
    setting(variant_count, Count),
    word_loans(Word, Loans),
    read_starts(Length, Starts),
    reference(Loans, Word, Length, Reference, Gene),
    variants(Count, Loans, Reference, Gene, Starts, Variants),
    diploid_reads(Reference, Variants, Starts, Reads, Errors),
    printed_reads(Reads, Strips, Placements),
    printed_promises([min_depth, max_mismatches, both_strands], Promises),
    nuclear_code(Loans, Code),
    maplist(printed_variant, Variants, Calls),
    Gene = gene(Start, End, Strand),
    Sheet = [ length = Length,
              reference = text(Reference),
              gene = [start = Start, end = End, strand = Strand],
              reads = Strips,
              variant_count = Count,
              errors = Errors,
              promises = Promises,
              code = Code
            ],
    Answer = [word = text(Word), variants = Calls, placements = Placements].

reference(Loans, Word, Length, Reference, gene(Start, End, Strand)) :-
    setting(level, Level),
    gene_strand(Level, Strand),
    flanked_gene(Loans, Word, Length, Coding, From, To),
    on_strand(Strand, Coding, Reference),
    (   Strand == (+)
    ->  Start = From
    ;   Start is Length - To
    ),
    End is Start + To - From.

%!  variants(+Count, +Loans, +Reference, +Gene, +Starts, -Variants) is det.
%
%   Variants are Count changes in different codons, from left to right. Both
%   zygosities occur, and as many effects as the codons allow.

variants(Count, Loans, Reference, Gene, Starts, Variants) :-
    findall(Column, callable_column(Gene, Starts, Column), Columns),
    length(Carriers0, Count),
    mixed_carriers(Carriers0),
    random_shuffle(Carriers0, Carriers),
    require(random_variants(Carriers, site(Loans, Reference, Gene), Columns, Unsorted),
            'too few codons lie under four reads, as a variant must',
            'raise --max-reads or --min-depth'),
    msort(Unsorted, Variants).

random_variants(Carriers, Site, Columns0, Variants) :-
    Columns0 \== [],
    random_shuffle(Columns0, Columns),
    random_shuffle([silent, missense, nonsense], Effects),
    variants_(Carriers, Effects, Site, Columns, Variants).

variants_([], _, _, _, []).
variants_([Carriers|Others], Effects0, Site, Columns0, [variant(Column, Base, Carriers, Effect)|Variants]) :-
    once(novel_change(Effects0, Site, Columns0, Column, Base, Effect)),
    subtract(Effects0, [Effect], Effects),
    Site = site(_, _, Gene),
    exclude(same_codon(Gene, Column), Columns0, Columns),
    variants_(Others, Effects, Site, Columns, Variants).

%   One of the Effects that are still wanted or, failing that, any.

novel_change(Effects, Site, Columns, Column, Base, Effect) :-
    append(Effects, [_Any], Wishes),
    member(Effect, Wishes),
    member(Column, Columns),
    change(Site, Column, Base, Effect).

mixed_carriers([[1, 2], [1]|Others]) :-
    maplist(msw(carriers), Others).

%   Between the start and the stop, with two reads for each copy.

callable_column(gene(Start, End, _), Starts, Column) :-
    setting(read_length, Size),
    First is Start + 3,
    Last is End - 4,
    between(First, Last, Column),
    column_depth(Starts, Size, Column, 0, Depth),
    Depth >= 4.

same_codon(gene(Start, _, _), Column, Other) :-
    (Column - Start) // 3 =:= (Other - Start) // 3.

%!  change(+Site, +Column, -Base, ?Effect) is nondet.
%
%   To put Base in Column has Effect on the protein.

change(site(Loans, Reference, gene(Start, _, Strand)), Column, Base, Effect) :-
    Offset is (Column - Start) mod 3,
    From is Column - Offset,
    sublist(Reference, From, 3, Old),
    nth0(Offset, Old, OldBase, Kept),
    meaning(Loans, Strand, Old, OldLetter),
    soft_msw(other_base(OldBase), Base),
    nth0(Offset, New, Base, Kept),
    meaning(Loans, Strand, New, NewLetter),
    effect(OldLetter, NewLetter, Effect).

meaning(Loans, Strand, Forward, Letter) :-
    on_strand(Strand, Forward, Bases),
    atom_chars(Codon, Bases),
    (   memberchk(Letter-Codon, Loans)
    ->  true
    ;   codons(Letter, Codons),
        memberchk(Codon, Codons)
    ->  true
    ).

effect(Old, New, Effect) :-
    (   New == Old
    ->  Effect = silent
    ;   New == (*)
    ->  Effect = nonsense
    ;   Effect = missense
    ).

%!  diploid_reads(+Reference, +Variants, +Starts, -Reads, -Errors) is det.
%
%   Reads are shuffled, and have Errors wrong bases among them. From left to
%   right they come from the two copies in turn, so that four reads over a
%   column are always two of each.

diploid_reads(Reference, Variants, Starts, Reads, Errors) :-
    foldl(carried(1), Variants, Reference, First),
    foldl(carried(2), Variants, Reference, Second),
    msort(Starts, Ascending),
    alternate_reads(Ascending, First, Second, Exact0),
    random_shuffle(Exact0, Exact),
    add_errors(lone_error(Reference, Variants), Exact, Misread, Errors),
    random_shuffle(Misread, Reads).

carried(Copy, variant(Column, Base, Carriers, _), Dna0, Dna) :-
    (   memberchk(Copy, Carriers)
    ->  nth0(Column, Dna0, _, Kept),
        nth0(Column, Dna, Base, Kept)
    ;   Dna = Dna0
    ).

alternate_reads([], _, _, []).
alternate_reads([Start|Starts], Copy, Other, [Read|Reads]) :-
    exact_read(Copy, Start, Read),
    alternate_reads(Starts, Other, Copy, Reads).

%   An error stands alone in a column without a variant, and leaves its read
%   close enough to the reference to be mapped.

lone_error(Reference, Variants, read(Start, Strand, Bases), Column, 0) :-
    \+ memberchk(variant(Column, _, _, _), Variants),
    on_strand(Strand, Bases, Forward),
    length(Forward, Size),
    sublist(Reference, Start, Size, Expected),
    foldl(count_mismatch, Forward, Expected, 0, Mismatches),
    setting(max_mismatches, Most),
    Mismatches < Most.

count_mismatch(Base, Expected, Count0, Count) :-
    (   Base == Expected
    ->  Count = Count0
    ;   Count is Count0 + 1
    ).

printed_variant(variant(Column, Base, Carriers, Effect),
                [position = Column, base = text(Base), zygosity = Zygosity, effect = Effect]) :-
    zygosity(Carriers, Zygosity).

zygosity([_, _], homozygous).
zygosity([_], heterozygous).
