//! What the test of the mean can find, and what it can rule out.

use super::looks::Look;
use super::pairing::Pairing;
use crate::analysis::group::Group;
use crate::game::Direction;
use crate::stats::distributions::{normal_critical, student_critical};
use crate::stats::significance::{detectable_rise, error_of_a_sum};
use crate::stats::{Differences, Moments};
use crate::support::text::rounded;

/// The chance of missing a worsening of the size that the gate says it catches.
const MISS_RATE: f64 = 0.1;
/// Of [`MISS_RATE`], the most that early looks may take, and what the last look is left with. The two overlap,
/// since a cell that is cleared early would often have passed in the end too.
const EARLY_MISS_RATE: f64 = 0.06;
const LAST_MISS_RATE: f64 = 0.07;
/// The search for enough trials runs between these, in steps of this factor.
const FEWEST_TRIALS: f64 = 10.0;
const MOST_TRIALS: f64 = 1e15;
const TRIALS_STEP: f64 = 1.06;
/// The next sample's variance will not be this one's.
const TRIALS_TO_SPARE: f64 = 1.1;
/// Spans give about so many degrees of freedom, however many trials there are.
const MOST_DF: f64 = 90.0;

pub struct Power<'r> {
    pub old: &'r Group<'r>,
    pub new: &'r Group<'r>,
    pub pairing: Option<&'r Pairing>,
    /// What a change is a share of.
    pub scale: f64,
    pub margin: f64,
    /// Of the test of the mean, on one side.
    pub level: f64,
    pub look: Look,
}

impl Power<'_> {
    /// The smallest worsening that is caught, as a share.
    pub fn detectable(&self) -> f64 {
        self.detectable_with(None, self.jump())
    }

    /// The trials that the old and the new side each need.
    pub fn trials_to_detect(&self, share: f64) -> u64 {
        let jump = self.jump();
        let mut trials = FEWEST_TRIALS;
        while trials < MOST_TRIALS && self.detectable_with(Some(trials), jump) > share {
            trials = rounded(trials * TRIALS_STEP, 2);
        }
        rounded(TRIALS_TO_SPARE * trials, 2) as u64
    }

    fn samples(&self, trials: Option<f64>) -> [Moments; 2] {
        let [old, new] = [self.old.moments, self.new.moments];
        [old.steadied_by(&new), new.steadied_by(&old)]
            .map(|side| side.resized(trials.unwrap_or(side.count)))
    }

    fn differences(&self) -> Option<&Differences> {
        self.pairing?.deciding()
    }

    fn miss_rate(&self) -> f64 {
        match self.look {
            Look::Only => MISS_RATE,
            _ => LAST_MISS_RATE,
        }
    }

    fn detectable_with(&self, trials: Option<f64>, jump: f64) -> f64 {
        let [old, new] = self.samples(trials);
        let are_whole = self.old.histogram.is_whole();
        let unpaired = detectable_rise(&old, &new, self.level, self.miss_rate(), are_whole);
        let rise = match self.pairing.zip(self.differences()) {
            Some((pairing, differences)) => {
                let nearer = self.paired_rise(differences, trials, jump).min(unpaired);
                nearer.max(self.rise_past_the_target(pairing, unpaired, &old))
            }
            None => unpaired * self.pairing.map_or(1.0, Pairing::widening),
        };
        self.margin + rise / self.scale
    }

    fn paired_rise(&self, differences: &Differences, trials: Option<f64>, jump: f64) -> f64 {
        let games = trials.unwrap_or(differences.games);
        if games < 1.0 - libm::log2(self.level) {
            return f64::INFINITY;
        }
        let se = differences.se * (differences.games / games).sqrt();
        let df = trials.map_or(differences.df, |trials| (trials - 1.0).min(MOST_DF));
        let errors_apart = student_critical(self.level, df) + normal_critical(self.miss_rate());
        // A rise that comes in rare jumps adds the variance rise · jump, so a quadratic equation gives it.
        let half = errors_apart.powi(2) * (jump / games) / 2.0;
        half + libm::hypot(half, errors_apart * se)
    }

    /// Near a target, pairing shows that the mean has moved, but not that it has moved away. That takes
    /// the sum of the two means, whose error is larger than the `unpaired` rise allows for.
    fn rise_past_the_target(&self, pairing: &Pairing, unpaired: f64, old: &Moments) -> f64 {
        let Direction::Target(target) = self.new.better() else {
            return 0.0;
        };
        let [critical, to_spare] = [self.level, self.miss_rate()].map(normal_critical);
        let widening = (1.0 + pairing.correlation).sqrt();
        let on_target = unpaired * (critical + to_spare * widening) / (critical + to_spare);
        // The present run may lie off the target by chance, whatever the trials of a later one.
        let head_start =
            (self.old.moments.mean - target).abs() - critical * self.old.moments.se().max(old.se());
        (widening * unpaired - 2.0 * head_start).min(on_target)
    }

    /// Games that went alike say nothing of a regression that is rare. Such a one is taken to add bad
    /// games like those that there are: this is by how much those lie beyond the mean, weighted by that.
    /// It is at least two standard deviations.
    fn jump(&self) -> f64 {
        let Moments { mean, sd, .. } = self.old.moments;
        let on_one_side = |&sign: &f64| {
            let (mut sum, mut squares) = (f64::MIN_POSITIVE, 0.0);
            for (value, count) in self.old.histogram.weighted() {
                let excess = (sign * (value - mean) / sd).max(0.0);
                sum += count * excess;
                squares += count * excess * excess;
            }
            sd * (squares / sum)
        };
        let mut least = 2.0 * sd;
        if self.old.histogram.is_whole() {
            least = least.ceil().max(1.0);
        }
        let sides = self.bad_sides().iter();
        sides.map(on_one_side).fold(least, f64::max)
    }

    /// 1 for a rise, and −1 for a fall.
    fn bad_sides(&self) -> &'static [f64] {
        match self.new.better() {
            Direction::Lower => &[1.0],
            Direction::Higher => &[-1.0],
            Direction::Target(_) | Direction::Unstated => &[1.0, -1.0],
        }
    }

    /// Whether a worsening by `detect` is so much less likely than one by the margin that more games
    /// are not worth playing. It is Wald's sequential probability ratio test (1945).
    pub fn rules_out(&self, detect: f64) -> bool {
        let [old, new] = self.samples(None);
        let (change, (se, df), games) = match self.differences() {
            Some(pairs) => (pairs.mean, (pairs.se, pairs.df), pairs.games),
            None => {
                // A new sample that lacks its bad games has both a low mean and a small spread.
                let (se, df) =
                    error_of_a_sum([(old.sd, old.count), (new.sd.max(old.sd), new.count)]);
                let widening = self.pairing.map_or(1.0, Pairing::widening);
                (new.mean - old.mean, (widening * se, df), new.count)
            }
        };
        let se = se * student_critical(EARLY_MISS_RATE / 2.0, df)
            / normal_critical(EARLY_MISS_RATE / 2.0);
        let [tolerated, feared] = [self.margin, detect].map(|share| share * self.scale);
        let needed = -libm::log(EARLY_MISS_RATE);
        let is_unlikely = |sign: &f64| {
            (feared - tolerated) / se * ((feared.midpoint(tolerated) - sign * change) / se)
                >= needed
        };
        self.old.histogram.shows_its_spread()
            && games * (feared / self.jump()) >= needed
            && self.bad_sides().iter().all(is_unlikely)
    }
}
