% The story's known protein: the secret word as a related species spells it.

values(fate, [kept, substituted]).

values(substitute(Letter), Others) :-
    findall(Other, (codons(Other, _), Other \== Letter, Other \== (*)), Others).

%!  homologue(+Word, +Fewest, +Most, -Homologue) is det.
%
%   Homologue is Word with Fewest to Most letters substituted.
%
%   Each letter's fate is a soft_msw, so a draw that puts the range out
%   of reach is retried. The range is tested after every letter, not at
%   the end: backtracking then never goes further than one draw.

homologue(Word, Fewest, Most, Homologue) :-
    length(Word, Letters),
    Changes is (Fewest + Most) / 2,
    Keeps is Letters - Changes,
    set_sw(fate, Keeps:Changes),
    once(homologue_(Word, Letters, Fewest, Most, Homologue)).

homologue_([], _, _, _, []).
homologue_([Letter|Letters], Left0, Fewest0, Most0, [Variant|Variants]) :-
    soft_msw(fate, Fate),
    fate_cost(Fate, Cost),
    Left is Left0 - 1,
    Fewest is Fewest0 - Cost,
    Most is Most0 - Cost,
    Fewest =< Left,
    Most >= 0,
    fate_letter(Fate, Letter, Variant),
    homologue_(Letters, Left, Fewest, Most, Variants).

fate_cost(kept, 0).
fate_cost(substituted, 1).

fate_letter(kept, Letter, Letter).
fate_letter(substituted, Letter, Other) :-
    msw(substitute(Letter), Other).
