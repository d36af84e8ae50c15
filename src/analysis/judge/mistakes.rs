//! Finds the mistakes that give an answer.
//!
//! A mistake is named only if making it on purpose gives exactly the cells of the answer.

use super::kind::{Kind, Mistake};
use super::models::{Model, Sides, WrongProgram};
use super::table::{ALWAYS, COUNTING_ITSELF, TABLE, Way};
use super::weights::{Weights, Window};
use super::{Answer, Solution, infer};
use crate::board::Space;
use crate::cells::{Bitmap, Reflection};
use crate::engine::plain;
use crate::error::Result;
use crate::topology::Topology;
use crate::{Board, Rule};

/// The number of cell updates that the plain stepper does in about a second.
const PLAIN_UPDATES: u128 = 30_000_000;
/// In a task of several steps, a model of a wrong program cannot be ruled out by checking a few
/// cells, and must be run in full. So all but the commonest models are tried only on tasks of at
/// most [`PLAIN_UPDATES`] divided by this.
const SHARE_OF_A_RARE_MISTAKE: u128 = 30;
/// A rule that differs from the right rule in at most this many cases is likely to be a typo. A
/// case is a cell's state together with its count of live neighbours.
const MAX_TYPO_DISTANCE: u32 = 2;
/// This many cells are enough evidence for a mistake. It is several cells for each of the eighteen
/// cases of a rule.
const MANY_CELLS: u128 = 100;
/// Under another rule an open pattern may grow very fast, so nearby rules are tried only on tasks
/// of at most this many steps.
const STEPS_UNDER_OTHER_RULES: u64 = 200;
/// To detect a wrong number of steps, an answer is compared with the board after every number of
/// steps up to this.
const OTHER_STEPS: u64 = 100;
/// The number of cell updates that the fast engines do in a few seconds.
const FAST_UPDATES: u128 = 300_000_000_000;
/// The number of steps that the fast engines take in a few seconds, even on a tiny board.
const FAST_STEPS: u64 = 30_000_000;

/// Returns the mistakes that give every one of a program's answers, the right ones included.
///
/// The last answer is kept as an independent test. It is not used to suggest mistakes, but only to
/// confirm them.
#[cfg(any(feature = "cli", test))]
pub fn common_mistakes(answers: &[(&Solution, &Answer)]) -> Result<Vec<Mistake>> {
    /// A mistake that gives all the answers also gives the first few, so only this many boards are
    /// used to suggest mistakes.
    const SUGGESTING_BOARDS: usize = 3;
    let Some((_, evidence)) = answers.split_last() else { return Ok(Vec::new()) };
    let mut suspects = Vec::new();
    for (solution, answer) in evidence.iter().take(SUGGESTING_BOARDS) {
        if !answer.has_cells_of(&solution.result)? {
            let mut found = solution.simple_mistakes(answer)?;
            found.retain(|kind| !suspects.contains(kind));
            suspects.extend(found);
        }
    }
    let confirm = |suspects: Vec<Kind>| {
        answers.iter().try_fold(suspects, |left, (solution, answer)| solution.giving(answer, left))
    };
    let mut confirmed = confirm(suspects)?;
    if confirmed.is_empty() {
        confirmed = confirm(Vec::from_iter(infer_weights(evidence).map(Kind::Counting)))?;
    }
    Ok(confirmed.into_iter().map(Mistake).collect())
}

/// Infers the weights from the answers to tasks of one step on boards that are not too large.
/// Returns `None` if those answers have too few cells, or do not determine the weights.
fn infer_weights(answers: &[(&Solution, &Answer)]) -> Option<Weights> {
    let (first, _) = answers.first()?;
    let topology = first.topology_for_weights()?;
    let pairs = answers
        .iter()
        .filter(|(solution, _)| solution.updates() <= PLAIN_UPDATES / SHARE_OF_A_RARE_MISTAKE);
    let pairs: Vec<_> = pairs.filter_map(|(solution, answer)| solution.one_step(answer)).collect();
    let cells: u128 = pairs.iter().map(|(task, _)| task.region().area()).sum();
    infer::weights(&pairs, topology, first.result.rule).filter(|_| cells >= MANY_CELLS)
}

impl Solution {
    /// Returns all the mistakes that give an answer whose cells or size are wrong.
    pub(super) fn mistakes_that_give(&self, answer: &Answer) -> Result<Vec<Mistake>> {
        let mut kinds = self.simple_mistakes(answer)?;
        if kinds.is_empty() {
            kinds = self.giving(answer, infer_weights(&[(self, answer)]).map(Kind::Counting))?;
        }
        Ok(kinds.into_iter().map(Mistake).collect())
    }

    /// Returns the mistakes that give the answer and can be found without inferring weights.
    fn simple_mistakes(&self, answer: &Answer) -> Result<Vec<Kind>> {
        let listed = TABLE.iter().map(|row| Kind::Listed(&row.name));
        let mut kinds = self.giving(answer, listed.chain(self.missed_neighbours()))?;
        // Many mistakes happen to empty or fill a busy board. It is more useful to say only that
        // the output is always empty, or always full.
        let always = ALWAYS.map(Kind::Listed).into_iter().find(|kind| kinds.contains(kind));
        if let Some(always) = always.filter(|_| self.result.population() >= MANY_CELLS) {
            return Ok(vec![always]);
        }
        // Counting the cell itself has the same effect as a wrong rule, and is easier to
        // understand. So the rule is not reported as well.
        if !kinds.contains(&Kind::Listed(COUNTING_ITSELF)) {
            let rules = self.likely_rules(answer, kinds.is_empty()).into_iter();
            let right = self.result.rule;
            kinds.extend(self.giving(answer, rules.map(|wrong| Kind::Rule { right, wrong }))?);
        }
        if kinds.is_empty() {
            kinds = self.giving(answer, [Kind::Misplaced])?;
        }
        if kinds.is_empty() {
            kinds.extend(self.other_steps(answer)?);
        }
        Ok(kinds)
    }

    /// Returns a [`Kind::Steps`] with the smallest number of steps that gives the answer. Returns
    /// `None` if no number up to [`OTHER_STEPS`] does, if a board is too large, or if the answer is
    /// empty.
    fn other_steps(&self, answer: &Answer) -> Result<Option<Kind>> {
        let area = self.start.board().extent().area().max(answer.board.extent().area());
        if area > PLAIN_UPDATES / u128::from(OTHER_STEPS) || answer.board.population() == 0 {
            return Ok(None);
        }
        let mut stepper = self.start.fork()?;
        for taken in 0..=OTHER_STEPS {
            if answer.has_cells_of(stepper.board())? {
                return Ok(Some(Kind::Steps { taken, asked: self.steps() }));
            }
            if stepper.advance(1).is_err() {
                break;
            }
        }
        Ok(None)
    }

    /// Returns the mistakes in `kinds` that give the answer.
    fn giving(&self, answer: &Answer, kinds: impl IntoIterator<Item = Kind>) -> Result<Vec<Kind>> {
        let test = |kind| self.gives(kind, answer).map(|gives| gives.then_some(kind)).transpose();
        kinds.into_iter().filter_map(test).collect()
    }

    fn missed_neighbours(&self) -> impl Iterator<Item = Kind> {
        let topology = self.topology_for_weights();
        let neighbours =
            (0..Window::right().0.len()).filter(|&index| Window::right().0[index] == 1);
        neighbours.filter_map(move |missed| {
            Some(Kind::Counting(Weights::uniform(Window::right().only(!(1 << missed)), topology?)))
        })
    }

    /// Whether a mistake gives the cells of an answer. If the mistake counts neighbours differently
    /// in different zones of the board, the corners are not compared, since they are in no zone.
    pub(super) fn gives(&self, kind: Kind, answer: &Answer) -> Result<bool> {
        match kind {
            Kind::Listed(name) => {
                let rows = TABLE.iter().filter(|row| row.name == name);
                let mut tries =
                    rows.flat_map(|row| &row.ways).map(|&way| self.way_gives(way, answer));
                tries.find(|gives| !matches!(gives, Ok(false))).unwrap_or(Ok(false))
            }
            Kind::Counting(weights) => match (weights.only_window(), self.one_step(answer)) {
                (Some(window), _) => self.model_gives(Model::Counts(window), answer),
                (None, Some((task, given))) => Ok(task.positions().all(|cell| {
                    weights.next(task, &self.result.rule, cell) != Some(!given.is_live(cell))
                })),
                (None, None) => Ok(false),
            },
            Kind::Rule { wrong, .. } => {
                self.under(wrong).map_or(Ok(false), |board| answer.has_cells_of(&board))
            }
            Kind::Steps { taken, .. } => {
                let board = self.advanced(self.start.board().try_clone()?, taken);
                board.map_or(Ok(false), |board| answer.has_cells_of(&board))
            }
            Kind::Misplaced => {
                let is_misplaced = answer.differences_in_shape(&self.result)?.population() == 0;
                Ok(is_misplaced && answer.wrong_size(&self.result).is_none())
            }
            Kind::WrongSizeLine | Kind::WrongCounter => answer.has_cells_of(&self.result),
        }
    }

    /// Whether a mistake gives an answer, and also explains at least one of the answer's wrong
    /// cells.
    pub(super) fn is_cause(&self, kind: Kind, answer: &Answer) -> Result<bool> {
        if let Kind::Counting(weights) = kind
            && weights.only_window().is_none()
            && let Some((task, _)) = self.one_step(answer)
        {
            let is_wrong = |cell @ (row, column): (usize, usize)| {
                let right = self.result.is_live(row as i64, column as i64);
                weights.next(task, &self.result.rule, cell) == Some(!right)
            };
            return Ok(task.positions().any(is_wrong) && self.gives(kind, answer)?);
        }
        self.gives(kind, answer)
    }

    fn way_gives(&self, way: Way, answer: &Answer) -> Result<bool> {
        let copy = |board: &Board| board.try_clone().ok();
        let board = match way {
            Way::Model(model) => return self.model_gives(model, answer),
            Way::Edges(right, wrong) => copy(self.start.board())
                .filter(|task| task.edges() == right && self.is_quick())
                .and_then(|mut task| {
                    task.set_edges(wrong).ok().and(self.advanced(task, self.steps()))
                }),
            Way::ExtraStep => copy(&self.result).and_then(|result| self.advanced(result, 1)),
            Way::MissingStep => self.previous.as_ref().and_then(copy),
            // In a task of two steps, this mistake is reported as one step too few.
            Way::OnlyFirstStep => copy(self.start.board())
                .filter(|_| self.steps() > 2)
                .and_then(|task| self.advanced(task, 1)),
            Way::Always(is_live) => self.under(Rule::life_like(|_, _| is_live)),
            Way::Inverted => self.changed_result(|bitmap| {
                let mut inverted = bitmap.try_clone()?;
                inverted.invert();
                Ok(inverted)
            }),
            Way::Transposed => self.changed_result(|bitmap| bitmap.reflected(Reflection::Diagonal)),
        };
        board.map_or(Ok(false), |board| answer.has_cells_of(&board))
    }

    fn model_gives(&self, model: Model, answer: &Answer) -> Result<bool> {
        let Board { space: Space::Finite(start, topology), rule, .. } = self.start.board() else {
            return Ok(false);
        };
        let is_common = matches!(
            model,
            Model::InPlace { from: 1, .. }
                | Model::Skips { sides: Sides::Outermost([true, true, true, true]), .. }
        );
        let given = self.one_step(answer).map(|(_, given)| given);
        let share = if is_common || given.is_some() { 1 } else { SHARE_OF_A_RARE_MISTAKE };
        let is_unfit = matches!(model, Model::Counts(_)) && self.topology_for_weights().is_none();
        if is_unfit
            || self.updates() > PLAIN_UPDATES / share
            || answer.wrong_size(&self.result).is_some()
        {
            return Ok(false);
        }
        let program = WrongProgram { model, topology: *topology, rule: *rule };
        if given.map_or(Ok(false), |given| program.is_ruled_out(start, given))? {
            return Ok(false);
        }
        answer.has_cells_of(&Board::of(Space::Finite(program.run(start, self.steps())?, *topology)))
    }

    /// Returns the rules that may have given the answer. After one step on a finite board, the rule
    /// can be read from the answer's cells. Otherwise only the rules that differ from the right
    /// rule in one case are tried.
    fn likely_rules(&self, answer: &Answer, is_unexplained: bool) -> Vec<Rule> {
        let rule = self.result.rule();
        if !rule.is_life_like() {
            // A program that misreads a rule that is not Life-like is most likely to run Conway's
            // rule instead.
            return vec![Rule::CONWAY];
        }
        let Some(((start, given), topology)) =
            self.one_step(answer).zip(self.result.space.topology())
        else {
            let cases =
                [false, true].into_iter().flat_map(|live| (0..=8).map(move |count| (live, count)));
            let is_small =
                self.updates() <= PLAIN_UPDATES && self.steps() <= STEPS_UNDER_OTHER_RULES;
            let nearest = cases.map(|case| {
                Rule::life_like(|live, count| rule.next(live, count) != (case == (live, count)))
            });
            return nearest.filter(|_| is_small).collect();
        };
        if self.updates() > PLAIN_UPDATES {
            return Vec::new();
        }
        let mut seen = [[None; 9]; 2];
        for cell in start.positions() {
            let around = plain::neighbourhood(start, topology, cell);
            seen[usize::from(around.is_live())][usize::from(around.live_neighbours())] =
                Some(given.is_live(cell));
        }
        let inferred = Rule::life_like(|live, count| {
            seen[usize::from(live)][usize::from(count)].unwrap_or(rule.next(live, count))
        });
        // On a small board, nearly any answer fits some rule. So a rule that is far from the right
        // rule is reported only if no other mistake fits, and if many cells support it.
        let is_likely = inferred.distance(rule) <= MAX_TYPO_DISTANCE
            || (is_unexplained && self.updates() >= MANY_CELLS);
        Vec::from_iter(is_likely.then_some(inferred))
    }

    /// Returns the cells of the task and of the answer. Returns `None` unless the task is one step
    /// on a finite board, and the answer is a finite board of the same size.
    fn one_step<'a>(&'a self, answer: &'a Answer) -> Option<(&'a Bitmap, &'a Bitmap)> {
        let Space::Finite(task, _) = &self.start.board().space else { return None };
        Some((task, answer.bitmap_like(&self.result).filter(|_| self.steps() == 1)?))
    }

    /// Returns the board's topology, or `None` if weights cannot describe this task. Weights need a
    /// Life-like rule, and dead or wrapped edges.
    pub(super) fn topology_for_weights(&self) -> Option<Topology> {
        let topology = self.result.space.topology()?;
        (topology.has_axes() && self.result.rule.is_life_like()).then_some(topology)
    }

    pub(super) fn steps(&self) -> u64 {
        self.result.generation() - self.start.board().generation()
    }

    fn updates(&self) -> u128 {
        self.start.board().extent().area().saturating_mul(self.steps().into())
    }

    /// Whether the task is small enough to run again with other edges or another rule. The right
    /// run may have been quick only because the board repeated early, and the changed board may
    /// take far longer to repeat.
    fn is_quick(&self) -> bool {
        self.updates() <= FAST_UPDATES && self.steps() <= FAST_STEPS
    }

    pub(super) fn advanced(&self, board: Board, steps: u64) -> Option<Board> {
        let mut stepper = self.start.sibling(board);
        stepper.advance(steps).ok()?;
        Some(stepper.into_board())
    }

    /// Returns the result of the task under another rule. Returns `None` if the task has no steps,
    /// would take too long, or cannot be run under that rule.
    fn under(&self, rule: Rule) -> Option<Board> {
        let task =
            self.start.board().try_clone().ok().filter(|_| self.is_quick() && self.steps() > 0)?;
        self.advanced(Board { rule, ..task }, self.steps())
    }

    fn changed_result(&self, change: impl Fn(&Bitmap) -> Result<Bitmap>) -> Option<Board> {
        let Space::Finite(bitmap, topology) = &self.result.space else { return None };
        let changed = (bitmap.region().area() <= PLAIN_UPDATES).then(|| change(bitmap))?;
        Some(Board::of(Space::Finite(changed.ok()?, *topology)))
    }
}
