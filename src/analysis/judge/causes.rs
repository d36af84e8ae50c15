//! Finds the mistakes that give an answer.
//!
//! A mistake is named only if making it on purpose gives exactly the cells of the answer.

use std::collections::HashSet;

use super::mistake::{Kind, Mistake};
use super::models::{Model, WrongProgram};
use super::table::TABLE;
use super::weights::{Weights, Window, infer};
use super::{Answer, Solution};
use crate::board::Space;
use crate::cells::{Bitmap, Reflection};
use crate::engine::plain;
use crate::error::Result;
use crate::topology::Topology;
use crate::{Board, Edges, Rule};

/// The maximum number of cell updates that are spent on a list of mistakes, which take a few seconds.
/// On a large task, only the likeliest mistakes are therefore tried.
const MAX_UPDATES: u128 = 1 << 26;
/// A lower maximum, which applies once a mistake fits, since several mistakes fit only on small
/// boards. It also applies to inferring weights, which reads 25 cells for each update.
const FEW_UPDATES: u128 = MAX_UPDATES / 32;
/// The fast engines update this many cells in the time that a model takes for one.
const FAST_CELLS: u128 = 1 << 12;
/// A rule that differs from the right rule in at most this many cases is likely to be a typo. A
/// case is a cell's state together with its count of live neighbours.
const MAX_TYPO_DISTANCE: u32 = 2;
/// This many cells are enough evidence for a mistake. It is several cells for each of the eighteen
/// cases of a rule.
const MANY_CELLS: u128 = 100;
/// To detect a wrong number of steps, an answer is compared with the board after every number of
/// steps up to this.
const OTHER_STEPS: u64 = 100;

/// The number of cell updates that may still be spent.
struct Budget(u128);

impl Budget {
    /// Takes some updates from the budget. Returns `None`, and takes nothing, if they are too many.
    fn spend(&mut self, updates: u128) -> Option<()> {
        self.0 = self.0.checked_sub(updates)?;
        Some(())
    }
}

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
            suspects.extend(solution.simple_mistakes(answer)?);
        }
    }
    let confirm = |suspects: Vec<Kind>| {
        answers.iter().try_fold(suspects, |left, (solution, answer)| solution.giving(answer, left))
    };
    let mut confirmed = confirm(suspects)?;
    if confirmed.is_empty() {
        confirmed = confirm(Vec::from_iter(infer_weights(evidence).map(Kind::Counting)))?;
    }
    Ok(distinct(confirmed))
}

/// Keeps one of the mistakes that are described alike, such as updating in place by rows and by
/// columns.
fn distinct(kinds: Vec<Kind>) -> Vec<Mistake> {
    let mut names = HashSet::new();
    kinds.into_iter().map(Mistake).filter(|mistake| names.insert(mistake.to_string())).collect()
}

/// Infers the weights from the answers to tasks of one step. Returns `None` if those answers have
/// too few cells, or do not determine the weights.
fn infer_weights(answers: &[(&Solution, &Answer)]) -> Option<Weights> {
    let (first, _) = answers.first()?;
    let topology = first.topology_for_weights()?;
    let small = answers.iter().filter(|(task, _)| task.updates() <= FEW_UPDATES);
    let pairs: Vec<_> = small.filter_map(|(task, answer)| task.one_step(answer)).collect();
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
        Ok(distinct(kinds))
    }

    /// Returns the mistakes that give the answer and can be found without inferring weights.
    fn simple_mistakes(&self, answer: &Answer) -> Result<Vec<Kind>> {
        let mut kinds = self.giving(answer, Kind::usual())?;
        // Many mistakes happen to empty or fill a busy board. It is more useful to say only that
        // the output is always empty, or always full.
        let always = kinds.iter().find(|kind| matches!(kind, Kind::Always(_)));
        if let Some(&always) = always.filter(|_| self.result.population() >= MANY_CELLS) {
            return Ok(vec![always]);
        }
        // Counting the cell itself has the same effect as a wrong rule, and is easier to
        // understand. So the rule is not reported as well.
        let with_itself = Window::of(|_, _| true);
        let counts_itself =
            |kind: &Kind| matches!(kind.model(), Some(Model::Counts(all)) if all == with_itself);
        if !kinds.iter().any(counts_itself) {
            let rules = self.likely_rules(answer, kinds.is_empty()).into_iter();
            let right = self.result.rule;
            kinds.extend(self.giving(answer, rules.map(|wrong| Kind::Rule { right, wrong }))?);
        }
        if kinds.is_empty() {
            kinds = self.giving(answer, [Kind::Misplaced])?;
        }
        if kinds.is_empty() && answer.board.population() > 0 {
            let steps = (0..=OTHER_STEPS).map(|taken| Kind::Steps { taken, asked: self.steps() });
            kinds.extend(self.giving(answer, steps)?.first());
        }
        Ok(kinds)
    }

    /// Returns the mistakes in `kinds` that give the answer.
    fn giving(&self, answer: &Answer, kinds: impl IntoIterator<Item = Kind>) -> Result<Vec<Kind>> {
        let (mut found, mut budget) = (Vec::new(), Budget(MAX_UPDATES));
        for kind in kinds {
            if self.gives(kind, answer, &mut budget)? {
                found.push(kind);
                budget.0 = budget.0.min(FEW_UPDATES);
            }
        }
        Ok(found)
    }

    /// Whether a mistake gives the cells of an answer. If the mistake counts neighbours differently
    /// in different zones of the board, the corners are not compared, since they are in no zone.
    fn gives(&self, kind: Kind, answer: &Answer, budget: &mut Budget) -> Result<bool> {
        let (task, result) = self.boards();
        let steps = self.steps();
        let board = match kind {
            Kind::Listed(index) => self.run_model(TABLE[index].model, answer, budget),
            Kind::Counting(weights) => match weights.only_window() {
                Some(window) => self.run_model(Model::Counts(window), answer, budget),
                None => return Ok(self.zones_give(&weights, answer)),
            },
            Kind::Edges(wrong) => {
                let right = if wrong == Edges::Wrap { Edges::Dead } else { Edges::Wrap };
                let mut task = task.try_clone()?;
                let is_possible = task.edges() == right && task.set_edges(wrong).is_ok();
                is_possible.then(|| self.rerun(task, steps, budget)).flatten()
            }
            Kind::Rule { wrong, .. } => {
                self.rerun(Board { rule: wrong, ..task.try_clone()? }, steps, budget)
            }
            Kind::Always(is_live) => {
                let cells = if is_live { result.extent().area() } else { 0 };
                let is_possible = steps > 0 && !(is_live && result.edges() == Edges::Open);
                let has_size = answer.wrong_size(result).is_none();
                return Ok(is_possible && has_size && answer.board.population() == cells);
            }
            Kind::Steps { taken, .. } => self.rerun(task.try_clone()?, taken, budget),
            // In a task of two steps, this mistake is reported as one step too few.
            Kind::OnlyFirstStep if steps <= 2 => None,
            Kind::OnlyFirstStep => self.rerun(task.try_clone()?, 1, budget),
            Kind::MissingStep => self.previous.as_ref().and_then(|board| board.try_clone().ok()),
            Kind::ExtraStep => self.rerun(result.try_clone()?, 1, budget),
            Kind::Inverted => self.changed_result(|bitmap| {
                let mut inverted = bitmap.try_clone()?;
                inverted.invert();
                Ok(inverted)
            }),
            Kind::Transposed => self.changed_result(|cells| cells.reflected(Reflection::Diagonal)),
            Kind::Misplaced => {
                let is_misplaced = answer.differences_in_shape(result)?.population() == 0;
                return Ok(is_misplaced && answer.wrong_size(task).is_none());
            }
            Kind::WrongSizeLine | Kind::WrongCounter => None,
        };
        board.map_or(Ok(false), |board| answer.has_cells_of(&board))
    }

    fn zones_give(&self, weights: &Weights, answer: &Answer) -> bool {
        self.one_step(answer).is_some_and(|(task, given)| {
            let next = |cell| weights.next(task, &self.result.rule, cell);
            task.positions().all(|cell| next(cell) != Some(!given.is_live(cell)))
        })
    }

    /// Returns the suspects that give an answer, and also explain at least one of its wrong cells.
    pub(super) fn causes_among(
        &self,
        answer: &Answer,
        suspects: &[Mistake],
    ) -> Result<Vec<Mistake>> {
        let mut causes = Vec::new();
        for &Mistake(kind) in suspects {
            // If the weights also give the right result, the wrong cells all lie in the corners.
            let explains_nothing = matches!(kind, Kind::Counting(weights)
                if weights.only_window().is_none()
                    && self.zones_give(&weights, &Answer::of(self.result.try_clone()?)));
            if !explains_nothing && self.gives(kind, answer, &mut Budget(MAX_UPDATES))? {
                causes.push(Mistake(kind));
            }
        }
        Ok(causes)
    }

    /// Returns the result of a wrong program. Returns `None` if the model does not suit the task or
    /// the budget, or if a quick test shows that it does not give the answer.
    fn run_model(&self, model: Model, answer: &Answer, budget: &mut Budget) -> Option<Board> {
        let Board { space: Space::Finite(start, topology), rule, .. } = self.start.board() else {
            return None;
        };
        let program = WrongProgram { model, topology: *topology, rule: *rule };
        let is_ruled_out = (matches!(model, Model::Counts(_))
            && self.topology_for_weights().is_none())
            || self.updates() > MAX_UPDATES
            || answer.wrong_size(&self.result).is_some()
            || self.one_step(answer).is_some_and(|(_, given)| program.is_ruled_out(start, given));
        if is_ruled_out {
            return None;
        }
        budget.spend(self.updates())?;
        Some(Board::of(Space::Finite(program.run(start, self.steps()).ok()?, *topology)))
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
            let flipped = |case| {
                Rule::life_like(|live, count| rule.next(live, count) != (case == (live, count)))
            };
            return cases.map(flipped).collect();
        };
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
    /// on a finite board that is not too large, and the answer is a board of the same size.
    fn one_step<'a>(&'a self, answer: &'a Answer) -> Option<(&'a Bitmap, &'a Bitmap)> {
        let Space::Finite(task, _) = &self.start.board().space else { return None };
        let is_suitable = self.steps() == 1 && self.updates() <= MAX_UPDATES;
        Some((task, answer.bitmap_like(&self.result).filter(|_| is_suitable)?))
    }

    /// Returns the board's topology, or `None` if weights cannot describe this task. Weights need a
    /// Life-like rule, and dead or wrapped edges.
    fn topology_for_weights(&self) -> Option<Topology> {
        let topology = self.result.space.topology()?;
        (topology.has_axes() && self.result.rule.is_life_like()).then_some(topology)
    }

    /// Returns which cells the program counts as neighbours. Returns `None` unless there is exactly
    /// one mistake, and it is a mistake in counting.
    pub(super) fn weights_of(&self, mistakes: &[Mistake]) -> Option<Weights> {
        let topology = self.topology_for_weights()?;
        let &[Mistake(kind)] = mistakes else { return None };
        match (kind, kind.model()) {
            (Kind::Counting(weights), _) => Some(weights),
            (_, Some(Model::Counts(window))) => Some(Weights::uniform(window, topology)),
            (_, Some(Model::Indexes(indexing))) => Some(indexing.weights(topology)),
            _ => None,
        }
    }

    /// Returns the number of cell updates that the task takes.
    fn updates(&self) -> u128 {
        self.start.board().extent().area().saturating_mul(self.steps().into())
    }

    /// Advances a board with the fast engines. Returns `None` if that fails or may take too long.
    fn rerun(&self, board: Board, steps: u64, budget: &mut Budget) -> Option<Board> {
        // The right run may have been quick only because the board repeated early. This board may
        // not repeat, and on the open plane it may grow by a cell on each side in a step.
        let growth = if board.edges() == Edges::Open { 2 * u128::from(steps) } else { 0 };
        let (rows, columns) = board.extent().size();
        let area = (u128::from(rows) + growth).saturating_mul(u128::from(columns) + growth);
        budget.spend(area.div_ceil(FAST_CELLS).saturating_mul(steps.into()))?;
        let mut stepper = self.start.sibling(board);
        stepper.advance(steps).ok()?;
        Some(stepper.into_board())
    }

    fn changed_result(&self, change: impl Fn(&Bitmap) -> Result<Bitmap>) -> Option<Board> {
        let Space::Finite(bitmap, topology) = &self.result.space else { return None };
        Some(Board::of(Space::Finite(change(bitmap).ok()?, *topology)))
    }
}
