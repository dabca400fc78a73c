%!  weighted_select(+Items, +Weights, -Item) is det.
%
%   As random_select/3, but with Weights that need not sum to 1.

weighted_select(Items, Weights, Item) :-
    sum_list(Weights, Total),
    shares_of_total(Weights, Total, Shares),
    random_select(Items, Shares, Item).

shares_of_total([], _, []).
shares_of_total([Weight|Weights], Total, [Share|Shares]) :-
    Share is Weight / Total,
    shares_of_total(Weights, Total, Shares).
