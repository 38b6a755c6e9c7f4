# Every sentence of a report, in Fluent's syntax (https://projectfluent.org).
#
# A line break within a message is a space. Counts such as $n arrive as numbers and can choose a
# plural; everything else arrives spelled out. $better is "lower", "higher", "target" or "unstated",
# and a condition such as $exact is "yes" or "no". CAPITAL() gives a word a capital letter.
#
# Messages that begin with "script-", "play-" or "live-" are filled in by the page's scripts. They can have
# variables and choices, but no functions and no other messages.

language-code = en
sign-decimal = { "." }
sign-thousands = ,
# Between the fields of a table for spreadsheets.
script-delimiter = ,

## Values and lists

amount = { $number } { $noun }
percent = { $number }%
list = { $others } and { $last }
list-cut = { $first } and { $more } more
quoted = “{ $text }”
interval = { $low } to { $high }
interval-open-above = { $low } or more
interval-open-below = { $high } or less
interval-unbounded = unbounded
at-least = at least { $value }
at-most = at most { $value }
value-with-interval = { $value } (95% interval: { $interval })
exact-note = exact { $value }
tooltip-exact = exact: { $value }
heading-low = { $heading } low
heading-high = { $heading } high
heading-exact = { $heading } exact
which-way = { $better ->
        [higher] higher is better
        [lower] lower is better
        [target] nearer to the target is better
       *[unstated] no direction is stated
    }
which-shade = { $better ->
        [higher] lighter is better
        [lower] darker is better
       *[other] darker is lower
    }
which-first = { $better ->
        [unstated] the lowest first, since no direction is stated
       *[other] the best first; { which-way }
    }

## Naming a cell

cell = { $strategy } at n = { $n }
cell-in-study = { $strategy } at n = { $n } (study { $study })
measure-of = { $measure } of { $strategy }
label-at-size = { $label }, n = { $n }
label-of-study = { $label } (study { $study })
at-setting = with { $setting }
the-opponent = the { $kind } { $opponent }
settings-by-count = { $count } settings of { $strategy }
settings-like = { $first } and { $more ->
        [one] 1 more setting
       *[other] { $more } more settings
    }
value-for = { $value } for { $strategy }

## Words of experiment files and results

word-confirmed = confirmed
word-refuted = refuted
word-inconclusive = inconclusive
word-mean = mean
word-median = median
word-p5 = p5
word-p95 = p95
word-min = min
word-max = max
word-sd = sd
word-rms = rms
statistic-percentile = p{ $percent }
statistic-above = share above { $value }
statistic-below = share below { $value }
word-unfinished = unfinished
word-regressed = regressed
word-missed-exact = missed-exact
word-missing = missing
word-too-few-trials = too-few-trials
word-improved = improved
word-new = new
word-ok = ok

## The page

untitled = Results
page-findings = Findings
page-lead = { $title }:
page-more = More: { $titles }
page-see = { $kind ->
        [table] see the table
       *[figure] see the figure
    }
page-more-studies = { $studies ->
        [one] 1 more study follows below.
       *[other] { $studies } more studies follow below.
    }
page-contents = Contents
page-play = Play: { $game }
page-live = Run it yourself
page-live-substitute = In a current browser with JavaScript on, you can play these games again here, with settings of your own.
page-reproduce = Reproduce
page-about-command = { $files ->
        [yes] Save the files below under their names, and run this command in their folder. It
       *[no] This command
    } gives the same numbers on any number of threads.
page-about-programs = It also needs the programs that the experiment names, which this page does not hold.
page-about-irreproducible = That does not hold for games of a program that draws random numbers of its own.
page-pictures = The pictures above belong with them, as
article-appendix = The evidence for the other verdicts
article-figure = Figure { $number }
article-table = Table { $number }
article-titled = { $lead }: { $text }
article-missing = [not in these results]
article-game-on-paper = On a screen, there is a game to play here: { $game }.
article-live-on-paper = On a screen, you can play these games again here, with settings of your own.
article-source-on-paper = On a screen, this page also holds those files.
run = The games took { $duration } of computing time ({ $machine }), with version { $version }.
section-claims = Claims
section-opponents = Head to head
section-further = Further studies
section-cells = Cells
section-details = In detail
study-paired = The games are paired: in each trial, every strategy meets the same chance.
panel = { $title }, panel { $number }
table-size = { $rows ->
        [one] 1 row
       *[other] { $rows } rows
    }
table-cut =
    { $shown } of { $rows } rows. In tables of results, those are the best at each n; all are in the
    files beside this page.
panel-of-series = Series { $first } to { $last } of { $all }

script-theme = { $dark ->
        [yes] Light theme
       *[no] Dark theme
    }
script-arrow-keys = The arrow keys read out the values.
script-series-switch = Show or hide this series
script-estimate = { $value } (95% interval: { $low } to { $high })
script-sort = Sort by this column
script-download = Download
script-sources = Download these files as a ZIP file
script-download-as = Download { $format }: { $title }
script-not-saved = No { $format } was saved. { $error }

## Findings

unnamed-outcome = outcome
# An $at is empty, or a space and an at-setting.
answer = { $claim }{ $elsewhere }:{ $placed ->
        [yes] {" "}{ $at }
       *[no] {""}
    } { $several ->
        [yes] they average
       *[no] it averages
    } { $mean }{ $margin }.
answer-superlative = { $better ->
        [target] nearest to the target of { $target }
        [unstated] lowest
        [higher] { $outcome ->
            [no] highest
           *[yes] best
        }
       *[lower] { $outcome ->
            [no] lowest
           *[yes] best
        }
    }
answer-best = { $strategies } { $several ->
        [yes] are jointly
       *[no] is
    } { $superlative }{ $at }
answer-ahead = { $strategies } { $several ->
        [yes] are
       *[no] is
    } { $superlative } in these games{ $at }
answer-close = It is too close to tell which of { $strategies } is { $superlative }{ $at }
answer-level = There is no measurable difference between { $strategies }{ $at }
answer-equal = { $strategies } do equally well{ $at }
answer-unbeaten = , and never measurably beaten
answer-means = { $two ->
        [yes] { $low } and { $high }
       *[no] from { $low } to { $high }
    }
answer-margin = , { $size } { $better ->
        [higher] more
        [target] nearer
       *[lower] less
    } than { $strategy }
answer-against = , against { $mean } for { $strategy }
answer-depends = Which strategy is { $superlative }{ $at } depends { $factors }: { $first }, but { $second }.
answer-side = { $strategies } { $several ->
        [yes] lead
       *[no] leads
    }{ $measured ->
        [yes] {" "}by { $gap }
       *[no] {""}
    }{ $at }
answer-alone = { $strategy } averages { $mean }{ $at }.
answer-alone-from = { $strategy } averages { $first }{ $first_at }, and { $last }{ $last_at }.
answer-no-winner = No strategy can be named best{ $at }: { $all ->
        [yes] each of them
       *[no] the most reliable ones
    } left games unfinished.
answer-of-sweep = Among the settings of { $strategy }: { $answer }
among-round-robin = in the round robin of { $entrants }
among-within-limit = among those within the limit on wrong answers
among-most-reliable = among the most reliable
across-every = { $over ->
        [size] at every size
        [opponent] against every { $kind }
       *[case] in every case played
    }
across-any = { $over ->
        [size] at any size
        [opponent] against any { $kind }
       *[case] in any case played
    }
on-size = on n
on-opponent = on the { $kind }
on-parameter = on the parameter { $key }
remark-needs-trials = A rare, extreme game that was not seen could still change the order; more trials would settle it.
remark-needs-limits =
    Some of these strategies nearly always end alike, so a rare game that was not seen could change the order.{ $own ->
        [yes] {" "}Declaring the least and the greatest possible value with “within” would let more trials settle it.
       *[no] {""}
    }
remark-missing = { $strategy } gave no value in { $share } of the games{ $at }, and its mean is that of the others.
remark-unranked = { $strategies } left games unfinished{ $at }, and { $several ->
        [yes] are
       *[no] is
    } not ranked.
remark-errors = { $strategy } is wrong in { $share } of the games{ $bar ->
        [within] , which is within the limit of { $limit }.
        [near] , which may or may not be within the limit of { $limit }.
        [over] , and no strategy keeps within the limit of { $limit }.
       *[none] { $at }.
    }
remark-less-reliable = { $strategies } { $several ->
        [yes] rank
       *[no] ranks
    } lower{ $at } for being wrong { $limit ->
        [yes] too often
       *[no] more often
    }, whatever { $several ->
        [yes] their
       *[no] its
    } mean.
remark-wins = { $strategy } wins { $wins } of its games, draws { $draws } and loses { $losses }.
finding-of-measure = { CAPITAL($measure) }: { $sentence }
least-rmse = { $sure ->
        [yes] { $first } has the lowest RMSE{ $at }: { $least }, against { $next } for { $second }.
       *[no] No RMSE is clearly the lowest{ $at }: { $first } has { $least }, and { $second } { $next }.
    }
target-met = In none of the { $cases } cases is the mean { $quantity } measurably off its target of { $target }.
target-missed =
    The mean { $quantity } is { $sure ->
        [yes] measurably
       *[no] seemingly
    } off its target of { $target } in { $misses } of the { $cases } cases{ $has_more ->
        [yes] , and seemingly in { $more } more
       *[no] {""}
    }: { $strategy } has { $mean }{ $at }.

growth-doubling = doubling of n
growth-step = further { $unit }
growth-step-of-n = step of 1 in n
growth-steady = { $rising ->
        [yes] At large n, each { $step } adds { $rates }.
       *[no] At large n, each { $step } changes the mean by { $rates }.
    }
growth-power = At large n, the mean grows like n^k, with k = { $rates }.
growth-breakaway =
    { $strategy } breaks away above n = { $n }: by n = { $largest }, each { $step } adds { $after }, in place of { $before }.
likeness = { $exact ->
        [yes] { $first } and { $second } have exactly the same mean
       *[no] { $second } keeps within { $share } of { $first }
    } at all { $sizes } sizes that both play.
influence =
    Of the swept parameters of { $strategy }, { $parameter } matters most{ $at }: it moves the mean between { $low } and { $high }.

causes-unavoidable = { CAPITAL($cause) } costs { $cost } a game{ $at }, which no skill can avoid.
causes-shares = The share of { $cause } in all { $unit } is { $shares }.
causes-cost = { CAPITAL($cause) } costs { $player } { $cost } a game.

finding-unexpected = Not as expected: { $ids }.
finding-unfinished =
    Games were left unfinished in { $cases ->
        [one] 1 case
       *[other] { $cases } cases
    }, up to { $share } of them for { $worst }. { $lead ->
        [yes] They count with the lead that they had then.
       *[no] They count at the cap, so those means are lower bounds (≥) for play without one.
    }
finding-missing =
    Values are missing in { $cases ->
        [one] 1 case
       *[other] { $cases } cases
    }, in up to { $share } of the games for { $worst }. All figures are those of the other games.
finding-valueless =
    No game gave a value for { $names }, so tables, figures and rankings leave that out. If that is a
    surprise, compare the names in the experiment with those that the program returns.
finding-agreement = The simulation agrees with { $comparisons ->
        [one] the one exact value that is known.
       *[other] all { $comparisons } exact values that are known.
    }
finding-disagreement =
    Simulation and exact values disagree in { $misses } of { $comparisons ->
        [one] 1 comparison
       *[other] { $comparisons } comparisons
    }: { $examples }.

## Claims

claims-title = Verdicts
claims-caption =
    A claim is confirmed if the exact value, or the whole 95% interval, lies within its tolerance;
    refuted if it lies wholly outside; and otherwise inconclusive. A figure from a small sample is
    confirmed if it surely lies among the central 99% of such samples, and refuted if it surely does
    not.
claim-evidence = See “{ $title }”
claim-evidence-numbered = See { $label }
claim-against = { $statement }; the claim was { $claimed }.
claim-command = To check it, run { $command }
claim-rows = The results behind it
claim-expected = Expected to be { $verdict }.
claimed-unknown = unknown
basis-exact = exact
basis-all-answers = all right answers
basis-confidence = 95% interval
basis-prediction = 99% of samples of { $size }
measured-undefined = undefined
measured-exact = { $value } (exact)
measured-capped = { $value } with the cap, and { $high } without (both exact)
measured-capped-range = { $value } with the cap (exact), and from { $low } to { $high } without
measured-any-of = any of { $low } to { $high }
measured-simulated = { $value } ({ $basis }: { $interval })
doubt-undefined = The quantity is undefined for these results.
doubt-capped = Games are cut off at the cap, so a higher cap may decide it.
doubt-extreme = A simulation cannot rule out a more extreme game.
doubt-no-limit =
    Too few games differ from the others, or a few are extreme, and no limit is known for one that was
    not seen. More trials may not decide it. A simulation can declare its limits with “within”, and a
    claim about the median or a percentile needs none.
ratio-to-negative = The divisor is negative, so a ratio above 1 means a lower value, not a higher one.
doubt-too-wide = More trials or a wider tolerance may decide it.
the-mean = the mean
the-median = the median
the-min = the minimum
the-max = the maximum
the-sd = the standard deviation
the-rms = the root mean square
the-percentile = the p{ $percent }
the-share-above = the share of games above { $value }
the-share-below = the share of games below { $value }
the-unfinished = the share of unfinished games
subject-outcome = { $statistic } of { $strategy }
subject-measure = { $statistic } of the { $measure } for { $strategy }
subject-per-move = the { $measure } per move of { $strategy }
subject-ratio = { $quantity } relative to { $base }
subject-move = { $quantity } in move { $number } of { $strategy }
subject-at-size = { $quantity }{ $sized ->
        [yes] , n = { $first }
       *[no] {""}
    }
subject-slope = rise per doubling of n in { $quantity }, n = { $first } to { $last }
subject-exponent = exponent of n in { $quantity }, n = { $first } to { $last }
subject-factor = factor per step of n in { $quantity }, n = { $first } to { $last }
statement-at-size = { $sized ->
        [yes] At n = { $first }, { $quantity }
       *[no] { CAPITAL($quantity) }
    } is { $measured }
statement-slope = From n = { $first } to { $last }, { $quantity } rises with each doubling by { $measured }
statement-exponent = From n = { $first } to { $last }, { $quantity } grows like n^k, with k = { $measured }
statement-factor = From n = { $first } to { $last }, { $quantity } grows with each step by a factor of { $measured }

## Axes and series

axis-log = { $name }, log scale
axis-log2 = log₂ { $name }
axis-size = n ({ $unit })
axis-statistic = { $statistic } { $unit }
axis-share-beyond = { $above ->
        [yes] share with { $unit } above { $value }
       *[no] share with { $unit } below { $value }
    }
axis-share-of-games = games (%)
axis-unfinished = share of games unfinished
axis-time = time per game (µs)
axis-change = change of the mean (%)
axis-worsening = worsening of the mean (%)
axis-behind = colour: { $ratio ->
        [yes] how many times worse than the best at that n
       *[no] distance behind the best at that n
    }
series-exact = exact
series-goal = target
series-size = n = { $n }
series-all-lower = all lower values together
series-all-higher = all higher values together
series-old = old
series-new = new
drawing-no-zeros = Values of 0 or less have no place on a logarithmic axis, and are left out.
drawing-outside = “{ $series }” has no point within these axes.
drawing-crowded = Among so many points, intervals are left to the tooltips and the CSV file.
drawing-coinciding = Where series coincide, the one beneath is drawn larger.
drawing-thinned = { $points } points of each series are drawn; the CSV files have every cell.

## Figures

axis-less-target = { $what } minus its target
rmse-caption =
    The root of the mean squared distance from the target of { $target }, which counts both bias and spread. Lower is
    better. Points have 95% intervals, and dotted lines only guide the eye.
accuracy-title = Bias and spread
accuracy-caption =
    The bias is the mean minus the target of { $target }, and the empirical SE is the standard deviation of one result.
    RMSE counts both. Further columns are the means of the measures. ± is the 95% interval, about twice the Monte Carlo standard error.
title-against = { CAPITAL($y) } against { $x }
title-with-size = { CAPITAL($what) }{ $sized ->
        [yes] {" "}with { $size }
       *[no] {""}
    }

means-caption =
    { CAPITAL(which-way) }. Points are simulated means; their 95% intervals show where they are taller than the point.
means-exact-lines = Solid lines are exact.
means-dotted-lines = Dotted lines only guide the eye.
target-is = The target is { $target }.
means-arrows = An arrow marks a lower bound: some games were unfinished.
extent-ends = On the x axis, { $low } stands for { $first }, and { $high } for { $last }.
bars-caption = Means with their 95% intervals, unless they are exact or all games ended alike; { $ranked ->
        [yes] { which-first }.
       *[no] in the order of the file; { which-way }.
    }
bars-selection = { $best ->
        [yes] These are the best { $shown } of { $all }.
       *[no] These are the first { $shown } of { $all }.
    }
heat-title = { CAPITAL($unit) } by strategy and n
heat-caption = Each row is a strategy; { which-shade }.
heat-comparison-caption = Each row is a strategy. The numbers are means, and the darker a cell, the nearer it is to the best of its rivals.
heat-simulated = ≈ marks a simulated value; the others are exact.
heat-selection = { $outcomes ->
        [no] A selection is shown; measures.csv has every cell.
       *[yes] A selection is shown; summary.csv has every cell.
    }

distribution-requested-title = { CAPITAL($unit) } per game
distribution-caption =
    Columns are the simulated shares of games, and the rarest outcomes have none of their own{ $better ->
        [higher] ; the further left they reach, the worse a game can go.
        [lower] ; the further right they reach, the worse a game can go.
       *[other] .
    }
distribution-exact = The short lines are the exact probabilities.
distribution-unfinished = { $outcomes ->
        [no] Unfinished games count as far as they went.
       *[yes] Unfinished games are in the last column.
    }
distribution-own-axes = Each panel has an axis of its own.
distribution-selection =
    Of { $all } strategies, { $shown } are shown: the best, and others as different as can be.

requested-caption = { $better ->
        [unstated] Points are simulated, with 95% intervals.
       *[other] Points are simulated, with 95% intervals. { CAPITAL(which-way) }.
    }

effect-title = What { $parameter } does to { $strategy }
effect-caption = Simulated means with 95% intervals; { which-way }.
effects-title = What each parameter does to { $strategy }
effects-caption =
    { CAPITAL(which-way) }. Each panel varies one parameter and averages over the others, with 95% intervals.
grid-title = { $strategy }: { $x } against { $y }{ $sized ->
        [yes] , n = { $n }
       *[no] {""}
    }
grid-caption = Simulated means; { which-shade }.
grid-averaged = Each cell is averaged over the other parameters.
grid-marked = { $averaged ->
        [yes] The frame marks the cell that includes the best setting.
       *[no] The frame marks the best setting.
    }

split-caption =
    Each bar is a player's mean, split by cause; { $unavoidable } is the same for all. A negative
    part reaches to the left of zero, and one that cannot be told from zero is written as 0.
split-by-size-title = The split against the number of { $unit }
split-by-size-caption =
    One panel for each player, each with an axis of its own. The cause whose line climbs fastest
    decides large games.

time-title = Time per game
time-measured-once = Measured once, on one thread of the machine that ran it.
time-slopes = A cost of n^k is a line of slope k on log axes.

## Tables

ranking-title = Ranking
ranking-caption =
    { CAPITAL(which-first) }. ± is the 95% interval. A mean without one is exact, or all its games ended alike.
ranking-cut = Each ranking stops after { $rows } strategies.
ranking-is-best = best
ranking-is-leading = leading
ranking-is-tied = tied
ranking-is-close = not measurable
ranking-is-unranked = unfinished games
leaderboard-title = Leaderboard
leaderboard-caption =
    The score is the mean of the { $unit }, { which-first }. Equal scores share a rank. ± is the 95% interval.
leaderboard-versus = Differences are taken against { $strategy }{ $everywhere ->
        [yes] .
       *[no] , or against the best where that does not play.
    }
leaderboard-versus-the-best = Differences are taken against the best.
leaderboard-possible-ranks =
    The possible ranks are those that more games might still bring; strategies that only chance may
    have parted share them.
leaderboard-unpaired =
    Each strategy met games of its own, so even equal ones differ by chance; paired = true gives all the same games.
leaderboard-is-irreproducible = not reproducible: the same game went differently
leaderboard-is-reference = reference
leaderboard-disqualified = disqualified
disqualified-title = Disqualified
disqualified-caption = Each strategy's first failure. None of its games count in that study.
disqualified-at = disqualified at n = { $n }
disqualified-in-trial = disqualified at n = { $n }, in trial { $trial }
finding-repeating =
    The games of { $strategies } repeat whatever their seed, so the intervals and verdicts that rest on them may be
    wrong. Code that sets a seed of its own does that. Code that needs no random numbers should be declared with
    deterministic = true.
finding-irreproducible =
    The results of { $strategies } cannot be reproduced: the same game went differently when it was played again.
    If the code has a seeded generator of its own, the intervals may also be too narrow.
finding-disqualified = { $count ->
        [one] { $strategies } failed, and was disqualified.
       *[other] { $count } strategies failed, and were disqualified: { $strategies }.
    }
results-title = All results
measures-title = All measures
results-caption =
    Seeds are pooled. ± is the 95% interval (Student's t) and SE the standard error. The median, the
    95th percentile (P95) and the maximum are those of the sample.
results-lower-bounds = ≥ marks a mean, simulated or exact, of games that were cut off at the cap.
results-lower-tail = Where higher is better, the minimum and the 5th percentile (P5) show the bad games.
results-binned = ≈ marks a percentile that is read from a histogram; it is good to about its last digit.
worst-games-title = The worst games
worst-games-caption = { $better ->
        [higher] Each command shows the game with the lowest outcome, move by move.
        [target] Each command shows the game that ended furthest from the target, move by move.
       *[lower] Each command shows the game with the highest outcome, move by move.
    }
worst-games-cut = Only the best strategies at each n are listed; results.json has every cell's worst trial.
opponents-title = { CAPITAL($unit) } against each { $kind }, with { $size }
opponents-caption =
    Simulated means with 95% intervals; { which-way }. Read down a column for the best reply to a { $kind }, and
    along a row for a strategy's weak spot.
variance-title = What the results of { $strategy } depend on
variance-caption =
    Pick a combination of the swept values at random and play one game: these are the shares of the
    variance of its result, with 95% intervals. { $capped ->
        [yes] They depend on the values that were swept, and on the cap at which unfinished games count.
       *[no] They depend on the values that were swept.
    }
split-table-title = The split in numbers
split-table-caption = The parts sum to the mean. ± is the 95% interval; a number without one is exact.
time-growth-title = How the time grows
time-growth-caption =
    The k in time ∝ n^k, by least squares over the largest sizes, with its 95% interval.

## Column headings, each named after the column's key in CSV files

column-behind = Behind the best
column-catches = Catches
column-chance = Chance
column-change = Change
column-claim = Claim
column-claimed = Claimed
column-command = Command
column-difference = Difference
column-exact = Exact
column-exponent-k = Exponent k
column-fitted-from-n = Fitted from n
column-interactions = Interactions
column-max = Max
column-mean = Mean
column-measure = Measure
column-measured = Measured
column-median = Median
column-min = Min
column-missing = Missing
column-n = n
column-new = New
column-notes = Notes
column-old = Old
column-p = p
column-p5 = P5
column-p95 = P95
column-player = Player
column-possible-ranks = Possible ranks
column-rank = Rank
column-bias = Bias
column-empirical-se = Empirical SE
column-rmse = RMSE
column-se = SE
column-status = Status
column-strategy = Strategy
column-study = Study
column-trials = Trials
column-unfinished = Unfinished
column-up-to-n = Up to n
column-us-per-game-there = µs per game there
column-verdict = Verdict
column-why = Why
# In English, these three also give the keys.
column-of-unit = { CAPITAL($unit) }
column-of-cause = { CAPITAL($cause) }
column-share-of-cause = Share of { $cause }

## Outcomes against work

budget-any = More work does not measurably pay{ $at }: { $strategy } gets by with { $work } a game.
budget-decides = More work buys a better mean{ $at }: from { $cheapest } to { $dearest }.
budget-offer = { $outcome } for { $work } ({ $strategy })
frontier-title = { CAPITAL($y) } against { $x }
series-frontier = frontier
frontier-points = Each point is a strategy, with 95% intervals where its values are not exact.
frontier-caption =
    The rings mark the frontier: the cheapest strategy, and each dearer one that is surely better. They
    are named where there is room. The stairs show the best that a budget buys.
frontier-cut = Only the best { $points } strategies and the frontier are drawn.
budgets-title = What to take on which budget
budgets-caption =
    At your n, take the last strategy whose mean work per game you can afford. “Mean” is its
    { $unit }, and the figure's rings count from the left. A strategy with unfinished games is left out.
work-growth-title = How the work grows
work-growth-caption =
    The k in work ∝ n^k, by least squares over the largest sizes, with its 95% interval unless it is
    exact. Work per move is the mean work over the mean { $unit }. A logarithm shows as a small k.
column-ring = Ring
column-work = Work
column-k-per-game = k per game
column-k-per-move = k per move

## Outcomes against wrong answers

ranking-is-less-reliable = wrong more often
tiers =
    Reliability comes first: a strategy that is surely wrong more often than another ranks below it,
    whatever its mean. To let all compete that are reliable enough, give the study a “limit”.
tiers-with-limit =
    Reliability comes first: a strategy that is surely wrong in more than { $limit } of the games ranks
    below the others, whatever its mean.
column-wrong = Wrong
axis-errors = wrong answers (% of games)
series-error-bound = lower bound
errors-caption =
    Each point is a strategy, with 95% intervals where its values are not exact. Lower and further left
    is better.
errors-bound =
    No strategy can get below the lower bound, since each test carries only so much information.
errors-sweep = For { $strategy }, { $key } is { $left } on the left and { $right } on the right.
errors-never-wrong = A strategy that was never wrong stands at the upper end of its interval.
errors-selection = This is a selection; measures.csv and summary.csv have all values.
errors-caveat = This leaves out the wrong answers, with which a low mean may have been bought.

## Move by move

axis-move = move
the-width = the mean width
the-typical-width = the typical width
the-shrink = the mean share of the range that is left
the-typical-shrink = the typical share of the range that is left
the-wasted = the share of wasted guesses
axis-typical-width = typical width
axis-wasted-share = wasted guesses (%)
axis-shrink = mean factor
axis-typical-shrink = typical factor
by-move-title = The search move by move, with { $size }
by-move-caption =
    The width is how many numbers fit all answers before a move; typical means the geometric mean. A
    wasted guess contradicts an answer, and leaves the width as it is. Each point is of the games that
    lasted so long, with its 95% interval.
by-move-selection = A selection is shown; the table of moves has every strategy and n.
shrink-title = What a wrong guess leaves of the interval, with { $size }
shrink-caption =
    The width after a wrong guess, over the width before. Factors multiply, so the length of a game
    depends on their geometric mean, the typical factor, and not on their plain mean.
shrink-example = The first guess of { $strategy } leaves { $mean } on average, but typically { $typical }.
moves-title = Every move in numbers
moves-caption =
    Each row is of the games that lasted so long, up to the 256th move. ± is the 95% interval. Typical
    values are geometric means, and shrink factors are those of wrong guesses.
column-move = Move
column-games = Games
column-mean-width = Mean width
column-typical-width = Typical width
column-mean-shrink = Mean shrink
column-typical-shrink = Typical shrink
column-wasted = Wasted

## Tuning

tuning-title = Tuning
tuned-winner =
    { $sized ->
        [yes] With { $size }, the
       *[no] The
    } { $allowed ->
        [yes] best setting found
       *[no] setting that comes nearest to the limits
    } for { $strategy } is { $setting }. { $games ->
        [one] All its games are alike, with { $mean }.
       *[other] In { $games } fresh games it averages { $mean }.
    }
tuned-constant = { $amount } (the same in all these games)
tuned-unstated = No direction is stated, so lower counts as better.
tuned-exact = Its exact mean is { $mean }.
tuned-limit = It averages { $amount }, where the limit is { $limit }.
tuned-errors = It is wrong in { $share } of the games, where the limit is { $limit }.
tuned-limit-open =
    The fresh games are too few to show that the winner keeps the limit on { $measure }: its true mean may be
    up to { $most }. Raise the budget.
tuned-loss = With { $name } = { $value }, it would be worse by { $gap }.
tuned-no-loss = For { $names }, no other value did measurably worse.
tuned-effort = The search tried { $settings ->
        [one] 1 setting
       *[other] { $settings } settings
    } in { $games ->
        [one] 1 game.
       *[other] { $games } games.
    }
tuned-ties = { $any ->
        [yes] Runners-up that tie with the winner: { $ties } of { $rivals }.
       *[no] No runner-up ties with the winner.
    }
tuned-resolution = A tie may hide a difference of up to about { $gap }.
tuned-warning = Warning for { $search }:
tuned-over-limit = No setting was found { $joint ->
        [yes] that keeps the limits on { $measures } together
       *[no] within the { $count ->
            [one] limit
           *[other] limits
        } on { $measures }
    }; this is the nearest. Raise a limit, or widen the search.
tuned-near-limit = In its fresh games the winner is just over the limit on { $measure }, by less than their uncertainty.
tuned-failures = { $count ->
        [one] One setting failed, and counts
       *[other] { $count } settings failed, and count
    } as infeasible. With { $setting }, the program { $reason }
tuned-on-bound =
    { $name } = { $value } lies at an end of the values that were searched. A better setting may lie
    beyond it.
tuned-unfinished = { $games ->
        [one] One fresh game was
       *[other] { $games } fresh games were
    } cut off at the cap. The search compares means with such games counted at the cap.{ $open ->
        [yes] {" "}Played to their end, they may break the limit.
       *[no] {""}
    }
tuned-beaten = In fresh games, { $setting } did better than the winner. A larger budget would settle it.
tuned-paste = To play the winner in a study, paste this into its strategies:
tuned-profiles-title = What each parameter does
tuned-profiles-caption =
    { CAPITAL(which-way) }. Each panel varies one parameter, keeps the others at the winner's values, and has an
    axis of its own. Points are means of fresh games, with 95% intervals.
tuned-ties-title = The winner and its rivals
tuned-ties-caption =
    The rivals are the runners-up of the search. { $exact ->
        [yes] Their means are exact.
       *[no] Each has { $games } fresh games, with 95% intervals, and is tied if those do not tell it from the winner.
    }
tuned-ties-paired =
    Each gap comes from the games that both played. The winner played more, so it is not the difference of the means.
tuned-tried-title = What was tried
tuned-tried-caption =
    Each point is a setting, with its mean in the games of the search. Most
    games went where the choice was in doubt. The best of these means are too good, since they were
    chosen for it.
tuned-settings-title = All settings
tuned-settings-caption =
    From the games of the search, in the order of its final judgement, which also weighs the games of
    similar settings. ± is the 95% interval.
tuned-best-title = The best values against n
tuned-best-caption =
    Each size has a search of its own. Where fresh games cannot tell a runner-up from the winner, it is drawn too,
    so the spread shows how little the exact value matters.
tuned-winners-title = The best settings
tuned-winners-caption = Each winner's mean is that of fresh games; ± is the 95% interval.
tuned-value = The best setting found for { $strategy } at n = { $n } is { $setting }
series-limit = limit
series-winner = winner
series-tied = tied with the winner
series-other-settings = other settings
series-over-limit = surely over the limit
standing-near-limit = better, but perhaps over the limit
standing-over-limit = over the limit
standing-better = better
standing-tied = tied
standing-worse = worse
axis-games-spent = games spent on it
column-behind-the-winner = Behind

## The gate

gate-title = Old against new
gate-heading-passed = ✓ Passed
gate-heading-failed = ✗ Failed
gate-heading-too-few-trials = ✗ Too few trials
gate-heading-updated = Baseline updated
gate-replaced = Against the old baseline, of { gate-cell-count }: { $counts }.
gate-passed = Passed. { gate-counts }
gate-failed = Failed. { gate-counts }
gate-failed-on-nothing = Failed.
gate-failed-on-claim = Failed on a claim. { gate-counts }
gate-too-few-trials = Too few trials. { gate-counts }
gate-counts = Of { gate-cell-count }: { $counts }.
gate-cell-count = { $cells ->
        [one] 1 cell
       *[other] { $cells } cells
    }
gate-failure = { CAPITAL($cell) } fails: { $notes }.
gate-failure-with-means = { CAPITAL($cell) } went from { $old } to { $new }{ $change }, and fails: { $notes }.
gate-gain = { CAPITAL($cell) } improved from { $old } to { $new }{ $change }.
gate-change = , a change of { $change }
gate-drift = Since the first baseline, the mean of { $cell } has changed by { $change }{ $better ->
        [unstated] {"."}
       *[other] , which is for the worse.
    }
gate-keep-the-gain = { $passed ->
        [no] Once nothing fails, update the baseline to keep the gain: a later commit could give it back unnoticed.
       *[yes] Update the baseline to keep the gain: a later commit could give it back unnoticed.
    }
gate-catches = { $scope ->
        [only] A worsening of the mean by { $share } would be caught nine times in ten.
        [others] Elsewhere, a worsening of the mean by { $share } would be caught nine times in ten. The least sensitive is { $cell }.
       *[all] In every cell, a worsening of the mean by { $share } would be caught nine times in ten. The least sensitive is { $cell }.
    }
gate-identical = The games that both sides have played gave the same values.
gate-against = The old side is { $revision }.
gate-same-as-the-revision = { CAPITAL($cell) }{ $alone ->
        [yes] {""}
       *[no] {" "}and { $others } more
    } gave the same values on both sides. If your change should show there, the old side reaches the new code by a way that the gate cannot see.
gate-stopped-early = { $cells ->
        [one] 1 cell stopped early, after { $games } games.
       *[other] { $cells } cells stopped early, after { $games } games in all.
    }
gate-no-overlap = The two sides have no cell in common that has a value. Cells match by study, label and n.
gate-measure-failed = The measure { $measure } fails in { gate-cell-count }.
gate-unstated-outcome =
    No direction is stated for the outcome, so a change either way fails. To let a gain pass, set `better`
    or `target` in the study.
gate-unstated-measure =
    No direction is stated for { $measure }, so a change either way fails. To let a gain pass, list it in
    `measures` as {"{"} name = { $name }, better = "higher" {"}"}, or with "lower" or a `target`.
gate-measure-missing =
    The baseline has the measure { $measure } for { gate-cell-count } where this run has not. Record
    it again, or update the baseline.
gate-unexpected-verdict = The claim “{ $id }” is { $verdict }, and was expected to be { $expected }.
gate-trials-needed =
    To catch a shift of { $share } in every cell, use trials = { $trials } (summed over seeds) in
    both the baseline and the run.
gate-false-alarms =
    If nothing has changed, the chance of any false alarm in { $tests ->
        [one] 1 test
       *[other] { $tests } tests
    } is at most { $alpha }. The margin is { $margin } of the mean.
gate-blind-to-doubling = { gate-cell-count } could miss even a doubling of the mean: { $names }.
gate-blind = { gate-cell-count } could miss even a worsening by 100%: { $names }.
gate-more-blind = { $more } more, which --json marks
gate-advice-margin = The margin allows it.
gate-advice-cap = Use more trials, and a higher cap where games are unfinished.
gate-advice-deterministic =
    Use more trials, or declare a program that draws no random numbers `deterministic = true`.
gate-advice-trials = Use more trials.
gate-not-listed = Not listed: { $counts }.

note-mean = { $better ->
        [higher] lower mean
        [lower] higher mean
        [target] mean further from the target
       *[unstated] changed mean
    }
note-shape = { $better ->
        [higher] fatter lower tail
        [lower] fatter tail
       *[other] changed tail
    }
note-study = study { $study }
note-measure = measure { $measure }
note-unfinished = more unfinished games
note-missing-values = more missing values, from { $old } to { $new }
note-exact = misses the exact value
note-missing = only in the baseline
note-trials = needs { $trials } trials
note-blind = { $doubling ->
        [no] could miss a worsening by 100%
       *[yes] could miss a doubling
    }
note-deterministic = deterministic, compared exactly
note-drift = { $change } since the first baseline
note-size = n = { $n }
note-changed = changed { $change }

gate-table-title = Every cell
gate-table-caption =
    The worst first. “Catches” is the smallest worsening of the mean that the gate would find with
    90% power, and p the least of the row's p-values after Holm's adjustment; for an improvement, it is that of the gain.
gate-signed-shares =
    Where the baseline has negative values, percentages are not of its mean, but of its games' mean
    distance from zero.
gate-better-opponent =
    In a game for two, a cell also regresses if its opponent has improved. To gate one strategy, play it
    against opponents that stay the same.
gate-table-cut = The worst { $shown } of { $rows } rows; all are in the output of --json.
gate-catches-nothing = nothing
gate-changes-title = How the means changed
gate-changes-caption = { $significant ->
        [no] No change is significant. These are the largest, with 95% intervals; to the right is worse. Among many cells, a few intervals miss zero by chance.
       *[yes] The cells that fail, in orange, and those that improved, in blue, with 95% intervals; to the right is worse.
    }
gate-unchanged = { gate-cell-count } without a significant change
gate-distributions-title = Outcomes, old and new
gate-distributions-caption = { $better ->
        [higher] Cells that have changed. A new curve that lies to the left of the old, or above it in the left tail, is worse.
        [lower] Cells that have changed. A new curve that lies to the right of the old, or above it in the right tail, is worse.
       *[mixed] Cells that have changed. The table says of each which way it has changed for the worse.
    }

## Higher or lower

guess-widget = Higher or lower
noun-attempts = { $count ->
        [one] attempt
       *[other] attempts
    }
noun-numbers = { $count ->
        [one] number
       *[other] numbers
    }
noun-setters = { $count ->
        [one] setter
       *[other] setters
    }
noun-steps-of-work = { $count ->
        [one] step of work
       *[other] steps of work
    }
noun-wasted-guesses = { $count ->
        [one] wasted guess
       *[other] wasted guesses
    }
measure-work =
    Work counts the steps of a strategy as it is defined, whatever a shortcut skips. A strategy that
    is not built in counts one step a guess unless it reports its own.
measure-wasted = A guess is wasted if it contradicts an earlier answer.
measure-name-work = work
measure-name-wasted = wasted guesses
condition-max-attempts = at most { $value } attempts
on-max-attempts = on the cap
condition-secret = { $value ->
        [each] every secret once
       *[other] the secret { $value }
    }
on-secret = on the secret
solved-guess-mean = the mean of the best play
solved-guess-worst = the worst case of the best play
solved-guess-first = the best first guess
solved-guess-low = the lowest number that is left
solved-guess-high = the highest number that is left
solved-guess-recurrence = the worst case by the recurrence
solved-guess-equilibrium = the mean in the equilibrium
guess-best-mean = lower bound (best possible mean)
guess-best-worst-case = lower bound ⌈log₂(n+1)⌉
optimal-play-title = Optimal play
optimal-play-caption =
    Exact values. Any first guess from the lowest to the highest keeps the worst case optimal; the
    mean is for a uniform secret.
column-middle = Middle
column-lowest-first-guess = Lowest first guess
column-highest-first-guess = Highest first guess
column-worst-case = Worst case
equilibrium-title = Where the equilibrium setter hides, n = { $n }
equilibrium-finding =
    With { $n } numbers, the equilibrium setter holds every guesser to at least { $value } attempts, where the uniform one allows { $uniform }.
equilibrium-caption =
    This is one optimal distribution, from the solver. The first number is chosen { $factor } times as often as a
    uniform setter would choose it.
equilibrium-setter = equilibrium setter
uniform-setter = uniform setter
axis-secret = secret
axis-chance-of-secret = chance of being chosen (%)

## Inside the chain

chain-title = Inside the chain
chain-description = { $chain } with n = { $n }, { $answered ->
        [no] before any answer.
       *[yes] after { $answers ->
            [one] 1 answer, which leaves
           *[other] { $answers } answers, which leave
        } the interval from { $low } to { $high }.
    }
chain-at-start = n = { $n }, first guess
chain-with-interval = n = { $n }, { $left ->
        [one] 1 number
       *[other] { $left } numbers
    } left
chain-case = { $chain }; { $moment }
chain-summary =
    After { $steps ->
        [one] 1 step
       *[other] { $steps } steps
    }, the chain's guess fits all answers with a chance of { $consistent }. The law of that guess is
    at a total variation distance of { $tv } from the target, where 0 is a perfect match and 1 is no
    overlap. The chain moves in { $moving } of its steps. { $exact ->
        [yes] These three numbers are exact.
       *[no] These three numbers are simulated, with 95% intervals. The distance is taken over bins, and that over single numbers may be larger.
    }
chain-piles-up =
    Clamping biases the chain. Every jump out of the range lands on 1 or { $n }, so the chain ends on
    one of those two with a chance of { $found }, where its target has { $wanted }. With edge =
    "reject", its law would tend to the target.
chain-falls-short = The chain ends outside the interval too often: its target gives the interval { $wanted }.
chain-long-jumps =
    Jumps of about σ = { $sigma } are far too long for an interval of { $left ->
        [one] 1 number:
       *[other] { $left } numbers:
    } even from right beside it, at most one in { $jumps } lands inside.
chain-short-walk =
    The chain starts anywhere in the range, and all its steps together carry it only about { $walk }
    numbers far.
chain-weak-target =
    β is too small: the target itself gives the interval only { $wanted }, so even a perfect chain would
    often waste its guess. With β = { $beta }, it would be at least 95%.
chain-disagreement =
    Four such chains, each taken with all its states, do not agree with each other (R-hat = { $rhat }).{ $harmless ->
        [yes] {" "}That is no fault here: the guess is the last state alone, and its law is close to the target.
       *[no] {""}
    }
chain-false-comfort =
    Four such chains agree with each other (R-hat = { $rhat }), although they miss the target. R-hat
    only compares chains, and cannot see an error that they share.
chain-table-title = The chain in numbers
chain-table-caption =
    Consistent is the chance that the last state fits all answers, and TV the total variation distance
    of its law from the target. { $exact ->
        [yes] These and the move rate are exact.
       *[no] These and the move rate are simulated, with 95% intervals; TV is taken over bins, which can only understate it.
    } R-hat (near 1 if chains agree) and bulk ESS (how many independent draws they are worth) are of
    the four traces; below each is its range over 39 such sets.
chain-of-study =
    Each chain is shown at its first guess, and after bisection has left one or two numbers.{ $complete ->
        [yes] {""}
       *[no] {" "}Up to four settings are shown, at the largest n.
    }
chain-traces-title = Four chains, step by step
chain-traces-caption =
    The shaded numbers fit all answers. A flat line is a chain that refuses every jump.{ $thinned ->
        [yes] {" "}Not every step is drawn.
       *[no] {""}
    }
chain-law-title = Where the chain ends, and where it should
chain-law-caption = { $exact ->
        [yes] Columns are the exact chances of the last state,
       *[no] Columns are the simulated chances of the last state,
    } and the short dark lines those of the target. A column may hold several numbers, and ends of
    the range where both have next to nothing are left out.
chain-by-violations = by contradicted answers
chain-distance-title = Distance from the target, by the number of steps
chain-distance-caption = { $exact ->
        [yes] The exact total variation distance.
       *[no] The total variation distance over bins, simulated, with 95% intervals.
    } A line that is still high and falling needs more steps or better jumps. One that levels off
    above 0 points to a bias, or to jumps that almost never hit.
chain-autocorrelation-title = How quickly the chain forgets
chain-autocorrelation-caption =
    The correlation between states so many steps apart, over 156 chains, with 95% intervals. It stays
    high where chains move slowly, or are stuck in different places.{ $complete ->
        [yes] {""}
       *[no] {" "}Chains that are too short, or never differ, have none.
    }
series-interval = interval
series-chain = chain { $number }
series-ends = last state
series-target = target
axis-number = number
axis-number-from-interval = number, counted from the interval's start
axis-step = step
axis-steps = steps
axis-chance = chance (%)
axis-violations = contradicted answers
axis-tv = distance (TV)
axis-lag = steps apart
axis-autocorrelation = autocorrelation
column-chain = Chain
column-consistent = Consistent
column-consistent-under-the-target = Under the target
column-tv = TV
column-move-rate = Move rate
column-r-hat = R-hat
column-bulk-ess = Bulk ESS

## Playing higher or lower

guess-widget-substitute =
    With JavaScript on, you can work out the best guesses for any range here, and play them.
play-guess-calculator = The best first guess
play-guess-from = From
play-guess-to = To
play-guess-calculate = Calculate
play-guess-examples = Or try from 1 to
play-guess-missing = A number is missing. Write it like 1000, 1,000 or 2^10.
play-guess-not-whole = “{ $text }” is not a whole number. Write it like 1000, 1,000 or 2^10.
play-guess-too-far = “{ $text }” is too far from zero: the limit is { $limit }.
play-guess-backwards = “To” must not be less than “From”.
play-guess-too-wide = A range holds at most { $limit } numbers.
play-guess-interval = { $low } to { $high }
play-guess-either = { $low } or { $high }
play-guess-solved = { $count ->
        [one] For the number { $low } alone:
       *[other] For the numbers from { $low } to { $high }:
    }
play-guess-first = Best first guess
play-guess-worst = Attempts at worst
play-guess-mean = Attempts on average
play-guess-explanation = { $guesses ->
        [one] Only this guess keeps
       *[other] Each of these guesses keeps
    } the worst case at { $attempts ->
        [one] 1 attempt
       *[other] { $attempts } attempts
    }. The average is for a secret drawn uniformly and a guesser who always takes the middle, here
    { $middle }.
play-guess-play = Play it out
play-guess-who = Who guesses
play-guess-mode-answer = The page finds your number
play-guess-mode-adversary = You guess against the adversary
play-guess-rules =
    Think of a number: { $numbers }. Then say whether it is lower or higher than each guess.
play-guess-rules-adversary =
    The adversary never fixes a secret: each answer keeps the larger part of what is left.
play-guess-lower = Lower
play-guess-correct = Correct
play-guess-higher = Higher
play-guess-yours = Your guess
play-guess-submit = Guess
play-guess-undo = Undo
play-guess-back = Back to answer { $move }
play-guess-restart = Start again
play-guess-question = Is it { $guess }?
play-guess-found = Your number is { $guess }, found in { $attempts ->
        [one] 1 attempt
       *[other] { $attempts } attempts
    }.
play-guess-opening = Guess a number: { $numbers }. Perfect play needs { $attempts ->
        [one] 1 attempt
       *[other] { $attempts } attempts
    }.
play-guess-leaves = { $answer ->
        [lower] Lower.
       *[higher] Higher.
    } That leaves { $numbers }.
play-guess-flawless = Correct, in { $attempts ->
        [one] 1 attempt
       *[other] { $attempts } attempts
    }. Nobody can do better.
play-guess-flawed = Correct, in { $attempts } attempts. Perfect play needs { $needed }: { $count ->
        [one] move { $numbers } cost you one.
       *[other] each of moves { $numbers } cost you one.
    }
play-guess-move = { $answer ->
        [lower] Guessed { $guess }: lower.
        [higher] Guessed { $guess }: higher.
       *[correct] Guessed { $guess }: correct.
    }
play-guess-costly = This cost you an attempt; { $better } would not have.
play-guess-impossible = It cannot be { $answer ->
        [lower] lower
       *[higher] higher
    } than { $guess }.
play-guess-ruled-out = { $guess } is ruled out.
play-guess-outside = The range is from { $low } to { $high }.
play-guess-earlier = Answer { $move } said that it is { $answer ->
        [lower] lower
       *[higher] higher
    } than { $guess }.
play-guess-still-possible = Guess { $numbers }.
play-guess-tree = The decision tree
play-guess-about-tree = Optimal play for { $numbers }. { $sideways ->
        [yes] Start at the left, and go up on “lower” and down on “higher”. Each column is one attempt.
       *[no] Start at the top, and go left on “lower” and right on “higher”. Each row is one attempt.
    } Guesses are filled, the next one has a ring, and numbers that are ruled out are struck through.
play-guess-no-tree =
    It appears once no more than { $most } numbers are left: play on, or enter a smaller range.

## Answers that can be wrong

noisy-best-mean = best mean without noise
noun-tests = { $count ->
        [one] test
       *[other] tests
    }
noun-commits = { $count ->
        [one] commit
       *[other] commits
    }
noun-wrong-answers = { $count ->
        [one] wrong answer
       *[other] wrong answers
    }
measure-wrong =
    A game counts 1 if the commit named is not the first bad one, so the mean is the share of such games.
measure-name-wrong = wrong answers
condition-noise = a noise of { $value }
on-noise = on the noise
condition-repro = a reproduction rate of { $value }
on-repro = on the reproduction rate
condition-false-fail = a false-alarm rate of { $value }
on-false-fail = on the false-alarm rate
condition-max-tests = at most { $value } tests
on-max-tests = on the cap
solved-culprit-mean = the mean number of tests
solved-culprit-times = the number of tries that each commit needs
solved-culprit-wrong = the share of wrong answers
solved-culprit-bound = the lower bound on the tests

## Mastermind

noun-pegs = { $count ->
        [one] peg
       *[other] pegs
    }
noun-codes = { $count ->
        [one] code
       *[other] codes
    }
condition-colours = { $value } colours
on-colours = on the number of colours
condition-repeats = { $value ->
        [true] repeated colours
       *[false] no repeated colours
    }
on-repeats = on whether colours may repeat
solved-mastermind-mean = the mean number of attempts
solved-mastermind-total = the sum of the attempts over all secrets
solved-mastermind-worst = the worst case

## Memory

memory-widget = Memory
noun-mismatches = { $count ->
        [one] mismatch
       *[other] mismatches
    }
noun-pairs = { $count ->
        [one] pair
       *[other] pairs
    }
word-luck = luck
word-memory = memory
word-tactics = tactics
solved-memory-mean = the mean of perfect play
solved-memory-sd = the standard deviation of perfect play
solved-memory-worst = the worst case of perfect play
solved-memory-naive-calls = the number of calls without a cache
solved-memory-cached-calls = the number of calls with a cache
solved-memory-relative-skill = the relative skill
memory-split-caveat =
    The shares depend on the players assumed, which are models and not measured people.
memory-asymptote = asymptote of F(n,0): (2 − 2 ln 2)·n + 7/8 − 2 ln 2
memory-curve-title = F(n,0): the mismatches of perfect play
memory-curve-caption =
    The asymptote (2 − 2 ln 2)·n + 7/8 − 2 ln 2 is too close to be seen beside F(n,0), so the second
    panel shows the exact difference: { $difference } at n = { $n }.
memory-difference = F(n,0) minus its asymptote
perfect-play-title = Perfect play
perfect-play-caption = Exact means from the recurrence, and the worst that can happen.
column-pairs = Pairs
column-mismatches-f-n-0 = Mismatches F(n,0)
column-turns = Turns
column-most-mismatches = Most mismatches
relative-skill-title = Relative skill
relative-skill-caption =
    Exact. Borm and van der Genugten's measure is (beginner − optimal) / (beginner − clairvoyant): 0
    for a game of pure chance, 1 for one of pure skill. The beginner here is blind, and the
    clairvoyant makes no mismatch.
column-blind-beginner = Blind beginner
column-perfect-play = Perfect play
column-relative-skill = Relative skill
known-cards-title = F(n,m): mismatches still to come
known-cards-caption =
    Exact. The unseen pairs decide nearly everything: F({ $size },0) is { $without }, and { $size }
    more cards with a known partner raise it to { $with }.
axis-difference = difference (mismatches)
axis-known-cards = m (unseen cards whose partner is known)
axis-unseen-pairs = n (wholly unseen pairs)
axis-expected-mismatches = expected mismatches
call-counts-title = What computing F(n,0) costs
call-counts-caption =
    Exact. Without a cache the last pair multiplies the calls by { $factor }. With one, each state
    is computed once: { $states } of them for { $pairs } pairs.
naive-recursion = naive recursion
cached-recursion = with a cache
axis-pairs = n (pairs)
axis-calls = calls

## Playing Memory

memory-widget-substitute =
    With JavaScript on, you can play Memory here and compare your score with perfect play.
play-memory-rules =
    Turn two cards at a time, and find all pairs with as few mismatches as you can. On a keyboard,
    move with the arrow keys and turn a card with Enter or Space.
play-memory-pairs = Pairs
play-memory-mismatches = Mismatches
play-memory-deal = Deal again
play-memory-cards = Cards
play-memory-face = { $fill ->
        [solid] solid
        [hollow] hollow
       *[dotted] dotted
    } { $shape ->
        [circle] circle
        [square] square
        [triangle] triangle
        [star] star
        [heart] heart
        [cross] cross
        [diamond] diamond
       *[arrow] arrow
    }
play-memory-card = { $state ->
        [down] Card { $number }, face down
        [matched] Card { $number }, { $face }, matched
       *[up] Card { $number }, { $face }
    }
play-memory-begin = Turn a card.
play-memory-first = A { $face }. Where is the other?
play-memory-match = A pair: { $face }.
play-memory-no-match = A { $face }: no match. Turn any card to go on.
play-memory-done = Done, with { $score ->
        [one] 1 mismatch
       *[other] { $score } mismatches
    }. Your review is below.
play-memory-score = { $found } of { $pairs } pairs found, { $score ->
        [one] 1 mismatch
       *[other] { $score } mismatches
    }
play-memory-your-game = Your game
play-memory-summary = You made { $score ->
        [one] 1 mismatch
       *[other] { $score } mismatches
    } with { $pairs ->
        [one] 1 pair
       *[other] { $pairs } pairs
    }. Perfect play averages { $mean }.
play-memory-worse =
    It never makes more than { $worst }, so at least { $surplus } of yours could have been avoided.
play-memory-flawless = Nobody can do better than you did.
play-memory-ordinary =
    It makes { $score } or more in { $share } of games, so your count alone proves no mistake.
play-memory-never = never
play-memory-always = always
play-memory-you = you
play-memory-about-chart =
    How often perfect play ends with each number of mismatches. Very rare counts are left out.
play-memory-causes = Why did the mismatches happen?
play-memory-none = You made none.
play-memory-counts = { $memory ->
        [one] 1 was a slip of memory
       *[other] { $memory } were slips of memory
    }, { $tactics ->
        [one] 1 was a mistake of tactics
       *[other] { $tactics } were mistakes of tactics
    }, and { $luck ->
        [one] 1 was bad luck.
       *[other] { $luck } were bad luck.
    }
play-memory-turn =
    Turn { $turn }: { $first_face } (card { $first }), then { $second_face } (card { $second }).
play-memory-cause = { $cause ->
        [partner-seen] Memory: you had seen the partner, card { $partner }.
        [second-seen] Memory: you had seen card { $second } before.
        [first-seen] Tactics: you began with card { $first }, which you already knew.
       *[luck] Bad luck.
    }
play-memory-about-causes =
    It is a slip of memory if the cards that you had seen told you that the turn would fail. It is a
    mistake of tactics to begin with a known card whose partner you have not seen: a new card might
    have matched one that you know, and else you would have learnt two cards in place of one.
    Perfect play does neither. Cards are numbered row by row.
play-memory-real-cards = Played with real cards?
play-memory-compare = Compare
play-memory-about-typed =
    A mismatch is a turn that finds no pair. If you counted all turns, take off one for each pair.
play-memory-bad-pairs = Give the pairs as a whole number from 1 to { $most }. Two cards are one pair.
play-memory-bad-score = Give the mismatches as a whole number from 0 to { $most }.
play-memory-one-pair = With only one pair, no turn can fail.

## Games for two

noun-opponents = { $count ->
        [one] opponent
       *[other] opponents
    }
noun-pairs-ahead = { $count ->
        [one] pair ahead
       *[other] pairs ahead
    }
word-wins = share of wins
word-draws = share of draws
word-losses = share of losses
word-score = score
word-games-to-tell = games that tell the better player
the-wins = the share of wins
the-draws = the share of draws
the-losses = the share of losses
the-score = the score
the-games-to-tell = the number of games that tell the better player
condition-starts = { $value ->
        [player] the first turn
        [opponent] the second turn
       *[coin] a coin for the first turn
    }
on-starts = on who begins
solved-duel-lead = the expected lead
solved-duel-move = the best move for the lead
solved-duel-score = the expected score
solved-duel-move-to-win = the best move to win
series-wins = wins
series-draws = draws
series-losses = losses
axis-player = player
axis-opponent = opponent
axis-variance = variance of one game's lead (%)
column-lead = Lead
column-wins = Wins
column-draws = Draws
column-losses = Losses
column-wins-in = Wins in %
column-draws-in = Draws in %
column-losses-in = Losses in %
column-score-in = Score in %
column-games-to-tell = Games to tell
wins-title = wins, draws and losses
wins-caption = Simulated shares with 95% intervals, from the greatest mean lead down. More wins are better.
wins-some = Shown are { $shown } of { $all }, at even steps.
wins-table-title = Wins, draws and losses in numbers
wins-table-caption =
    Simulated values with 95% intervals; a higher lead or score is better. The score counts a draw as
    half a win. After the “games to tell”, the side with the better mean is ahead on pairs in 95% of
    matches, by the normal approximation; a ≥ means that these games leave open which side that is.
round-robin-title = round robin
round-robin-caption =
    Each strategy's mean lead over all the others, from either seat, and how those games ended; higher is
    better. ± is the 95% interval, and a number without one is exact.
pairings-title = everyone against everyone
pairings-heat-caption =
    The mean lead of each row's strategy over each column's: blue where the row is ahead, and orange where it
    is behind. Both are in the order of the ranking.
pairings-table-caption =
    The simulated lead of each row's strategy over each column's, with its 95% interval; higher is better
    for the row.
attributes-title = What decides a game
attributes-table-title = What decides a game, in numbers
attributes-caption =
    The variance of one game's lead, if every pairing of this study is equally likely, with 95%
    intervals. Luck is what varies between games of the same two players.
attributes-interactions = interactions
attributes-part = { $share } { $cause }
attributes-shares = The variance of one game's lead is { $parts }.

## The live panel

live-from = Published result to start from
live-strategy = Strategy
live-trials = games to play
live-seed = picks the random numbers
live-replay = Replay n = { $n }
live-curve = Play all sizes
live-stop = Stop
live-invitation = Move a control to play in your browser, or replay this result.
live-playing = Playing …
live-stopped = Stopped.
live-done = Done: { $mean }. The page has { $published } for “{ $label }” at n = { $n }.
live-curve-done = Your curve has { $sizes ->
        [one] 1 size
       *[other] { $sizes } sizes
    }.
live-curve-refused = The setting cannot be played at n = { $sizes }.
live-curve-short = To save time, n = { $sizes } got fewer games.
live-replayed = { $same ->
        [yes] The histogram is identical to the published one.
       *[no] The histogram differs from the published one, whose mean is { $published }. Another version of guesslab may have played that.
    }
live-refused = That cannot be played: { $reason }.
live-too-dear = That is too dear for a browser. Copy the setting as TOML below, and run it with guesslab.
live-games = { $published ->
        [yes] The published mean
       *[no] The mean
    } of { $games ->
        [one] 1 game
       *[other] { $games } games
    }{ $spread ->
        [yes] , with its 95% interval.
       *[no] .
    }
live-exact = The exact mean is { $mean }.
live-unfinished = { $games } of them reached the cap.
live-wrong = The answer was wrong in { $share } of them ({ $low } to { $high }).
live-means = mean { $unit }
live-published-at = published at n = { $n }
live-yours = yours
live-your-curve = your curve
live-label-wrong = { $label }: { $share } wrong
live-bounds = A hollow point is a lower bound, since games reached the cap.
live-tail = The last column includes the rare higher values, up to { $most }.
live-shares = share of your games (%)
live-about-means = Your mean among the published ones
live-about-distribution = The distribution of the { $unit } in your games
live-share = Keep or share this setting
live-copy-toml = Copy the TOML
live-copy-link = Copy the link
live-copied = { $copied ->
        [yes] Copied.
       *[no] It is selected, for you to copy.
    }
live-walk = Watch the chain
live-walk-about = Follow one game with these settings. Grey is the chain's target, and green the numbers that fit all answers. Its steps run downward.
live-walk-next = Make guess { $number }
live-walk-again = Another game
live-walk-step = Step { $step }: the chain is at { $number }
live-walk-axis = the target, and below it the steps
live-walk-number = number
live-walk-guess = Guess { $number }: { $single ->
        [yes] only { $low } is
       *[no] { $low } to { $high } are
    } left, and the chain ends at { $guess }. { $answer ->
        [higher] The secret is higher.
        [lower] The secret is lower.
       *[correct] That is correct.
    }
live-walk-wasted = This guess is wasted: it misses the interval, which has about { $chance } of the target.
about-secret = how the secret is chosen
about-max-attempts = where a game is cut off
about-first = the first guess
about-tie = which optimal guess
about-beta = penalty for a contradiction
about-n-iter = steps for each guess
about-sigma = length of a jump
about-edge = a jump out of the range
about-start = where the chain starts
about-seen = secrets watched before
about-capacity = cards remembered
about-recall = chance to keep a card a turn
about-tactic = how cards are chosen
about-noise = chance of a wrong answer
about-assume = the noise it reckons with
about-repro = chance that a bad commit fails
about-false-fail = chance that a good commit fails
about-max-tests = where a game is cut off
about-times = passes that call a commit good
about-confidence = how sure it must be
about-rates = whether it knows the rates
about-colours = how many there are
about-repeats = a colour may come twice
about-opening = the first guess
about-opponent = who sits opposite
about-starts = who has the first turn
