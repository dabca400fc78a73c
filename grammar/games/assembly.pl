% The assembly game: hide a word in a gene, the gene in DNA, and the DNA in reads.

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
    % Placement is the likeliest step to fail, so it comes first.
    read_starts(Length, Starts),
    genome(Loans, Word, Length, Dna, Gene),
    primers(Dna, Left, Right),
    homologue(Word, Fewest, Most, Homologue),
    sequence_reads(Dna, Starts, Reads, Errors),
    printed_reads(Reads, Strips, Placements),
    printed_promises(Promises),
    printed_code(Loans, Code),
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
    Answer = [word = text(Word), dna = text(Dna), gene = Gene, placements = Placements].

%!  genome(+Loans, +Word, +Length, -Dna, -Place) is det.
%
%   Between its primers Dna holds the gene for Word, at Place, and the
%   level's distractions, in any order.

genome(Loans, Word, Length, Dna, [start = Start, end = End, strand = Strand]) :-
    stranded_gene(Loans, Word, Strand, Gene),
    setting(level, Level),
    distractions(Level, Loans, Word, Gene, Distractions),
    random_shuffle([gene-Gene|Distractions], Parts),
    between_primers(Parts, Length, Dna, Places),
    memberchk(gene-Start, Places),
    length(Gene, GeneLength),
    End is Start + GeneLength.

stranded_gene(Loans, Word, Strand, Forward) :-
    gene_for(Loans, Word, Gene),
    random_strand(Strand),
    on_strand(Strand, Gene, Forward).

%!  distractions(+Level, +Loans, +Word, +Gene, -Parts) is det.
%
%   Level hard adds a second, short gene of the wrong length, and a repeat
%   that tempts players to join the wrong reads. Each part is Name-Bases.

distractions(easy, _, _, _, []).
distractions(medium, _, _, _, []).
distractions(hard, Loans, Word, Gene, [decoy-Decoy|Copies]) :-
    (   Word = [_, _, _]
    ->  DecoyWord = [_, _]
    ;   DecoyWord = [_, _, _]
    ),
    maplist(msw(substitute(m)), DecoyWord),
    stranded_gene(Loans, DecoyWord, _, Decoy),
    setting(repeat_length, Size),
    repeat_copies(Gene, Size, Copies).

%   The repeat is a stretch of Gene, unless that would copy nearly all of it
%   and so spell the word twice.

repeat_copies(Gene, Size, [repeat-Repeat]) :-
    length(Gene, GeneLength),
    Last is GeneLength - Size,
    Last >= 3,
    !,
    random_int_incl(0, Last, From),
    sublist(Gene, From, Size, Repeat).
repeat_copies(_, Size, [repeat-Repeat, repeat-Repeat]) :-
    random_dna(Size, Repeat).
