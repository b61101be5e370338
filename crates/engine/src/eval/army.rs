//! What each piece does from where it stands.

use arrayvec::ArrayVec;
use heterodox_rules::{Bits, Cell, PieceType, Side};

use super::guesses::has_blasts;
use super::{ARMY, Evaluation, Sheet, Tapered, Term};

/// What one side's pieces add up to.
#[derive(Default)]
pub struct Army<B> {
    pub score: Tapered,
    /// The first of its royal pieces, and the cells that this can move to.
    pub royal: Option<Cell>,
    pub royal_reach: B,
    /// What its other pieces attack, and what two of them do.
    pub attacks: B,
    pub twice: B,
    /// The types of its pieces that bear on the surroundings of the enemy's royal piece.
    pub besiegers: ArrayVec<PieceType, 12>,
    /// Cells that a type can move to, and from which it might give check.
    pub approaches: ArrayVec<(PieceType, B), 8>,
}

impl<B: Bits, S: Sheet> Evaluation<'_, B, S> {
    #[inline(always)]
    pub(super) fn muster(&self, side: Side, royals: [Option<Cell>; 2], army: &mut Army<B>) {
        let Evaluation { rules, weights, pos, structure, scorer, .. } = self;
        let (terrain, own, enemies) = (&weights.terrain, pos.of_side(side), pos.of_side(!side));
        let (occupied, men) = (pos.occupied(), pos.men());
        let roomy = terrain.cells
            & !(own & (structure.pawns | rules.royals(pos, side)) | structure.attacks[!side]);
        let target = royals[!side]
            .map_or(B::EMPTY, |royal| terrain.neighbours[royal] | terrain.ahead[!side][royal][1]);
        let [from_own, from_enemy] =
            [terrain.bearings(side, royals[side]), terrain.bearings(side, royals[!side])];
        let mut score = Tapered::default();
        (army.royal, army.attacks, army.twice) =
            (royals[side], structure.attacks[side], structure.twice[side]);
        for kind in pos.present(side).types() {
            let (cells, movement) = (pos.of_type(kind) & own, rules.movement(side, kind));
            score += scorer.once(Term::Number, side, kind, cells.count().max(1) as usize - 1);
            let is_pawn = rules.pawn_types.has(kind);
            let (mut attacks, mut moves) = (B::EMPTY, B::EMPTY);
            for cell in cells.cells() {
                score += scorer.once(Term::NearOwn, side, kind, from_own[cell].into())
                    + scorer.once(Term::NearEnemy, side, kind, from_enemy[cell].into());
                if is_pawn {
                    continue;
                }
                let reach = movement.reach(cell, occupied, men, B::EMPTY);
                attacks |= reach.capture;
                if Some(cell) == royals[side] {
                    army.royal_reach = reach.quiet | reach.capture & men;
                    continue;
                }
                let open = reach.quiet & !occupied | reach.capture & men;
                moves |= open;
                army.twice |= army.attacks & reach.capture;
                army.attacks |= reach.capture;
                score += scorer.once(Term::Mobility, side, kind, (open & roomy).count() as usize);
                if (reach.capture & target).any() {
                    _ = army.besiegers.try_push(kind);
                }
            }
            if is_pawn {
                // Pawns of several types are rare enough to share their attacks and steps.
                attacks = structure.attacks[side];
                let blocked = structure.steps[side] & occupied;
                score += scorer.times(Term::Blocked, side, kind, 0, blocked.count());
            } else {
                let (guarded, free) =
                    (cells & structure.attacks[side], cells & !structure.files[side]);
                let posts =
                    [guarded.count(), free.count(), (free & !structure.files[!side]).count()];
                score += scorer.cases(Term::Post, side, kind, posts);
            }
            for cell in (attacks & enemies).cells() {
                score += scorer.once(Term::Threat, side, kind, pos.piece_on(cell).kind().index());
            }
            if let Some(royal) = royals[!side] {
                let origins = rules.attack_origins(side, kind, royal);
                if (origins & moves & !own).any() {
                    _ = army.approaches.try_push((kind, origins & moves & !own));
                }
                for cell in (origins & cells).when(!is_pawn).cells() {
                    score += self.alignment(side, kind, cell, royal);
                }
            }
        }
        for kind in pos.held(side).types() {
            let count = usize::from(pos.in_hand(side, kind));
            score += scorer.once(Term::NumberInHand, side, kind, count.max(1) - 1);
        }
        army.score = score;
    }

    /// Who attacks and who guards each piece, and the enemy's half of the board.
    #[inline(always)]
    pub(super) fn contests(&self, side: Side, ours: &Army<B>, theirs: &Army<B>) -> Tapered {
        let Evaluation { rules, weights, pos, scorer, .. } = self;
        let (guarded, attacked) =
            (ours.attacks | ours.royal_reach, theirs.attacks | theirs.royal_reach);
        let half = weights.terrain.half;
        let space = [(half[!side] & guarded & !attacked).count(), (half[side] & guarded).count()];
        let mut score = scorer.cases(Term::Space, side, ARMY, space);
        let own = pos.of_side(side) & !B::of(ours.royal);
        for kind in pos.present(side).types() {
            let guarded = pos.of_type(kind) & own & guarded;
            score += scorer.times(Term::Contest, side, kind, 0, guarded.count());
        }
        for cell in (own & attacked).cells() {
            let case = 2 - usize::from(guarded.has(cell));
            score += scorer.once(Term::Contest, side, pos.piece_on(cell).kind(), case);
        }
        if has_blasts(rules) {
            // An attack on a neighbour is an attack too.
            let exposed = weights.terrain.next_to(own & theirs.attacks);
            for cell in (exposed & pos.of_side(side) & !self.structure.pawns).cells() {
                score += scorer.once(Term::Exposed, side, pos.piece_on(cell).kind(), 0);
            }
        }
        score
    }
}
