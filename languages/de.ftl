# Every sentence of a report, in German. en.ftl explains the syntax.
#
# Nouns arrive in the nominative, so sentences take them with "für" or as subjects and objects, where
# "8 Paare" needs no other form. A no-break space stands before each %.

language-code = de
sign-decimal = ,
sign-thousands = { "." }
script-delimiter = ;

## Values and lists

amount = { $number } { $noun }
percent = { $number } %
list = { $others } und { $last }
list-cut = { $first } und { $more } weitere
quoted = „{ $text }“
interval = { $low } bis { $high }
interval-open-above = { $low } oder mehr
interval-open-below = { $high } oder weniger
interval-unbounded = unbeschränkt
at-least = mindestens { $value }
at-most = höchstens { $value }
value-with-interval = { $value } (95-%-Intervall: { $interval })
exact-note = exakt { $value }
tooltip-exact = exakt: { $value }
heading-low = { $heading } unten
heading-high = { $heading } oben
heading-exact = { $heading } exakt
which-way = { $better ->
        [higher] mehr ist besser
        [lower] weniger ist besser
        [target] näher am Zielwert ist besser
       *[unstated] eine Richtung ist nicht angegeben
    }
which-shade = { $better ->
        [higher] heller ist besser
        [lower] dunkler ist besser
       *[other] dunkler ist weniger
    }
which-first = { $better ->
        [unstated] der kleinste Mittelwert zuerst, da keine Richtung angegeben ist
       *[other] der beste Mittelwert zuerst; { which-way }
    }

## Naming a cell

cell = { $strategy } bei n = { $n }
cell-in-study = { $strategy } bei n = { $n } (Studie { $study })
measure-of = { $measure } von { $strategy }
label-at-size = { $label }, n = { $n }
label-of-study = { $label } (Studie { $study })
at-setting = für { $setting }
the-opponent = den { $kind } { $opponent }
settings-by-count = { $count } Einstellungen von { $strategy }
settings-like = { $first } und { $more ->
        [one] eine weitere Einstellung
       *[other] { $more } weitere Einstellungen
    }
value-for = { $value } bei { $strategy }

## Words of experiment files and results

word-confirmed = bestätigt
word-refuted = widerlegt
word-inconclusive = offen
word-mean = Mittelwert
word-median = Median
word-p5 = 5-%-Quantil
word-p95 = 95-%-Quantil
word-min = Minimum
word-max = Maximum
word-sd = Standardabweichung
word-rms = quadratisches Mittel
statistic-percentile = { $percent }-%-Quantil
statistic-above = Anteil über { $value }
statistic-below = Anteil unter { $value }
word-unfinished = Anteil abgebrochener Spiele
word-regressed = verschlechtert
word-missed-exact = exakten Wert verfehlt
word-missing = entfallen
word-too-few-trials = zu wenige Spiele
word-improved = verbessert
word-new = neu
word-ok = in Ordnung

## The page

untitled = Ergebnisse
page-findings = Befunde
page-lead = { $title }:
page-more = Mehr: { $titles }
page-see = { $kind ->
        [table] zur Tabelle
       *[figure] zur Abbildung
    }
page-more-studies = { $studies ->
        [one] Eine weitere Studie folgt unten.
       *[other] { $studies } weitere Studien folgen unten.
    }
page-contents = Inhalt
page-play = Zum Spielen: { $game }
page-live = Selbst simulieren
page-live-substitute = In einem aktuellen Browser mit JavaScript können Sie diese Spiele hier mit eigenen Einstellungen wiederholen.
page-reproduce = Nachrechnen
page-about-command = { $files ->
        [yes] Speichern Sie die Dateien unten unter ihren Namen, und führen Sie in ihrem Ordner diesen Befehl aus. Er
       *[no] Dieser Befehl
    } liefert mit jeder Zahl von Threads dieselben Zahlen.
page-about-programs = Er braucht auch die Programme, die das Experiment nennt; diese Seite enthält sie nicht.
page-about-irreproducible = Das gilt nicht für die Spiele eines Programms, das eigene Zufallszahlen zieht.
page-pictures = Die Bilder oben gehören dazu, als
article-appendix = Die Belege zu den übrigen Urteilen
article-figure = Abbildung { $number }
article-table = Tabelle { $number }
article-titled = { $lead }: { $text }
article-missing = [fehlt in diesen Ergebnissen]
article-game-on-paper = Am Bildschirm lässt sich hier spielen: { $game }.
article-live-on-paper = Am Bildschirm können Sie diese Spiele hier mit eigenen Einstellungen wiederholen.
article-source-on-paper = Am Bildschirm enthält diese Seite auch diese Dateien.
run = Die Spiele brauchten { $duration } Rechenzeit ({ $machine }), mit Version { $version }.
section-claims = Behauptungen
section-opponents = Im direkten Vergleich
section-further = Weitere Studien
section-details = Im Einzelnen
section-cells = Zellen
study-paired = Die Spiele sind gepaart: In jedem Durchgang trifft jede Strategie auf denselben Zufall.
panel = { $title }, Teilbild { $number }
table-size = { $rows ->
        [one] 1 Zeile
       *[other] { $rows } Zeilen
    }
table-cut =
    { $shown } von { $rows } Zeilen. In Ergebnistabellen sind das die besten für jedes n; alle stehen
    in den Dateien neben dieser Seite.
panel-of-series = Reihen { $first } bis { $last } von { $all }

script-theme = { $dark ->
        [yes] Helles Design
       *[no] Dunkles Design
    }
script-arrow-keys = Die Pfeiltasten lesen die Werte vor.
script-series-switch = Diese Reihe ein- oder ausblenden
script-estimate = { $value } (95-%-Intervall: { $low } bis { $high })
script-sort = Nach dieser Spalte sortieren
script-download = Herunterladen
script-sources = Diese Dateien als ZIP herunterladen
script-download-as = { $format } herunterladen: { $title }
script-not-saved = { $format } wurde nicht gespeichert. { $error }

## Findings

unnamed-outcome = Ergebnis
answer = { $claim }{ $elsewhere }: { $placed ->
        [yes] { CAPITAL($at) }
       *[no] Im Mittel
    } { $several ->
        [yes] kommen sie
       *[no] kommt die Strategie
    }{ $placed ->
        [yes] {" "}im Mittel
       *[no] {""}
    } auf { $mean }{ $margin }.
answer-superlative = { $better ->
        [target] am nächsten am Zielwert { $target }
        [unstated] am niedrigsten
        [higher] { $outcome ->
            [no] am höchsten
           *[yes] am besten
        }
       *[lower] { $outcome ->
            [no] am niedrigsten
           *[yes] am besten
        }
    }
answer-best = { $strategies } { $several ->
        [yes] sind{ $at } gemeinsam
       *[no] ist{ $at }
    } { $superlative }
answer-ahead = { $strategies } { $several ->
        [yes] sind
       *[no] ist
    } in diesen Spielen{ $at } { $superlative }
answer-close = { $strategies } liegen zu dicht beieinander, um zu sagen, wer{ $at } { $superlative } ist
answer-level = { $strategies } unterscheiden sich{ $at } nicht messbar
answer-equal = { $strategies } sind{ $at } gleich gut
answer-unbeaten = {" "}und sonst nie messbar unterlegen
answer-means = { $two ->
        [yes] { $low } und { $high }
       *[no] { $low } bis { $high }
    }
answer-margin = , also { $size } { $better ->
        [higher] mehr
        [target] näher
       *[lower] weniger
    } als { $strategy }
answer-against = , gegenüber { $mean } bei { $strategy }
answer-depends = Welche Strategie{ $at } { $superlative } ist, hängt { $factors } ab: { $first }, aber { $second }.
answer-side = { $strategies } { $several ->
        [yes] führen
       *[no] führt
    }{ $at }{ $measured ->
        [yes] {" "}um { $gap }
       *[no] {""}
    }
answer-alone = { $strategy } kommt{ $at } im Mittel auf { $mean }.
answer-alone-from = { $strategy } kommt{ $first_at } im Mittel auf { $first } und{ $last_at } auf { $last }.
answer-no-winner = Ein Sieger steht{ $at } nicht fest: Bei { $all ->
        [yes] jeder Strategie
       *[no] den zuverlässigsten Strategien
    } wurden Spiele abgebrochen.
answer-of-sweep = Unter den Einstellungen von { $strategy }: { $answer }
among-round-robin = im Rundenturnier mit { $entrants } Teilnehmern
among-within-limit = unter denen, die das Fehlerlimit einhalten,
among-most-reliable = unter den zuverlässigsten
across-every = { $over ->
        [size] bei jeder Größe
        [opponent] gegen jeden { $kind }
       *[case] in jedem gespielten Fall
    }
across-any = { $over ->
        [size] bei allen Größen
        [opponent] gegen jeden { $kind }
       *[case] in allen gespielten Fällen
    }
on-size = von n
on-opponent = vom { $kind }
on-parameter = vom Parameter { $key }
remark-needs-trials = Ein seltenes, extremes Spiel, das nicht vorkam, könnte die Reihenfolge noch ändern; mehr Spiele würden das klären.
remark-needs-limits =
    Manche dieser Strategien enden fast immer gleich; ein seltenes Spiel, das nicht vorkam, könnte die Reihenfolge ändern.{ $own ->
        [yes] {" "}Sind der kleinste und der größte mögliche Wert mit „within“ angegeben, können mehr Spiele das klären.
       *[no] {""}
    }
remark-missing = { $strategy } lieferte{ $at } in { $share } der Spiele keinen Wert; der Mittelwert gilt für die übrigen.
remark-unranked = { $strategies } { $several ->
        [yes] werden
       *[no] wird
    }{ $at } nicht gewertet, weil Spiele abgebrochen wurden.
remark-errors = { $strategy } irrt { $bar ->
        [within] in { $share } der Spiele und hält damit das Limit von { $limit } ein.
        [near] in { $share } der Spiele; ob das Limit von { $limit } eingehalten ist, bleibt offen.
        [over] in { $share } der Spiele, und keine Strategie hält das Limit von { $limit } ein.
       *[none] in { $share } der Spiele{ $at }.
    }
remark-less-reliable = { $strategies } { $several ->
        [yes] irren
       *[no] irrt
    }{ $at } { $limit ->
        [yes] zu oft
       *[no] öfter
    } und { $several ->
        [yes] stehen
       *[no] steht
    } deshalb weiter hinten, ungeachtet des Mittelwerts.
remark-wins = { $strategy } gewinnt { $wins } der Spiele und verliert { $losses }; { $draws } enden unentschieden.
finding-of-measure = { CAPITAL($measure) }: { $sentence }
least-rmse = { $sure ->
        [yes] { $first } hat{ $at } den kleinsten RMSE: { $least }, gegenüber { $next } bei { $second }.
       *[no] Kein RMSE ist{ $at } klar der kleinste: { $first } hat { $least }, { $second } hat { $next }.
    }
target-met = In keinem der { $cases } Fälle weicht der Mittelwert ({ $quantity }) messbar vom Zielwert { $target } ab.
target-missed =
    Der Mittelwert ({ $quantity }) weicht in { $misses } der { $cases } Fälle { $sure ->
        [yes] messbar
       *[no] anscheinend
    } vom Zielwert { $target } ab{ $has_more ->
        [yes] , anscheinend auch in { $more } weiteren
       *[no] {""}
    }: { $strategy } kommt{ $at } auf { $mean }.

growth-doubling = je Verdopplung von n
growth-step = je { $unit }
growth-step-of-n = je Schritt von n um 1
growth-steady = { $rising ->
        [yes] Bei großem n steigt der Mittelwert { $step } um { $rates }.
       *[no] Bei großem n ändert sich der Mittelwert { $step } um { $rates }.
    }
growth-power = Bei großem n wächst der Mittelwert wie n^k, mit k = { $rates }.
growth-breakaway =
    { $strategy } steigt ab n = { $n } viel schneller: Bei n = { $largest } kommen { $step } { $after } hinzu statt { $before }.
likeness = { $exact ->
        [yes] { $first } und { $second } haben bei allen { $sizes } gemeinsamen Größen exakt denselben Mittelwert.
       *[no] { $second } weicht bei allen { $sizes } gemeinsamen Größen um höchstens { $share } von { $first } ab.
    }
influence =
    Bei { $strategy } macht{ $at } der Parameter { $parameter } am meisten aus: Je nach seinem Wert sind es im Mittel { $low } bis { $high }.

causes-unavoidable = Der Faktor { $cause } kostet{ $at } je Spiel { $cost }, die kein Können vermeidet.
causes-shares = Der Faktor { $cause } erklärt diesen Anteil aller { $unit }: { $shares }.
causes-cost = Der Faktor { $cause } kostet { $player } je Spiel { $cost }.

finding-unexpected = Anders als erwartet: { $ids }.
finding-unfinished =
    In { $cases ->
        [one] einem Fall
       *[other] { $cases } Fällen
    } wurden Spiele abgebrochen, am häufigsten ({ $share }) für { $worst }. { $lead ->
        [yes] Sie zählen mit dem Vorsprung, der bis dahin erreicht war.
       *[no] Sie zählen mit der Obergrenze; diese Mittelwerte sind daher untere Schranken (≥) für das Spiel ohne Grenze.
    }
finding-missing =
    In { $cases ->
        [one] einem Fall
       *[other] { $cases } Fällen
    } fehlen Werte, am häufigsten ({ $share } der Spiele) für { $worst }. Alle Zahlen gelten für die übrigen Spiele.
finding-valueless =
    Kein Spiel lieferte einen Wert für { $names }; das fehlt daher in Tabellen, Abbildungen und Rangfolgen.
    Falls das überrascht, vergleichen Sie die Namen im Experiment mit denen, die das Programm zurückgibt.
finding-agreement = Die Simulation stimmt mit { $comparisons ->
        [one] dem einen bekannten exakten Wert
       *[other] allen { $comparisons } bekannten exakten Werten
    } überein.
finding-disagreement =
    Simulation und exakte Werte widersprechen sich in { $misses } von { $comparisons ->
        [one] 1 Vergleich
       *[other] { $comparisons } Vergleichen
    }: { $examples }.

## Claims

claims-title = Urteile
claims-caption =
    Eine Behauptung ist bestätigt, wenn der exakte Wert oder das ganze 95-%-Intervall in ihrer
    Toleranz liegt; widerlegt, wenn es ganz außerhalb liegt; und sonst offen. Eine Zahl aus einer
    kleinen Stichprobe ist bestätigt, wenn sie sicher zu den mittleren 99 % solcher Stichproben
    gehört, und widerlegt, wenn sie sicher nicht dazu gehört.
claim-evidence = Siehe „{ $title }“
claim-evidence-numbered = Siehe { $label }
claim-against = { $statement }; behauptet war { $claimed }.
claim-command = Nachzurechnen mit { $command }
claim-rows = Die Ergebnisse dahinter
claim-expected = Erwartet war: { $verdict }.
claimed-unknown = unbekannt
basis-exact = exakt
basis-all-answers = alle richtigen Antworten
basis-confidence = 95-%-Intervall
basis-prediction = 99 % der Stichproben vom Umfang { $size }
measured-undefined = nicht definiert
measured-exact = { $value } (exakt)
measured-capped = { $value } mit Obergrenze und { $high } ohne (beides exakt)
measured-capped-range = { $value } mit Obergrenze (exakt) und ohne sie zwischen { $low } und { $high }
measured-any-of = jede Zahl von { $low } bis { $high }
measured-simulated = { $value } ({ $basis }: { $interval })
doubt-undefined = Die Größe ist für diese Ergebnisse nicht definiert.
doubt-capped = Spiele werden an der Obergrenze abgebrochen; eine höhere könnte die Frage entscheiden.
doubt-extreme = Eine Simulation kann ein extremeres Spiel nicht ausschließen.
doubt-no-limit =
    Zu wenige Spiele weichen von den übrigen ab, oder einige sind extrem, und für eines, das nicht vorkam,
    ist keine Grenze bekannt. Mehr Spiele helfen womöglich nicht. Eine Simulation kann ihre Grenzen mit
    „within“ angeben; eine Behauptung über den Median oder ein Quantil braucht keine.
ratio-to-negative =
    Der Nenner ist negativ; ein Verhältnis über 1 bedeutet daher einen kleineren Wert, keinen größeren.
doubt-too-wide = Mehr Spiele oder eine größere Toleranz könnten die Frage entscheiden.
the-mean = der Mittelwert
the-median = der Median
the-min = das Minimum
the-max = das Maximum
the-sd = die Standardabweichung
the-rms = das quadratische Mittel
the-percentile = das { $percent }-%-Quantil
the-share-above = der Anteil der Spiele über { $value }
the-share-below = der Anteil der Spiele unter { $value }
the-unfinished = der Anteil abgebrochener Spiele
subject-outcome = { $statistic } von { $strategy }
subject-measure = { $statistic } ({ $measure }) von { $strategy }
subject-per-move = der Mittelwert je Zug ({ $measure }) von { $strategy }
subject-ratio = { $quantity } im Verhältnis zu { $base }
subject-move = { $quantity } im Zug { $number } von { $strategy }
subject-at-size = { $quantity }{ $sized ->
        [yes] , n = { $first }
       *[no] {""}
    }
subject-slope = Anstieg je Verdopplung von n: { $quantity }, n = { $first } bis { $last }
subject-exponent = Exponent von n: { $quantity }, n = { $first } bis { $last }
subject-factor = Faktor je Schritt von n: { $quantity }, n = { $first } bis { $last }
statement-at-size = { $sized ->
        [yes] Bei n = { $first } ist { $quantity }
       *[no] { CAPITAL($quantity) } ist
    } { $measured }
statement-slope = Von n = { $first } bis { $last } steigt { $quantity } je Verdopplung um { $measured }
statement-exponent = Von n = { $first } bis { $last } wächst { $quantity } wie n^k, mit k = { $measured }
statement-factor = Von n = { $first } bis { $last } wächst { $quantity } je Schritt um den Faktor { $measured }

## Axes and series

axis-log = { $name }, logarithmisch
axis-log2 = log₂ { $name }
axis-size = n ({ $unit })
axis-statistic = { $unit } ({ $statistic })
axis-share-beyond = { $above ->
        [yes] { $unit }: Anteil über { $value }
       *[no] { $unit }: Anteil unter { $value }
    }
axis-share-of-games = Spiele (%)
axis-unfinished = Anteil abgebrochener Spiele
axis-time = Zeit je Spiel (µs)
axis-change = Änderung des Mittelwerts (%)
axis-worsening = Verschlechterung des Mittelwerts (%)
axis-behind = Farbe: { $ratio ->
        [yes] wievielmal schlechter als die beste Strategie
       *[no] Rückstand auf die beste Strategie
    }
series-exact = exakt
series-goal = Zielwert
series-size = n = { $n }
series-all-lower = alle kleineren Werte zusammen
series-all-higher = alle größeren Werte zusammen
series-old = alt
series-new = neu
drawing-no-zeros = Werte bis 0 haben auf einer logarithmischen Achse keinen Platz und fehlen.
drawing-outside = „{ $series }“ hat keinen Punkt innerhalb dieser Achsen.
drawing-crowded = Bei so vielen Punkten stehen die Intervalle nur in den Tooltips und der CSV-Datei.
drawing-coinciding = Wo Reihen zusammenfallen, ist die untere größer gezeichnet.
drawing-thinned = Je Reihe sind { $points } Punkte gezeichnet; die CSV-Dateien enthalten jede Zelle.

## Figures

axis-less-target = { $what } minus Zielwert
rmse-caption =
    Die Wurzel aus dem mittleren quadratischen Abstand vom Zielwert { $target }; sie erfasst Verzerrung und Streuung. Niedriger ist
    besser. Die Punkte haben 95-%-Intervalle, die gepunkteten Linien führen nur das Auge.
accuracy-title = Verzerrung und Streuung
accuracy-caption =
    Die Verzerrung ist der Mittelwert minus Zielwert { $target }, der empirische SE die Standardabweichung eines Ergebnisses.
    Der RMSE erfasst beide. Weitere Spalten sind die Mittelwerte der Messgrößen. ± ist das 95-%-Intervall, etwa der doppelte Monte-Carlo-Standardfehler.
title-against = { CAPITAL($y) } in Abhängigkeit von { $x }
title-with-size = { CAPITAL($what) }{ $sized ->
        [yes] {" "}für { $size }
       *[no] {""}
    }

means-caption =
    { CAPITAL(which-way) }. Die Punkte sind simulierte Mittelwerte; ihre 95-%-Intervalle sieht man, wo sie größer als der
    Punkt sind.
means-exact-lines = Durchgezogene Linien sind exakt.
means-dotted-lines = Gepunktete Linien verbinden nur die Punkte.
target-is = Der Zielwert ist { $target }.
means-arrows = Ein Pfeil markiert eine untere Schranke: Einige Spiele wurden abgebrochen.
extent-ends = Auf der x-Achse steht { $low } für { $first }, { $high } für { $last }.
bars-caption = Mittelwerte mit 95-%-Intervallen, außer sie sind exakt oder alle Spiele endeten gleich; { $ranked ->
        [yes] { which-first }.
       *[no] in der Reihenfolge der Datei; { which-way }.
    }
bars-selection = { $best ->
        [yes] Das sind die besten { $shown } von { $all }.
       *[no] Das sind die ersten { $shown } von { $all }.
    }
heat-title = { CAPITAL($unit) } nach Strategie und n
heat-caption = Jede Zeile ist eine Strategie; { which-shade }.
heat-comparison-caption =
    Jede Zeile ist eine Strategie. Die Zahlen sind Mittelwerte; je dunkler ein Feld, desto näher liegt es an der besten Strategie unter denselben Bedingungen.
heat-simulated = ≈ markiert einen simulierten Wert; die übrigen sind exakt.
heat-selection = { $outcomes ->
        [no] Gezeigt ist eine Auswahl; measures.csv enthält jede Zelle.
       *[yes] Gezeigt ist eine Auswahl; summary.csv enthält jede Zelle.
    }

distribution-requested-title = { CAPITAL($unit) } je Spiel
distribution-caption =
    Die Säulen sind die simulierten Anteile der Spiele, wobei die seltensten Ausgänge keine eigene haben{ $better ->
        [higher] ; je weiter sie nach links reichen, desto schlechter kann ein Spiel laufen.
        [lower] ; je weiter sie nach rechts reichen, desto schlechter kann ein Spiel laufen.
       *[other] .
    }
distribution-exact = Die kurzen Striche sind die exakten Wahrscheinlichkeiten.
distribution-unfinished = { $outcomes ->
        [no] Abgebrochene Spiele zählen, so weit sie kamen.
       *[yes] Abgebrochene Spiele stehen in der letzten Säule.
    }
distribution-own-axes = Jedes Teilbild hat eine eigene Achse.
distribution-selection =
    Von { $all } Strategien sind { $shown } gezeigt: die beste und möglichst verschiedene andere.

requested-caption = { $better ->
        [unstated] Die Punkte sind simuliert, mit 95-%-Intervallen.
       *[other] Die Punkte sind simuliert, mit 95-%-Intervallen. { CAPITAL(which-way) }.
    }

effect-title = Wie { $parameter } auf { $strategy } wirkt
effect-caption = Simulierte Mittelwerte mit 95-%-Intervallen; { which-way }.
effects-title = Wie jeder Parameter auf { $strategy } wirkt
effects-caption =
    { CAPITAL(which-way) }. Jedes Teilbild verändert einen Parameter und mittelt über die anderen, mit 95-%-Intervallen.
grid-title = { $strategy }: { $x } gegen { $y }{ $sized ->
        [yes] , n = { $n }
       *[no] {""}
    }
grid-caption = Simulierte Mittelwerte; { which-shade }.
grid-averaged = Jedes Feld ist über die übrigen Parameter gemittelt.
grid-marked = { $averaged ->
        [yes] Der Rahmen markiert das Feld, das die beste Einstellung enthält.
       *[no] Der Rahmen markiert die beste Einstellung.
    }

split-caption =
    Jeder Balken ist der Mittelwert eines Spielers, nach Ursachen zerlegt; der Faktor
    { $unavoidable } ist für alle gleich. Ein negativer Teil reicht links über die Null hinaus, und
    einer, der sich von null nicht unterscheiden lässt, steht als 0 da.
split-by-size-title = Die Zerlegung nach Zahl der { $unit }
split-by-size-caption =
    Ein Teilbild je Spieler, jedes mit eigener Achse. Die Ursache mit der steilsten Linie entscheidet
    große Spiele.

time-title = Zeit je Spiel
time-measured-once = Einmal gemessen, auf einem Thread des ausführenden Rechners.
time-slopes = Ein Aufwand von n^k ist auf logarithmischen Achsen eine Gerade mit Steigung k.

## Tables

ranking-title = Rangfolge
ranking-caption =
    { CAPITAL(which-first) }. ± ist das 95-%-Intervall. Ein Mittelwert ohne ± ist exakt, oder alle seine Spiele
    endeten gleich.
ranking-cut = Jede Rangfolge endet nach { $rows } Strategien.
ranking-is-best = keiner
ranking-is-leading = keiner, vorläufig
ranking-is-tied = gleichauf
ranking-is-close = nicht messbar
ranking-is-unranked = abgebrochene Spiele
leaderboard-title = Bestenliste
leaderboard-caption =
    Gewertet wird der Mittelwert ({ $unit }), { which-first }. Gleiche Werte teilen sich einen Rang. ± ist das
    95-%-Intervall.
leaderboard-versus = Differenzen beziehen sich auf { $strategy }{ $everywhere ->
        [yes] .
       *[no] , oder auf die beste Strategie, wo jene nicht spielt.
    }
leaderboard-versus-the-best = Differenzen beziehen sich auf die beste Strategie.
leaderboard-possible-ranks =
    Mögliche Ränge sind die, die sich mit mehr Spielen noch ergeben könnten. Wo sie sich überschneiden,
    trennt die Strategien vielleicht nur der Zufall.
leaderboard-unpaired =
    Jede Strategie hatte eigene Spiele, daher weichen selbst gleiche zufällig voneinander ab; mit
    paired = true erhalten alle dieselben Spiele.
leaderboard-is-irreproducible = nicht reproduzierbar: dasselbe Spiel verlief verschieden
leaderboard-is-reference = Bezug
leaderboard-disqualified = disqualifiziert
disqualified-title = Disqualifiziert
disqualified-caption = Der erste Fehler jeder Strategie. Keines ihrer Spiele zählt in dieser Studie.
disqualified-at = disqualifiziert bei n = { $n }
disqualified-in-trial = disqualifiziert bei n = { $n }, in Durchgang { $trial }
finding-repeating =
    Die Spiele von { $strategies } wiederholen sich bei jedem Seed; Intervalle und Urteile, die auf ihnen beruhen,
    können daher falsch sein. Das geschieht, wenn der Code selbst einen Seed setzt. Code, der keine Zufallszahlen
    braucht, sollte mit deterministic = true gekennzeichnet werden.
finding-irreproducible =
    Die Ergebnisse von { $strategies } sind nicht reproduzierbar: Dasselbe Spiel verlief bei der Wiederholung anders.
    Hat der Code einen eigenen Generator mit festem Seed, können zudem die Intervalle zu eng sein.
finding-disqualified = { $count ->
        [one] { $strategies } wurde wegen eines Fehlers disqualifiziert.
       *[other] { $count } Strategien wurden wegen Fehlern disqualifiziert: { $strategies }.
    }
results-title = Alle Ergebnisse
measures-title = Alle Messgrößen
results-caption =
    Die Seeds sind zusammengefasst. ± ist das 95-%-Intervall (nach Student), SE der Standardfehler.
    Median, 95-%-Quantil (P95) und Maximum sind die der Stichprobe.
results-lower-bounds =
    ≥ markiert einen simulierten oder exakten Mittelwert von Spielen, die an der Obergrenze
    abgebrochen wurden.
results-lower-tail = Wo mehr besser ist, zeigen Minimum und 5-%-Quantil (P5) die schlechten Spiele.
results-binned = ≈ markiert ein Quantil, das aus einem Histogramm abgelesen ist; es stimmt etwa bis zur letzten Stelle.
worst-games-title = Die schlechtesten Spiele
worst-games-caption = { $better ->
        [higher] Jeder Befehl zeigt das Spiel mit dem niedrigsten Ergebnis, Zug um Zug.
        [target] Jeder Befehl zeigt das Spiel, das am weitesten vom Zielwert endete, Zug um Zug.
       *[lower] Jeder Befehl zeigt das Spiel mit dem höchsten Ergebnis, Zug um Zug.
    }
worst-games-cut =
    Nur die besten Strategien für jedes n sind aufgeführt; results.json nennt das schlechteste Spiel
    jeder Zelle.
opponents-title = { CAPITAL($unit) } je { $kind } für { $size }
opponents-caption =
    Simulierte Mittelwerte mit 95-%-Intervallen; { which-way }. Eine Spalte zeigt die beste Antwort je { $kind },
    eine Zeile die Schwäche einer Strategie.
variance-title = Wovon die Ergebnisse von { $strategy } abhängen
variance-caption =
    Man wähle zufällig eine Kombination der Parameterwerte und spiele ein Spiel: Das sind die Anteile
    an der Varianz seines Ausgangs, mit 95-%-Intervallen. { $capped ->
        [yes] Sie hängen von den gewählten Werten ab und von der Obergrenze, mit der abgebrochene Spiele zählen.
       *[no] Sie hängen von den gewählten Werten ab.
    }
split-table-title = Die Zerlegung in Zahlen
split-table-caption =
    Die Teile ergeben zusammen den Mittelwert. ± ist das 95-%-Intervall; eine Zahl ohne ± ist exakt.
time-growth-title = Wie die Zeit wächst
time-growth-caption =
    Das k in Zeit ∝ n^k, nach kleinsten Quadraten über die größten n, mit seinem 95-%-Intervall.

## Column headings, each named after the column's key in CSV files

column-behind = Rückstand
column-catches = Erkennt
column-chance = Zufall
column-change = Änderung
column-claim = Behauptung
column-claimed = Behauptet
column-command = Befehl
column-difference = Differenz
column-exact = Exakt
column-exponent-k = Exponent k
column-fitted-from-n = Angepasst ab n
column-interactions = Wechselwirkungen
column-max = Max.
column-mean = Mittelwert
column-measure = Messgröße
column-measured = Gemessen
column-median = Median
column-min = Min.
column-missing = Fehlend
column-n = n
column-new = Neu
column-notes = Hinweise
column-old = Alt
column-p = p
column-p5 = P5
column-p95 = P95
column-player = Spieler
column-possible-ranks = Mögliche Ränge
column-rank = Rang
column-bias = Verzerrung
column-empirical-se = Empirischer SE
column-rmse = RMSE
column-se = SE
column-status = Status
column-strategy = Strategie
column-study = Studie
column-trials = Spiele
column-unfinished = Abgebrochen
column-up-to-n = Bis n
column-us-per-game-there = µs je Spiel dort
column-verdict = Urteil
column-why = Grund
column-of-unit = { CAPITAL($unit) }
column-of-cause = { CAPITAL($cause) }
column-share-of-cause = Anteil { $cause }

## Outcomes against work

budget-any = Mehr Aufwand lohnt sich{ $at } nicht messbar: { $strategy } braucht je Spiel nur { $work }.
budget-decides = Mehr Aufwand bringt{ $at } einen besseren Mittelwert: zunächst { $cheapest }, zuletzt { $dearest }.
budget-offer = { $outcome } für { $work } ({ $strategy })
frontier-title = { CAPITAL($y) } gegen { $x }
series-frontier = Front
frontier-points = Jeder Punkt ist eine Strategie, mit 95-%-Intervallen, wo die Werte nicht exakt sind.
frontier-caption =
    Die Ringe markieren die Front: die billigste Strategie und jede teurere, die sicher besser ist. Wo Platz
    ist, sind sie benannt. Die Treppe zeigt das Beste, was ein Budget erlaubt.
frontier-cut = Gezeichnet sind nur die besten { $points } Strategien und die Front.
budgets-title = Die beste Wahl für jedes Budget
budgets-caption =
    Beim gewünschten n ist die letzte Strategie zu nehmen, deren mittlerer Aufwand je Spiel ins Budget
    passt. Der Mittelwert zählt ihre { $unit }, und die Ringe der Abbildung zählen von links. Strategien mit
    abgebrochenen Spielen fehlen.
work-growth-title = Wie der Aufwand wächst
work-growth-caption =
    Das k in Aufwand ∝ n^k, nach kleinsten Quadraten über die größten n, mit 95-%-Intervall, wenn es
    nicht exakt ist. Der Aufwand je Zug ist der mittlere Aufwand geteilt durch die mittlere Zahl der
    { $unit }. Ein Logarithmus zeigt sich als kleines k.
column-ring = Ring
column-work = Aufwand
column-k-per-game = k je Spiel
column-k-per-move = k je Zug

## Outcomes against wrong answers

ranking-is-less-reliable = irrt öfter
tiers =
    Die Zuverlässigkeit geht vor: Eine Strategie, die sicher öfter irrt als eine andere, steht hinter
    ihr, ungeachtet ihres Mittelwerts. Mit einem „limit“ in der Studie treten alle an, die zuverlässig genug sind.
tiers-with-limit =
    Die Zuverlässigkeit geht vor: Eine Strategie, die sicher in mehr als { $limit } der Spiele irrt, steht
    hinter den anderen, ungeachtet ihres Mittelwerts.
column-wrong = Falsch
axis-errors = falsche Antworten (% der Spiele)
series-error-bound = untere Schranke
errors-caption =
    Jeder Punkt ist eine Strategie, mit 95-%-Intervallen, wo die Werte nicht exakt sind. Weiter unten und
    weiter links ist besser.
errors-bound =
    Unter die untere Schranke kommt keine Strategie, denn jeder Test trägt nur begrenzt viel Information.
errors-sweep = Bei { $strategy } ist { $key } links { $left } und rechts { $right }.
errors-never-wrong = Eine Strategie, die nie geirrt hat, steht am oberen Ende ihres Intervalls.
errors-selection = Das ist eine Auswahl; alle Werte stehen in measures.csv und summary.csv.
errors-caveat = Hier fehlen die falschen Antworten, mit denen ein niedriger Mittelwert erkauft sein kann.

## Move by move

axis-move = Zug
the-width = die mittlere Breite
the-typical-width = die typische Breite
the-shrink = der mittlere Rest des Bereichs
the-typical-shrink = der typische Rest des Bereichs
the-wasted = der Anteil der Fehltipps
axis-typical-width = typische Breite
axis-wasted-share = Fehltipps (%)
axis-shrink = mittlerer Faktor
axis-typical-shrink = typischer Faktor
by-move-title = Die Suche Zug für Zug, für { $size }
by-move-caption =
    Die Breite gibt an, wie viele Zahlen vor einem Zug zu allen Antworten passen; typisch heißt:
    geometrisches Mittel. Ein Fehltipp widerspricht einer Antwort und lässt die Breite unverändert. Jeder
    Punkt gilt für die Spiele, die so lange dauerten, und hat sein 95-%-Intervall.
by-move-selection = Gezeigt ist eine Auswahl; die Tabelle der Züge enthält alle Strategien und alle n.
shrink-title = Was ein falscher Tipp vom Intervall übrig lässt, für { $size }
shrink-caption =
    Die Breite nach einem falschen Tipp, geteilt durch die Breite davor. Faktoren multiplizieren sich.
    Die Länge eines Spiels hängt daher von ihrem geometrischen Mittel ab, dem typischen Faktor, und nicht
    vom gewöhnlichen.
shrink-example =
    Der erste Tipp von { $strategy } lässt im Mittel { $mean } übrig, typischerweise aber { $typical }.
moves-title = Alle Züge in Zahlen
moves-caption =
    Jede Zeile gilt für die Spiele, die so lange dauerten, bis zum 256. Zug. ± ist das 95-%-Intervall.
    Typische Werte sind geometrische Mittel; die Schrumpffaktoren gelten für falsche Tipps.
column-move = Zug
column-games = Spiele
column-mean-width = Mittlere Breite
column-typical-width = Typische Breite
column-mean-shrink = Mittlerer Faktor
column-typical-shrink = Typischer Faktor
column-wasted = Fehltipps

## Tuning

tuning-title = Parametersuche
tuned-winner =
    { $sized ->
        [yes] Für { $size } hat
       *[no] Hier hat
    } { $strategy } { $allowed ->
        [yes] die beste gefundene Einstellung
       *[no] den kleinsten Abstand zu den Limits
    } bei { $setting }. { $games ->
        [one] Dort verlaufen alle Spiele gleich; die Strategie kommt auf { $mean }.
       *[other] In { $games } neuen Spielen kommt die Strategie dort im Mittel auf { $mean }.
    }
tuned-constant = { $amount } (in all diesen Spielen gleich)
tuned-unstated = Eine Richtung ist nicht angegeben, daher gilt niedriger als besser.
tuned-exact = Ihr exakter Mittelwert ist { $mean }.
tuned-limit = Sie kommt im Mittel auf { $amount }; das Limit ist { $limit }.
tuned-errors = Die Antwort ist in { $share } der Spiele falsch; das Limit ist { $limit }.
tuned-limit-open =
    Die neuen Spiele reichen nicht, um zu zeigen, dass der Sieger das Limit für { $measure } einhält: Sein wahrer
    Mittelwert kann bis zu { $most } betragen. Abhilfe: ein größeres Budget.
tuned-loss = Mit { $name } = { $value } wäre das Ergebnis um { $gap } schlechter.
tuned-no-loss = Bei { $names } war kein anderer Wert messbar schlechter.
tuned-effort = Die Suche hat { $settings ->
        [one] eine Einstellung
       *[other] { $settings } Einstellungen
    } in { $games ->
        [one] einem Spiel
       *[other] { $games } Spielen
    } erprobt.
tuned-ties = { $any ->
        [yes] Verfolger, die mit dem Sieger gleichauf liegen: { $ties } von { $rivals }.
       *[no] Kein Verfolger liegt mit dem Sieger gleichauf.
    }
tuned-resolution = Hinter einem Gleichstand kann ein Unterschied von bis zu etwa { $gap } stecken.
tuned-warning = Achtung bei { $search }:
tuned-over-limit = Keine gefundene Einstellung hält { $joint ->
        [yes] die Limits für { $measures } zugleich
       *[no] { $count ->
            [one] das Limit
           *[other] die Limits
        } für { $measures }
    } ein; diese kommt dem am nächsten. Abhilfe: ein höheres Limit oder eine weitere Suche.
tuned-near-limit = In den neuen Spielen liegt der Sieger knapp über dem Limit für { $measure }, um weniger als deren Unsicherheit.
tuned-failures = { $count ->
        [one] Eine Einstellung ist gescheitert und gilt
       *[other] { $count } Einstellungen sind gescheitert und gelten
    } als unzulässig. Die Meldung bei { $setting }: { $reason }
tuned-on-bound =
    { $name } = { $value } liegt am Rand der durchsuchten Werte. Jenseits davon könnte es eine bessere
    Einstellung geben.
tuned-unfinished = { $games ->
        [one] Eines der neuen Spiele wurde
       *[other] { $games } der neuen Spiele wurden
    } abgebrochen. In den Mittelwerten, die die Suche vergleicht, zählen solche Spiele mit der Obergrenze.{ $open ->
        [yes] {" "}Zu Ende gespielt, könnten sie das Limit sprengen.
       *[no] {""}
    }
tuned-beaten =
    In den neuen Spielen war { $setting } besser als der Sieger. Ein größeres Budget würde es klären.
tuned-paste = Soll der Sieger in einer Studie spielen, gehört diese Zeile in ihre Strategienliste:
tuned-profiles-title = Was jeder Parameter bewirkt
tuned-profiles-caption =
    { CAPITAL(which-way) }. Jedes Teilbild ändert einen Parameter, lässt die übrigen bei den Werten des Siegers und hat
    eine eigene Achse. Die Punkte sind Mittelwerte neuer Spiele mit 95-%-Intervallen.
tuned-ties-title = Der Sieger und seine Konkurrenten
tuned-ties-caption =
    Die Konkurrenten sind die Verfolger aus der Suche. { $exact ->
        [yes] Ihre Mittelwerte sind exakt.
       *[no] Jeder hat { $games } neue Spiele, mit 95-%-Intervallen. Gleichauf heißt: Diese Spiele zeigen keinen Unterschied zum Sieger.
    }
tuned-ties-paired =
    Jeder Abstand stammt aus den gemeinsamen Spielen. Da der Sieger mehr spielte, ist das nicht die Differenz der Mittelwerte.
tuned-tried-title = Was erprobt wurde
tuned-tried-caption =
    Jeder Punkt ist eine Einstellung, mit ihrem Mittelwert in den Spielen der Suche.
    Die meisten Spiele gingen dorthin, wo die Wahl offen war. Die besten dieser
    Mittelwerte sind zu gut, denn sie wurden gerade deshalb ausgewählt.
tuned-settings-title = Alle Einstellungen
tuned-settings-caption =
    Aus den Spielen der Suche, geordnet nach ihrem Schlussurteil, in das auch die Spiele ähnlicher
    Einstellungen eingehen. ± ist das 95-%-Intervall.
tuned-best-title = Die besten Werte in Abhängigkeit von n
tuned-best-caption =
    Jede Größe hat ihre eigene Suche. Wo neue Spiele einen Verfolger nicht vom Sieger unterscheiden, ist auch er
    eingezeichnet; die Streuung zeigt also, wie wenig es auf den genauen Wert ankommt.
tuned-winners-title = Die besten Einstellungen
tuned-winners-caption = Der Mittelwert jedes Siegers stammt aus neuen Spielen; ± ist das 95-%-Intervall.
tuned-value = Die beste gefundene Einstellung von { $strategy } bei n = { $n } ist { $setting }
series-limit = Limit
series-winner = Sieger
series-tied = gleichauf mit dem Sieger
series-other-settings = andere Einstellungen
series-over-limit = sicher über dem Limit
standing-near-limit = besser, aber vielleicht über dem Limit
standing-over-limit = über dem Limit
standing-better = besser
standing-tied = gleichauf
standing-worse = schlechter
axis-games-spent = dafür verwendete Spiele
column-behind-the-winner = Rückstand

## The gate

gate-title = Alt gegen neu
gate-heading-passed = ✓ Bestanden
gate-heading-failed = ✗ Nicht bestanden
gate-heading-too-few-trials = ✗ Zu wenige Spiele
gate-heading-updated = Vergleichsbasis erneuert
gate-replaced = Gegenüber der alten Vergleichsbasis, von { gate-cell-count }: { $counts }.
gate-passed = Bestanden. { gate-counts }
gate-failed = Nicht bestanden. { gate-counts }
gate-failed-on-nothing = Nicht bestanden.
gate-failed-on-claim = An einer Behauptung gescheitert. { gate-counts }
gate-too-few-trials = Zu wenige Spiele. { gate-counts }
gate-counts = Von { gate-cell-count }: { $counts }.
gate-cell-count = { $cells ->
        [one] 1 Zelle
       *[other] { $cells } Zellen
    }
gate-failure = { CAPITAL($cell) } fällt durch: { $notes }.
gate-failure-with-means = { CAPITAL($cell) } ging von { $old } auf { $new }{ $change } und fällt durch: { $notes }.
gate-gain = { CAPITAL($cell) } verbesserte sich von { $old } auf { $new }{ $change }.
gate-change = {" "}(Änderung: { $change })
gate-drift =
    Seit der ersten Vergleichsbasis hat sich der Mittelwert von { $cell } um { $change } geändert{ $better ->
        [unstated] {"."}
       *[other] , und zwar zum Schlechteren.
    }
gate-keep-the-gain = { $passed ->
        [no] Erneuern Sie die Vergleichsbasis, sobald nichts mehr durchfällt; sonst kann ein späterer Commit den Gewinn unbemerkt verspielen.
       *[yes] Erneuern Sie die Vergleichsbasis; sonst kann ein späterer Commit den Gewinn unbemerkt verspielen.
    }
gate-catches = { $scope ->
        [only] Eine Verschlechterung des Mittelwerts um { $share } fiele in neun von zehn Fällen auf.
        [others] Im Übrigen fiele eine Verschlechterung des Mittelwerts um { $share } in neun von zehn Fällen auf. Am wenigsten empfindlich ist { $cell }.
       *[all] In jeder Zelle fiele eine Verschlechterung des Mittelwerts um { $share } in neun von zehn Fällen auf. Am wenigsten empfindlich ist { $cell }.
    }
gate-identical = Die Spiele, die beide Seiten gespielt haben, ergaben dieselben Werte.
gate-against = Die alte Seite ist { $revision }.
gate-same-as-the-revision = { CAPITAL($cell) }{ $alone ->
        [yes] {" "}ergab
       *[no] {" "}und { $others } weitere ergaben
    } auf beiden Seiten dieselben Werte. Sollte sich Ihre Änderung dort zeigen, so erreicht die alte Seite den neuen Code auf einem Weg, den guesslab nicht sieht.
gate-stopped-early = { $cells ->
        [one] 1 Zelle endete vorzeitig, nach { $games } Spielen.
       *[other] { $cells } Zellen endeten vorzeitig, nach insgesamt { $games } Spielen.
    }
gate-no-overlap =
    Die beiden Seiten haben keine gemeinsame Zelle mit einem Wert. Zellen werden nach Studie, Name und n zugeordnet.
gate-measure-failed = Die Messgröße { $measure } fällt in { gate-cell-count } durch.
gate-unstated-outcome =
    Für das Ergebnis ist keine Richtung angegeben, daher fällt jede Änderung durch. Damit eine Verbesserung
    besteht, setzen Sie `better` oder `target` in der Studie.
gate-unstated-measure =
    Für { $measure } ist keine Richtung angegeben, daher fällt jede Änderung durch. Damit eine Verbesserung
    besteht, schreiben Sie in `measures` {"{"} name = { $name }, better = "higher" {"}"}, oder "lower" oder ein `target`.
gate-measure-missing =
    Die Vergleichsbasis hat für { gate-cell-count } die Messgröße { $measure }, dieser Lauf nicht.
    Erfassen Sie sie wieder oder erneuern Sie die Vergleichsbasis.
gate-unexpected-verdict = Die Behauptung „{ $id }“ ist { $verdict }; erwartet war: { $expected }.
gate-trials-needed =
    Um in jeder Zelle eine Verschiebung um { $share } zu erkennen, setzen Sie trials = { $trials }
    (über alle Seeds), in der Vergleichsbasis wie im Lauf.
gate-false-alarms =
    Hat sich nichts geändert, so ist die Wahrscheinlichkeit für einen Fehlalarm in { $tests ->
        [one] einem Test
       *[other] { $tests } Tests
    } insgesamt höchstens { $alpha }. Der Spielraum beträgt { $margin } des Mittelwerts.
gate-blind-to-doubling =
    In { gate-cell-count } könnte selbst eine Verdopplung des Mittelwerts unbemerkt bleiben: { $names }.
gate-blind =
    In { gate-cell-count } könnte selbst eine Verschlechterung um 100 % unbemerkt bleiben: { $names }.
gate-more-blind = { $more } weitere, die --json markiert
gate-advice-margin = Der Spielraum lässt das zu.
gate-advice-cap = Nehmen Sie mehr Spiele und, wo Spiele abbrechen, eine höhere Obergrenze.
gate-advice-deterministic =
    Nehmen Sie mehr Spiele oder setzen Sie für ein Programm ohne Zufall `deterministic = true`.
gate-advice-trials = Nehmen Sie mehr Spiele.
gate-not-listed = Nicht aufgeführt: { $counts }.

note-mean = { $better ->
        [higher] niedrigerer Mittelwert
        [lower] höherer Mittelwert
        [target] Mittelwert weiter vom Zielwert
       *[unstated] veränderter Mittelwert
    }
note-shape = { $better ->
        [higher] mehr sehr niedrige Ausgänge
        [lower] mehr sehr hohe Ausgänge
       *[other] mehr extreme Ausgänge
    }
note-study = Studie { $study }
note-measure = Messgröße { $measure }
note-unfinished = mehr abgebrochene Spiele
note-missing-values = mehr fehlende Werte, von { $old } auf { $new }
note-exact = verfehlt den exakten Wert
note-missing = nur in der Vergleichsbasis
note-trials = braucht { $trials } Spiele
note-blind = { $doubling ->
        [no] könnte eine Verschlechterung um 100 % übersehen
       *[yes] könnte eine Verdopplung übersehen
    }
note-deterministic = deterministisch, exakt verglichen
note-drift = { $change } seit der ersten Vergleichsbasis
note-size = n = { $n }
note-changed = geändert { $change }

gate-table-title = Alle Zellen
gate-table-caption =
    Die schlechteste zuerst. „Erkennt“ ist die kleinste Verschlechterung des Mittelwerts, die der
    Test in 90 % der Fälle fände, und p der kleinste p-Wert der Zeile nach Holms Korrektur, bei einer Verbesserung deren p-Wert.
gate-signed-shares =
    Wo die Vergleichsbasis negative Werte hat, beziehen sich Prozente nicht auf ihren Mittelwert,
    sondern auf den mittleren Abstand ihrer Spiele von null.
gate-better-opponent =
    Im Spiel zu zweit verschlechtert sich eine Zelle auch, wenn ihr Gegner besser geworden ist. Eine einzelne
    Strategie prüft man deshalb gegen Gegner, die gleich bleiben.
gate-table-cut = Die schlechtesten { $shown } von { $rows } Zeilen; alle stehen in der Ausgabe von --json.
gate-catches-nothing = nichts
gate-changes-title = Wie sich die Mittelwerte geändert haben
gate-changes-caption = { $significant ->
        [no] Keine Änderung ist signifikant. Dies sind die größten, mit 95-%-Intervallen; rechts ist schlechter. Unter vielen Zellen verfehlen einige Intervalle die Null zufällig.
       *[yes] Durchgefallene Zellen in Orange und verbesserte in Blau, mit 95-%-Intervallen; rechts ist schlechter.
    }
gate-unchanged = { gate-cell-count } ohne signifikante Änderung
gate-distributions-title = Ausgänge, alt und neu
gate-distributions-caption = { $better ->
        [higher] Zellen, die sich geändert haben. Liegt die neue Kurve links von der alten oder am linken Rand über ihr, ist sie schlechter.
        [lower] Zellen, die sich geändert haben. Liegt die neue Kurve rechts von der alten oder am rechten Rand über ihr, ist sie schlechter.
       *[mixed] Zellen, die sich geändert haben. Die Tabelle sagt für jede, in welche Richtung sie sich verschlechtert hat.
    }

## Higher or lower

guess-widget = Zahlenraten
noun-attempts = { $count ->
        [one] Versuch
       *[other] Versuche
    }
noun-numbers = { $count ->
        [one] Zahl
       *[other] Zahlen
    }
noun-setters = { $count ->
        [one] Gegner
       *[other] Gegner
    }
noun-steps-of-work = { $count ->
        [one] Rechenschritt
       *[other] Rechenschritte
    }
noun-wasted-guesses = { $count ->
        [one] Fehltipp
       *[other] Fehltipps
    }
measure-work =
    Gezählt sind die Schritte einer Strategie nach ihrer Definition, auch die, die eine Abkürzung
    überspringt. Eine eigene Strategie zählt einen Schritt je Tipp, wenn sie nichts anderes meldet.
measure-wasted = Ein Fehltipp widerspricht einer früheren Antwort.
measure-name-work = Aufwand
measure-name-wasted = Fehltipps
condition-max-attempts = höchstens { $value } Versuche
on-max-attempts = von der Obergrenze
condition-secret = { $value ->
        [each] jede Lösung einmal
       *[other] die Lösung { $value }
    }
on-secret = von der Lösung
solved-guess-mean = der Mittelwert bei bestem Spiel
solved-guess-worst = der schlechteste Fall bei bestem Spiel
solved-guess-first = der beste erste Tipp
solved-guess-low = die kleinste noch mögliche Zahl
solved-guess-high = die größte noch mögliche Zahl
solved-guess-recurrence = der schlechteste Fall laut Rekursion
solved-guess-equilibrium = der Mittelwert im Gleichgewicht
guess-best-mean = untere Schranke (bestmöglicher Mittelwert)
guess-best-worst-case = untere Schranke ⌈log₂(n+1)⌉
optimal-play-title = Optimales Spiel
optimal-play-caption =
    Exakte Werte. Jeder erste Tipp vom kleinsten bis zum größten hält den schlechtesten Fall optimal;
    der Mittelwert gilt für eine gleichverteilte Geheimzahl.
column-middle = Mitte
column-lowest-first-guess = Kleinster erster Tipp
column-highest-first-guess = Größter erster Tipp
column-worst-case = Schlechtester Fall
equilibrium-title = Wo sich der Gegner im Gleichgewicht versteckt, n = { $n }
equilibrium-finding =
    Für { $n } Zahlen zwingt der Gegner im Gleichgewicht jeden auf im Mittel mindestens { $value } Versuche; bei Gleichverteilung genügen { $uniform }.
equilibrium-caption =
    Das ist eine optimale Verteilung, vom Löser berechnet. Die erste Zahl wird { $factor }-mal so oft gewählt wie bei
    Gleichverteilung.
equilibrium-setter = Gegner im Gleichgewicht
uniform-setter = Gleichverteilung
axis-secret = Geheimzahl
axis-chance-of-secret = Wahrscheinlichkeit (%)

## Inside the chain

chain-title = Im Innern der Kette
chain-description = { $chain } mit n = { $n }, { $answered ->
        [no] vor der ersten Antwort.
       *[yes] nach { $answers ->
            [one] einer Antwort.
           *[other] { $answers } Antworten.
        } Übrig ist das Intervall von { $low } bis { $high }.
    }
chain-at-start = n = { $n }, erster Tipp
chain-with-interval = n = { $n }, { $left ->
        [one] 1 Zahl
       *[other] { $left } Zahlen
    } übrig
chain-case = { $chain }; { $moment }
chain-summary =
    Nach { $steps ->
        [one] einem Schritt
       *[other] { $steps } Schritten
    } passt der Tipp der Kette mit einer Wahrscheinlichkeit von { $consistent } zu allen Antworten. Seine
    Verteilung hat vom Ziel den Totalvariationsabstand { $tv }; dabei heißt 0 völlige Übereinstimmung und
    1 keinerlei Überlappung. Die Kette bewegt sich in { $moving } ihrer Schritte. { $exact ->
        [yes] Diese drei Zahlen sind exakt.
       *[no] Diese drei Zahlen sind simuliert, mit 95-%-Intervallen. Der Abstand ist über Klassen berechnet; über einzelne Zahlen kann er größer sein.
    }
chain-piles-up =
    Das Festklemmen am Rand verzerrt die Kette. Jeder Sprung aus dem Bereich landet auf 1 oder { $n },
    daher endet sie mit einer Wahrscheinlichkeit von { $found } auf einer dieser beiden Zahlen; ihr Ziel
    sieht { $wanted } vor. Mit edge = "reject" würde ihre Verteilung gegen das Ziel streben.
chain-falls-short = Die Kette endet zu oft außerhalb des Intervalls: Ihr Ziel gibt dem Intervall { $wanted }.
chain-long-jumps =
    Sprünge von etwa σ = { $sigma } sind viel zu lang für ein Intervall aus { $left ->
        [one] einer Zahl:
       *[other] { $left } Zahlen:
    } Selbst von direkt daneben trifft höchstens einer von { $jumps }.
chain-short-walk =
    Die Kette beginnt irgendwo im Bereich, und alle ihre Schritte zusammen tragen sie nur etwa { $walk }
    Zahlen weit.
chain-weak-target =
    β ist zu klein: Schon das Ziel gibt dem Intervall nur { $wanted }, selbst eine perfekte Kette würde
    ihren Tipp also oft verschenken. Mit β = { $beta } wären es mindestens 95 %.
chain-disagreement =
    Vier solche Ketten, jede mit allen ihren Zuständen, stimmen nicht überein (R-hat = { $rhat }).{ $harmless ->
        [yes] {" "}Das schadet hier nicht: Der Tipp ist allein der letzte Zustand, und dessen Verteilung liegt nahe am Ziel.
       *[no] {""}
    }
chain-false-comfort =
    Vier solche Ketten stimmen überein (R-hat = { $rhat }), obwohl sie das Ziel verfehlen. R-hat
    vergleicht nur Ketten miteinander und sieht keinen Fehler, den alle teilen.
chain-table-title = Die Kette in Zahlen
chain-table-caption =
    „Passend“ ist die Wahrscheinlichkeit, dass der letzte Zustand zu allen Antworten passt, und TV der
    Totalvariationsabstand seiner Verteilung vom Ziel. { $exact ->
        [yes] Beide und die Bewegungsrate sind exakt.
       *[no] Beide und die Bewegungsrate sind simuliert, mit 95-%-Intervallen; TV ist über Klassen berechnet und fällt so eher zu klein aus.
    } R-hat (nahe 1, wenn Ketten übereinstimmen) und Bulk-ESS (wie viele unabhängige Ziehungen sie wert
    sind) gelten für die vier Verläufe; darunter steht ihre Spanne in 39 solchen Vierergruppen.
chain-of-study =
    Jede Kette ist beim ersten Tipp gezeigt und nachdem das Halbieren eine oder zwei Zahlen übrig
    gelassen hat.{ $complete ->
        [yes] {""}
       *[no] {" "}Gezeigt sind bis zu vier Einstellungen, beim größten n.
    }
chain-traces-title = Vier Ketten, Schritt für Schritt
chain-traces-caption =
    Die schattierten Zahlen passen zu allen Antworten. Eine waagerechte Linie ist eine Kette, die jeden
    Sprung ablehnt.{ $thinned ->
        [yes] {" "}Nicht jeder Schritt ist gezeichnet.
       *[no] {""}
    }
chain-law-title = Wo die Kette endet und wo sie enden sollte
chain-law-caption = { $exact ->
        [yes] Die Säulen sind die exakten Wahrscheinlichkeiten des letzten Zustands,
       *[no] Die Säulen sind die simulierten Wahrscheinlichkeiten des letzten Zustands,
    } die kurzen dunklen Linien die des Ziels. Eine Säule kann mehrere Zahlen umfassen; Ränder des
    Bereichs, an denen beide fast nichts haben, fehlen.
chain-by-violations = nach verletzten Antworten
chain-distance-title = Abstand vom Ziel nach der Zahl der Schritte
chain-distance-caption = { $exact ->
        [yes] Der exakte Totalvariationsabstand.
       *[no] Der Totalvariationsabstand über Klassen, simuliert, mit 95-%-Intervallen.
    } Eine Linie, die noch hoch liegt und fällt, braucht mehr Schritte oder bessere Sprünge. Eine, die
    oberhalb von 0 stehen bleibt, deutet auf eine Verzerrung oder auf Sprünge, die fast nie treffen.
chain-autocorrelation-title = Wie schnell die Kette vergisst
chain-autocorrelation-caption =
    Die Korrelation zwischen Zuständen in diesem Abstand, über 156 Ketten, mit 95-%-Intervallen. Sie
    bleibt hoch, wenn Ketten langsam vorankommen oder an verschiedenen Stellen festsitzen.{ $complete ->
        [yes] {""}
       *[no] {" "}Für Ketten, die zu kurz sind oder sich nie unterscheiden, gibt es keine.
    }
series-interval = Intervall
series-chain = Kette { $number }
series-ends = letzter Zustand
series-target = Ziel
axis-number = Zahl
axis-number-from-interval = Zahl, ab dem Anfang des Intervalls gezählt
axis-step = Schritt
axis-steps = Schritte
axis-chance = Wahrscheinlichkeit (%)
axis-violations = verletzte Antworten
axis-tv = Abstand (TV)
axis-lag = Abstand in Schritten
axis-autocorrelation = Autokorrelation
column-chain = Kette
column-consistent = Passend
column-consistent-under-the-target = Laut Ziel
column-tv = TV
column-move-rate = Bewegungsrate
column-r-hat = R-hat
column-bulk-ess = Bulk-ESS

## Playing higher or lower

guess-widget-substitute =
    Mit JavaScript können Sie hier für jeden Bereich die besten Tipps berechnen und durchspielen.
play-guess-calculator = Der beste erste Tipp
play-guess-from = Von
play-guess-to = Bis
play-guess-calculate = Berechnen
play-guess-examples = Oder von 1 bis
play-guess-missing = Eine Zahl fehlt. Schreiben Sie etwa 1000, 1.000 oder 2^10.
play-guess-not-whole = „{ $text }“ ist keine ganze Zahl. Schreiben Sie etwa 1000, 1.000 oder 2^10.
play-guess-too-far = „{ $text }“ ist zu weit von null entfernt: Die Grenze ist { $limit }.
play-guess-backwards = „Bis“ darf nicht kleiner sein als „Von“.
play-guess-too-wide = Ein Bereich umfasst höchstens { $limit } Zahlen.
play-guess-interval = { $low } bis { $high }
play-guess-either = { $low } oder { $high }
play-guess-solved = { $count ->
        [one] Für die Zahl { $low } allein:
       *[other] Für die Zahlen von { $low } bis { $high }:
    }
play-guess-first = Bester erster Tipp
play-guess-worst = Versuche höchstens
play-guess-mean = Versuche im Mittel
play-guess-explanation = { $guesses ->
        [one] Nur mit diesem Tipp
       *[other] Mit jedem dieser Tipps
    } { $attempts ->
        [one] genügt immer 1 Versuch
       *[other] genügen immer { $attempts } Versuche
    }. Der Mittelwert gilt für eine gleichverteilte Geheimzahl, wenn man stets die Mitte tippt, hier
    { $middle }.
play-guess-play = Durchspielen
play-guess-who = Wer rät
play-guess-mode-answer = Die Seite findet Ihre Zahl
play-guess-mode-adversary = Sie raten gegen den Widersacher
play-guess-rules =
    Denken Sie sich eine Zahl: { $numbers }. Sagen Sie dann zu jedem Tipp, ob sie kleiner oder größer ist.
play-guess-rules-adversary =
    Der Widersacher legt sich nie fest: Jede Antwort lässt den größeren Teil des Rests übrig.
play-guess-lower = Kleiner
play-guess-correct = Richtig
play-guess-higher = Größer
play-guess-yours = Ihr Tipp
play-guess-submit = Tippen
play-guess-undo = Zurücknehmen
play-guess-back = Zurück zu Antwort { $move }
play-guess-restart = Von vorn
play-guess-question = Ist es { $guess }?
play-guess-found = Ihre Zahl ist { $guess }, gefunden in { $attempts ->
        [one] einem Versuch
       *[other] { $attempts } Versuchen
    }.
play-guess-opening = Raten Sie eine Zahl: { $numbers }. Perfektes Spiel braucht { $attempts ->
        [one] einen Versuch
       *[other] { $attempts } Versuche
    }.
play-guess-leaves = { $answer ->
        [lower] Kleiner.
       *[higher] Größer.
    } Noch möglich: { $numbers }.
play-guess-flawless = Richtig, in { $attempts ->
        [one] einem Versuch
       *[other] { $attempts } Versuchen
    }. Besser geht es nicht.
play-guess-flawed = Richtig, in { $attempts } Versuchen. Perfektes Spiel braucht { $needed }: { $count ->
        [one] Zug { $numbers } hat Sie einen gekostet.
       *[other] Die Züge { $numbers } haben Sie je einen gekostet.
    }
play-guess-move = { $answer ->
        [lower] Tipp { $guess }: kleiner.
        [higher] Tipp { $guess }: größer.
       *[correct] Tipp { $guess }: richtig.
    }
play-guess-costly = Das hat einen Versuch gekostet; besser war { $better }.
play-guess-impossible = Die Zahl kann nicht { $answer ->
        [lower] kleiner
       *[higher] größer
    } als { $guess } sein.
play-guess-ruled-out = { $guess } ist ausgeschlossen.
play-guess-outside = Der Bereich geht von { $low } bis { $high }.
play-guess-earlier = Laut Antwort { $move } ist die Zahl { $answer ->
        [lower] kleiner
       *[higher] größer
    } als { $guess }.
play-guess-still-possible = Noch möglich: { $numbers }.
play-guess-tree = Der Entscheidungsbaum
play-guess-about-tree = Optimales Spiel für { $numbers }. { $sideways ->
        [yes] Beginnen Sie links, und gehen Sie bei „kleiner“ nach oben, bei „größer“ nach unten. Jede Spalte ist ein Versuch.
       *[no] Beginnen Sie oben, und gehen Sie bei „kleiner“ nach links, bei „größer“ nach rechts. Jede Zeile ist ein Versuch.
    } Tipps sind ausgefüllt, der nächste ist umrandet, und ausgeschlossene Zahlen sind durchgestrichen.
play-guess-no-tree =
    Er erscheint, sobald höchstens { $most } Zahlen übrig sind: Spielen Sie weiter oder wählen Sie
    einen kleineren Bereich.

## Answers that can be wrong

noisy-best-mean = bester Mittelwert ohne Rauschen
noun-tests = { $count ->
        [one] Test
       *[other] Tests
    }
noun-commits = { $count ->
        [one] Commit
       *[other] Commits
    }
noun-wrong-answers = { $count ->
        [one] falsche Antwort
       *[other] falsche Antworten
    }
measure-wrong =
    Ein Spiel zählt 1, wenn der genannte Commit nicht der erste fehlerhafte ist; der Mittelwert ist also der
    Anteil solcher Spiele.
measure-name-wrong = falsche Antworten
condition-noise = ein Rauschen von { $value }
on-noise = vom Rauschen
condition-repro = eine Reproduktionsrate von { $value }
on-repro = von der Reproduktionsrate
condition-false-fail = eine Fehlalarmrate von { $value }
on-false-fail = von der Fehlalarmrate
condition-max-tests = höchstens { $value } Tests
on-max-tests = von der Obergrenze
solved-culprit-mean = die mittlere Zahl der Tests
solved-culprit-times = die nötige Zahl der Wiederholungen
solved-culprit-wrong = der Anteil falscher Antworten
solved-culprit-bound = die untere Schranke für die Tests

## Mastermind

noun-pegs = { $count ->
        [one] Stift
       *[other] Stifte
    }
noun-codes = { $count ->
        [one] Code
       *[other] Codes
    }
condition-colours = { $value } Farben
on-colours = von der Zahl der Farben
condition-repeats = { $value ->
        [true] Codes mit Wiederholungen
       *[false] Codes ohne Wiederholungen
    }
on-repeats = von den Wiederholungen im Code
solved-mastermind-mean = die mittlere Zahl der Versuche
solved-mastermind-total = die Summe der Versuche über alle Codes
solved-mastermind-worst = der schlechteste Fall

## Memory

memory-widget = Memory
noun-mismatches = { $count ->
        [one] Fehlgriff
       *[other] Fehlgriffe
    }
noun-pairs = { $count ->
        [one] Paar
       *[other] Paare
    }
word-luck = Glück
word-memory = Gedächtnis
word-tactics = Taktik
solved-memory-mean = der Mittelwert bei perfektem Spiel
solved-memory-sd = die Standardabweichung bei perfektem Spiel
solved-memory-worst = der schlechteste Fall bei perfektem Spiel
solved-memory-naive-calls = die Zahl der Aufrufe ohne Cache
solved-memory-cached-calls = die Zahl der Aufrufe mit Cache
solved-memory-relative-skill = die relative Geschicklichkeit
memory-split-caveat =
    Die Anteile hängen von den angenommenen Spielern ab; das sind Modelle, keine vermessenen Menschen.
memory-asymptote = Asymptote von F(n; 0): (2 − 2 ln 2)·n + 7/8 − 2 ln 2
memory-curve-title = F(n; 0): die Fehlgriffe bei perfektem Spiel
memory-curve-caption =
    Die Asymptote (2 − 2 ln 2)·n + 7/8 − 2 ln 2 liegt zu nah an F(n; 0), um daneben sichtbar zu sein;
    das zweite Teilbild zeigt daher die exakte Differenz: { $difference } bei n = { $n }.
memory-difference = F(n; 0) minus Asymptote
perfect-play-title = Perfektes Spiel
perfect-play-caption = Exakte Mittelwerte aus der Rekursion und der schlechteste mögliche Fall.
column-pairs = Paare
column-mismatches-f-n-0 = Fehlgriffe F(n; 0)
column-turns = Züge
column-most-mismatches = Fehlgriffe höchstens
relative-skill-title = Relative Geschicklichkeit
relative-skill-caption =
    Exakt. Das Maß von Borm und van der Genugten ist (Anfänger − Optimum) / (Anfänger − Hellseher): 0
    für ein reines Glücksspiel, 1 für ein reines Geschicklichkeitsspiel. Der Anfänger spielt hier
    blind, und der Hellseher greift nie daneben.
column-blind-beginner = Blinder Anfänger
column-perfect-play = Perfektes Spiel
column-relative-skill = Relative Geschicklichkeit
known-cards-title = F(n; m): die noch kommenden Fehlgriffe
known-cards-caption =
    Exakt. Die ungesehenen Paare entscheiden fast alles: F({ $size }; 0) ist { $without }, und
    { $size } weitere Karten mit bekanntem Partner erhöhen das auf { $with }.
axis-difference = Differenz (Fehlgriffe)
axis-known-cards = m (ungesehene Karten mit bekanntem Partner)
axis-unseen-pairs = n (ganz ungesehene Paare)
axis-expected-mismatches = erwartete Fehlgriffe
call-counts-title = Was die Berechnung von F(n; 0) kostet
call-counts-caption =
    Exakt. Ohne Cache vervielfacht das letzte Paar die Aufrufe um den Faktor { $factor }. Mit Cache
    wird jeder Zustand einmal berechnet: { $states } Zustände für { $pairs } Paare.
naive-recursion = naive Rekursion
cached-recursion = mit Cache
axis-pairs = n (Paare)
axis-calls = Aufrufe

## Playing Memory

memory-widget-substitute =
    Mit JavaScript können Sie hier Memory spielen und Ihr Ergebnis mit perfektem Spiel vergleichen.
play-memory-rules =
    Decken Sie je zwei Karten auf, und finden Sie alle Paare mit möglichst wenigen Fehlgriffen. Auf
    der Tastatur wählen die Pfeiltasten eine Karte, Eingabe- oder Leertaste decken sie auf.
play-memory-pairs = Paare
play-memory-mismatches = Fehlgriffe
play-memory-deal = Neu mischen
play-memory-cards = Karten
play-memory-face = { $shape ->
        [circle] Kreis
        [square] Quadrat
        [triangle] Dreieck
        [star] Stern
        [heart] Herz
        [cross] Kreuz
        [diamond] Raute
       *[arrow] Pfeil
    } { $fill ->
        [solid] mit Füllung
        [hollow] ohne Füllung
       *[dotted] mit Punkt
    }
play-memory-card = { $state ->
        [down] Karte { $number }, verdeckt
        [matched] Karte { $number }, { $face }, gefunden
       *[up] Karte { $number }, { $face }
    }
play-memory-begin = Decken Sie eine Karte auf.
play-memory-first = { $face }. Wo liegt die zweite?
play-memory-match = Ein Paar: { $face }.
play-memory-no-match = { $face }: kein Paar. Mit einer beliebigen Karte geht es weiter.
play-memory-done = Geschafft, mit { $score ->
        [one] einem Fehlgriff
       *[other] { $score } Fehlgriffen
    }. Die Auswertung steht unten.
play-memory-score = { $found } von { $pairs } Paaren gefunden, { $score ->
        [one] 1 Fehlgriff
       *[other] { $score } Fehlgriffe
    }
play-memory-your-game = Ihr Spiel
play-memory-summary = Sie hatten { $score ->
        [one] einen Fehlgriff
       *[other] { $score } Fehlgriffe
    } bei { $pairs ->
        [one] einem Paar
       *[other] { $pairs } Paaren
    }. Perfektes Spiel kommt im Mittel auf { $mean }.
play-memory-worse =
    Mehr als { $worst } kommen dabei nie vor; vermeidbar waren also mindestens { $surplus }.
play-memory-flawless = Besser geht es nicht.
play-memory-ordinary =
    Auch dabei sind es in { $share } der Spiele { $score } oder mehr; Ihre Zahl allein beweist also keinen Fehler.
play-memory-never = nie
play-memory-always = immer
play-memory-you = Sie
play-memory-about-chart =
    Wie oft perfektes Spiel mit jeder Zahl von Fehlgriffen endet. Sehr seltene Zahlen fehlen.
play-memory-causes = Wie kam es zu den Fehlgriffen?
play-memory-none = Sie hatten keinen.
play-memory-counts = Gedächtnislücken: { $memory }. Taktische Fehler: { $tactics }. Pech: { $luck }.
play-memory-turn =
    Zug { $turn }: { $first_face } (Karte { $first }), dann { $second_face } (Karte { $second }).
play-memory-cause = { $cause ->
        [partner-seen] Gedächtnis: Den Partner, Karte { $partner }, hatten Sie schon gesehen.
        [second-seen] Gedächtnis: Karte { $second } hatten Sie schon gesehen.
        [first-seen] Taktik: Sie haben mit Karte { $first } begonnen, die Sie schon kannten.
       *[luck] Pech.
    }
play-memory-about-causes =
    Eine Gedächtnislücke ist es, wenn die gesehenen Karten verrieten, dass der Zug misslingt. Ein
    taktischer Fehler ist es, mit einer bekannten Karte zu beginnen, deren Partner man noch nicht
    gesehen hat: Eine neue Karte hätte zu einer bekannten passen können, und sonst hätte man zwei
    Karten kennengelernt statt einer. Perfektes Spiel tut beides nie. Die Karten sind zeilenweise
    nummeriert.
play-memory-real-cards = Mit echten Karten gespielt?
play-memory-compare = Vergleichen
play-memory-about-typed =
    Ein Fehlgriff ist ein Zug, der kein Paar findet. Haben Sie alle Züge gezählt, ziehen Sie je Paar
    einen ab.
play-memory-bad-pairs =
    Geben Sie die Paare als ganze Zahl von 1 bis { $most } an. Zwei Karten sind ein Paar.
play-memory-bad-score = Geben Sie die Fehlgriffe als ganze Zahl von 0 bis { $most } an.
play-memory-one-pair = Mit nur einem Paar kann kein Zug misslingen.

## Games for two

noun-opponents = { $count ->
        [one] Gegner
       *[other] Gegner
    }
noun-pairs-ahead = { $count ->
        [one] Paar Vorsprung
       *[other] Paare Vorsprung
    }
word-wins = Anteil der Siege
word-draws = Anteil der Unentschieden
word-losses = Anteil der Niederlagen
word-score = Punktquote
word-games-to-tell = Spiele, bis sich der Bessere zeigt
the-wins = der Anteil der Siege
the-draws = der Anteil der Unentschieden
the-losses = der Anteil der Niederlagen
the-score = die Punktquote
the-games-to-tell = die Zahl der Spiele, bis sich der Bessere zeigt,
condition-starts = { $value ->
        [player] den ersten Zug
        [opponent] den zweiten Zug
       *[coin] einen ausgelosten Beginn
    }
on-starts = vom ersten Zug
solved-duel-lead = der erwartete Vorsprung
solved-duel-move = der beste Zug für den Vorsprung
solved-duel-score = die erwartete Punktquote
solved-duel-move-to-win = der beste Zug für den Sieg
series-wins = Siege
series-draws = Unentschieden
series-losses = Niederlagen
axis-player = Spieler
axis-opponent = Gegner
axis-variance = Varianz des Vorsprungs in einem Spiel (%)
column-lead = Vorsprung
column-wins = Siege
column-draws = Unentschieden
column-losses = Niederlagen
column-wins-in = Siege in %
column-draws-in = Unentschieden in %
column-losses-in = Niederlagen in %
column-score-in = Punktquote in %
column-games-to-tell = Nötige Spiele
wins-title = Siege, Unentschieden und Niederlagen
wins-caption =
    Simulierte Anteile mit 95-%-Intervallen, vom größten mittleren Vorsprung abwärts. Mehr Siege sind besser.
wins-some = Gezeigt sind { $shown } von { $all }, in gleichen Abständen.
wins-table-title = Siege, Unentschieden und Niederlagen in Zahlen
wins-table-caption =
    Simulierte Werte mit 95-%-Intervallen; mehr Vorsprung und eine höhere Punktquote sind besser. Die
    Punktquote zählt ein Unentschieden als halben Sieg. Nach den „nötigen Spielen“ liegt die im Mittel
    bessere Seite in 95 % der Wettkämpfe nach Paaren vorn (Normalnäherung); ein ≥ heißt, dass diese Spiele
    offenlassen, welche Seite das ist.
round-robin-title = Rundenturnier
round-robin-caption =
    Der mittlere Vorsprung jeder Strategie vor allen anderen, von beiden Plätzen aus, und wie diese Spiele
    ausgingen; höher ist besser. ± ist das 95-%-Intervall; eine Zahl ohne ± ist exakt.
pairings-title = jeder gegen jeden
pairings-heat-caption =
    Der mittlere Vorsprung der Strategie jeder Zeile vor der jeder Spalte: blau, wo die Zeile vorn liegt, und
    orange, wo sie zurückliegt. Beide stehen in der Reihenfolge der Rangliste.
pairings-table-caption =
    Der simulierte Vorsprung der Strategie jeder Zeile vor der jeder Spalte, mit 95-%-Intervall; höher ist
    besser für die Zeile.
attributes-title = Was ein Spiel entscheidet
attributes-table-title = Was ein Spiel entscheidet, in Zahlen
attributes-caption =
    Die Varianz des Vorsprungs in einem Spiel, wenn jede Paarung dieser Studie gleich wahrscheinlich ist,
    mit 95-%-Intervallen. Glück ist, was zwischen Spielen derselben zwei Spieler schwankt.
attributes-interactions = Wechselwirkungen
attributes-part = { $share } { $cause }
attributes-shares = Die Varianz des Vorsprungs in einem Spiel verteilt sich so: { $parts }.

## The live panel

live-from = Veröffentlichtes Ergebnis als Ausgangspunkt
live-strategy = Strategie
live-trials = Zahl der Spiele
live-seed = bestimmt die Zufallszahlen
live-replay = n = { $n } nachspielen
live-curve = Alle Größen spielen
live-stop = Anhalten
live-invitation = Ändern Sie eine Einstellung, um im Browser zu simulieren, oder spielen Sie dieses Ergebnis nach.
live-playing = Die Spiele laufen …
live-stopped = Angehalten.
live-done = Fertig: { $mean }. Die Seite nennt { $published } für „{ $label }“ bei n = { $n }.
live-curve-done = Ihre Kurve hat { $sizes ->
        [one] 1 Größe
       *[other] { $sizes } Größen
    }.
live-curve-refused = Bei n = { $sizes } lässt sich die Einstellung nicht spielen.
live-curve-short = Um Zeit zu sparen, wurde bei n = { $sizes } weniger oft gespielt.
live-replayed = { $same ->
        [yes] Das Histogramm ist mit dem veröffentlichten identisch.
       *[no] Das Histogramm weicht vom veröffentlichten ab, dessen Mittelwert { $published } ist. Vielleicht stammt es aus einer anderen Version von guesslab.
    }
live-refused = Das lässt sich nicht spielen. Die Meldung dazu ist englisch: { $reason }.
live-too-dear = Das ist zu aufwendig für einen Browser. Kopieren Sie die Einstellung unten als TOML und führen Sie sie mit guesslab aus.
live-games = { $published ->
        [yes] Veröffentlichter Mittelwert
       *[no] Mittelwert
    } aus { $games ->
        [one] einem Spiel
       *[other] { $games } Spielen
    }{ $spread ->
        [yes] , mit seinem 95-%-Intervall.
       *[no] .
    }
live-exact = Exakt sind es { $mean }.
live-unfinished = Abgebrochen wurden davon { $games }.
live-wrong = In { $share } davon war die Antwort falsch ({ $low } bis { $high }).
live-means = { $unit } im Mittel
live-published-at = veröffentlicht für n = { $n }
live-yours = Ihr Wert
live-your-curve = Ihre Kurve
live-label-wrong = { $label }: { $share } falsch
live-bounds = Ein hohler Punkt ist eine untere Schranke, weil Spiele abgebrochen wurden.
live-tail = Die letzte Säule enthält auch die seltenen höheren Werte, bis { $most }.
live-shares = Anteil Ihrer Spiele (%)
live-about-means = Ihr Mittelwert neben den veröffentlichten
live-about-distribution = Die Verteilung der { $unit } in Ihren Spielen
live-share = Diese Einstellung behalten oder teilen
live-copy-toml = TOML kopieren
live-copy-link = Link kopieren
live-copied = { $copied ->
        [yes] Kopiert.
       *[no] Der Text ist zum Kopieren markiert.
    }
live-walk = Der Kette zusehen
live-walk-about = Verfolgen Sie ein Spiel mit diesen Einstellungen. Grau ist die Zielverteilung der Kette, grün sind die Zahlen, die zu allen Antworten passen. Die Schritte laufen nach unten.
live-walk-next = Tipp { $number } abgeben
live-walk-again = Anderes Spiel
live-walk-step = Schritt { $step }: Die Kette steht bei { $number }
live-walk-axis = Zielverteilung, darunter die Schritte
live-walk-number = Zahl
live-walk-guess = Tipp { $number }: Übrig { $single ->
        [yes] ist nur { $low }
       *[no] sind { $low } bis { $high }
    }, und die Kette endet bei { $guess }. { $answer ->
        [higher] Die Lösung ist größer.
        [lower] Die Lösung ist kleiner.
       *[correct] Das ist richtig.
    }
live-walk-wasted = Dieser Tipp ist verschenkt: Er verfehlt das Intervall, auf das etwa { $chance } der Zielverteilung entfallen.
about-secret = wie die Lösung gewählt wird
about-max-attempts = wann ein Spiel abbricht
about-first = der erste Tipp
about-tie = welcher optimale Tipp
about-beta = Strafe je Widerspruch
about-n-iter = Schritte je Tipp
about-sigma = Sprungweite
about-edge = Sprung über den Rand
about-start = wo die Kette beginnt
about-seen = zuvor gesehene Lösungen
about-capacity = gemerkte Karten
about-recall = Chance, eine Karte einen Zug lang zu behalten
about-tactic = wie Karten gewählt werden
about-noise = Anteil falscher Antworten
about-assume = angenommenes Rauschen
about-repro = Reproduktionsrate
about-false-fail = Fehlalarmrate
about-max-tests = wann ein Spiel abbricht
about-times = bestandene Tests je gutem Commit
about-confidence = verlangte Sicherheit
about-rates = ob die Raten bekannt sind
about-colours = Zahl der Farben
about-repeats = Farben dürfen sich wiederholen
about-opening = der erste Tipp
about-opponent = der Gegner
about-starts = wer beginnt
