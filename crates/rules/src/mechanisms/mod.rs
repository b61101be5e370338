//! Rules beyond moving and capturing. Each is one module here, and one line in the registry.

mod all_mate;
mod bare_royal;
mod borrow_moves;
mod brackets;
mod budget;
mod captor_rebirth;
mod castling_wins;
mod change_on_capture;
mod change_side;
mod change_type;
mod changeling;
mod check_limit;
mod compulsory_capture;
mod compulsory_check;
mod compulsory_drop;
mod connect;
mod contact;
mod converting_check;
mod counting;
mod destinations;
mod draw_odds;
mod drops;
mod duple_check;
mod effects;
mod enemy_swap;
mod explosion;
mod extinction;
mod extra_capture;
mod facing_royals;
mod fit;
mod flight_check;
mod flipping;
mod forfeit;
mod friendly_check;
mod from_home;
mod full_board;
mod gating;
mod ghosts;
mod goal;
mod guarding;
mod half_neutral;
mod homes;
mod hooks;
mod imitators;
mod immobilize;
mod impasse;
mod indirect_capture;
mod kamikaze;
mod keeps;
mod late_promotion;
mod layers;
mod leave_holes;
mod like_swap;
mod magnetism;
mod mating_checks;
mod may_not_check;
mod mimic;
mod morph;
mod move_length;
mod mutation;
mod no_capture;
mod no_en_passant_block;
mod no_flight;
mod no_standoff;
mod no_stranding;
mod no_trade;
mod offers;
mod only_mating_checks;
mod onward_move;
mod opposite_castling;
mod orphans;
mod paralysers;
mod paralysis;
mod pass;
mod pawn_push;
mod perpetual_chase;
mod perpetual_check;
mod petrify;
mod points;
mod powers;
mod progress;
mod promotion_limit;
mod proxy_moves;
mod pseudo_royal;
mod rebirth;
mod regain;
mod relay;
mod relocation;
mod rounds;
mod royal_forms;
mod royal_heir;
mod royal_leap;
mod run_up;
mod safe_first_move;
mod shooting;
mod shun_kin;
mod shuttling;
mod sides;
mod sites;
mod sole_mate;
mod spare_kin;
mod succession;
mod switching;
mod traces;
mod trail;
mod transmutation;
mod turns;
mod uncapturable;
mod values;
mod walls;
mod withdrawal;

pub(crate) use counting::KEY as COUNTING;
pub use fit::Fit;
pub use hooks::{Aim, Mechanism, RoyalCapture, Upsets, Watch};
pub use keeps::{Keeps, Role};
pub(crate) use pseudo_royal::KEY as PSEUDO_ROYAL;
use traces::Trace;
pub use traces::Traces;

use crate::bits::OneWord;
use crate::definition::{Fault, Section, Value, same_word};
use crate::spec::{Reserves, Tally};
use crate::{Bits, FollowUp, Mark, Rules, Spec};

type Read<B> = Result<Box<dyn Mechanism<B>>, Fault>;

/// What must be known of a mechanism before its table is read.
struct Registration<B> {
    /// Its key in a definition.
    key: &'static str,
    read: fn(&Value, &Rules<B>) -> Read<B>,
    /// What it alone may decide. Two mechanisms with one claim do not combine.
    claims: &'static [&'static str],
    /// The keys of further mechanisms that it does not combine with, or `key.setting=word`.
    clashes: &'static [&'static str],
    /// How a FEN writes the number that it keeps for each side, if it keeps one.
    tally: fn(&Value) -> Result<Option<Tally>, Fault>,
    /// The names of the marks that it leaves on positions.
    marks: &'static [&'static str],
    /// It works from the moves of a piece's own type, and so knows nothing of altered walks.
    reads_own_walks: bool,
    follow_ups: &'static [FollowUp],
    uses_hands: bool,
    /// A FEN names the files of the unmoved pieces on the first rank.
    lists_files: bool,
    /// Its side effects put pieces on the board, or take others off it.
    stirs: bool,
    /// What it adds to a move. Without this, no last move can be listed under it.
    trace: Option<Trace>,
    /// Without this, no endgame table is built under it.
    fit: Option<Fit>,
}

impl<B> Registration<B> {
    fn clashes_with(&self, key: &str, value: &Value) -> bool {
        self.clashes.iter().any(|clash| match clash.split(['.', '=']).collect::<Vec<_>>()[..] {
            [table, setting, word] if table == key => value
                .get(setting)
                .is_some_and(|set| set.text().is_ok_and(|text| same_word(text, word))),
            _ => *clash == key,
        })
    }

    const fn new(key: &'static str, read: fn(&Value, &Rules<B>) -> Read<B>) -> Self {
        Registration {
            key,
            read,
            claims: &[],
            clashes: &[],
            tally: |_| Ok(None),
            marks: &[],
            reads_own_walks: false,
            follow_ups: &[],
            uses_hands: false,
            lists_files: false,
            stirs: false,
            trace: None,
            fit: None,
        }
    }

    /// For a mechanism with follow-ups. A long step stays marked until its ply is over.
    const fn following_up(self, follow_ups: &'static [FollowUp]) -> Self {
        Registration { follow_ups, claims: &[claim::NEXT], marks: &[Mark::PASSING], ..self }
    }
}

/// Every hook runs the mechanisms in this order, whatever order a definition has them in.
#[expect(clippy::too_many_lines, reason = "one line for each mechanism")]
fn registry<B: Bits>() -> Vec<Registration<B>> {
    vec![
        layers::registration(),
        royal_forms::registration(),
        shun_kin::registration(),
        immobilize::registration(),
        paralysis::registration(),
        paralysers::registration(),
        proxy_moves::registration(),
        orphans::registration(),
        transmutation::registration(),
        from_home::registration(),
        run_up::registration(),
        no_capture::registration(),
        spare_kin::registration(),
        destinations::registration(),
        contact::registration(),
        guarding::registration(),
        pseudo_royal::registration(),
        duple_check::registration(),
        friendly_check::registration(),
        flight_check::registration(),
        borrow_moves::registration(),
        relay::registration(),
        mimic::registration(),
        morph::registration(),
        late_promotion::registration(),
        switching::registration(),
        relocation::registration(),
        enemy_swap::registration(),
        extra_capture::registration(),
        indirect_capture::registration(),
        shooting::registration(),
        explosion::registration(),
        petrify::registration(),
        change_on_capture::registration(),
        mutation::registration(),
        uncapturable::registration(),
        like_swap::registration(),
        onward_move::registration(),
        change_type::registration(),
        half_neutral::registration(),
        royal_heir::registration(),
        forfeit::registration(),
        kamikaze::registration(),
        leave_holes::registration(),
        captor_rebirth::registration(),
        change_side::registration(),
        rebirth::registration(),
        ghosts::registration(),
        trail::registration(),
        converting_check::registration(),
        flipping::registration(),
        imitators::registration(),
        gating::registration(),
        drops::registration(),
        magnetism::registration(),
        budget::registration(),
        regain::registration(),
        promotion_limit::registration(),
        no_stranding::registration(),
        opposite_castling::registration(),
        no_en_passant_block::registration(),
        no_flight::registration(),
        no_trade::registration(),
        safe_first_move::registration(),
        royal_leap::registration(),
        facing_royals::registration(),
        pass::registration(),
        no_standoff::registration(),
        only_mating_checks::registration(),
        compulsory_drop::registration(),
        compulsory_capture::registration(),
        compulsory_check::registration(),
        sole_mate::registration(),
        move_length::registration(),
        turns::registration(),
        rounds::registration(),
        may_not_check::registration(),
        all_mate::registration(),
        changeling::registration(),
        pawn_push::registration(),
        walls::registration(),
        withdrawal::registration(),
        offers::registration(),
        progress::registration(),
        counting::registration(),
        check_limit::registration(),
        goal::registration(),
        extinction::registration(),
        bare_royal::registration(),
        connect::registration(),
        castling_wins::registration(),
        full_board::registration(),
        mating_checks::registration(),
        impasse::registration(),
        perpetual_check::registration(),
        perpetual_chase::registration(),
        shuttling::registration(),
        points::registration(),
        draw_odds::registration(),
    ]
}

/// The mechanisms' keys in a definition.
pub fn keys() -> impl Iterator<Item = &'static str> {
    registry::<OneWord>().into_iter().map(|entry| entry.key)
}

fn registered(key: &str) -> Registration<OneWord> {
    registry().into_iter().find(|entry| entry.key == key).expect("it is a mechanism's key")
}

fn enabled<B: Bits>(root: Section<'_>) -> impl Iterator<Item = (Registration<B>, &Value)> {
    registry()
        .into_iter()
        .filter_map(move |entry| root.enabled(entry.key).map(|value| (entry, value)))
}

pub(crate) fn use_hands(root: Section) -> bool {
    enabled::<OneWord>(root).any(|(entry, _)| entry.uses_hands)
}

pub(crate) fn list_files(root: Section) -> bool {
    enabled::<OneWord>(root).any(|(entry, _)| entry.lists_files)
}

pub(crate) fn reserves(root: Section) -> Result<Reserves, Fault> {
    Ok(root.optional(drops::KEY, drops::reserves)?.unwrap_or_default())
}

pub(crate) fn marks(root: Section) -> Vec<&'static str> {
    enabled::<OneWord>(root).flat_map(|(entry, _)| entry.marks).copied().collect()
}

pub(crate) fn follow_ups(root: Section) -> &'static [FollowUp] {
    let mut each = enabled::<OneWord>(root).map(|(entry, _)| entry.follow_ups);
    each.find(|kinds| !kinds.is_empty()).unwrap_or_default()
}

pub(crate) fn tally(root: Section) -> Result<Option<Tally>, Fault> {
    enabled::<OneWord>(root).find_map(|(entry, value)| (entry.tally)(value).transpose()).transpose()
}

pub(crate) fn read<B: Bits>(
    root: Section,
    rules: &Rules<B>,
) -> Result<Vec<Box<dyn Mechanism<B>>>, Fault> {
    let entries: Vec<_> = enabled::<B>(root).collect();
    for (index, (entry, value)) in entries.iter().enumerate() {
        for earlier @ (other, other_value) in &entries[..index] {
            let claim = entry.claims.iter().find(|claim| other.claims.contains(claim));
            if claim.is_some()
                || entry.clashes_with(other.key, other_value)
                || other.clashes_with(entry.key, value)
            {
                return Err(clash(earlier, &entries[index], claim.copied()));
            }
        }
    }
    let read = entries.iter().map(|(entry, value)| (entry.read)(value, rules));
    let mechanisms: Vec<_> = read.collect::<Result<_, _>>()?;
    let alterer = mechanisms.iter().position(|mechanism| mechanism.upsets().walks);
    match (entries.iter().find(|(entry, _)| entry.reads_own_walks), alterer) {
        (Some(reader), Some(index)) => Err(clash(reader, &entries[index], Some(claim::WALKS))),
        _ => Ok(mechanisms),
    }
}

fn clash<B>(
    (first, first_value): &(Registration<B>, &Value),
    (second, value): &(Registration<B>, &Value),
    claim: Option<&str>,
) -> Fault {
    let reason = claim.map_or(String::new(), |claim| format!(": each decides {claim}"));
    let message = format!("`{}` and `{}` do not combine{reason}", first.key, second.key);
    value.fault(message).also(first_value.origin, format!("`{}` is here", first.key))
}

fn need_check(spec: &Spec, value: &Value) -> Result<(), Fault> {
    if spec.check { Ok(()) } else { Err(value.fault("this rule needs a game with check")) }
}

/// Claims that more than one mechanism makes.
mod claim {
    pub const STARTS: &str = "where a move begins";
    pub const CAPTURED: &str = "what becomes of a captured piece";
    pub const VICTIMS: &str = "which pieces a move removes";
    pub const NEXT: &str = "what follows a move";
    pub const WALKS: &str = "how a piece moves";
    pub const TALLY: &str = "what is counted for each side";
    pub const NEIGHBOURS: &str = "which pieces are next to each other";
}
