//! The shortest trees: found by cutting and rejoining, and proved by branch and bound if that is quick.

use std::collections::HashSet;

use crate::fitch::{Branch, Fitch, descent, links};
use crate::{Clade, Matrix};

/// The partial trees that a proof may look at.
const PROOF_STEPS: u32 = 100_000;
const MOST_TAXA_PROVED: usize = 20;

/// A matrix of at least three taxa, and what is wanted of it.
pub struct Quest<'a> {
    pub matrix: &'a Matrix,
    /// The taxon that trees are drawn from.
    pub root: usize,
    /// The most trees to return.
    pub keep: usize,
    pub seed: u64,
}

pub struct Forest {
    pub length: u64,
    /// Fully resolved.
    pub trees: Vec<Clade>,
    /// More trees are as short.
    pub has_more: bool,
    /// The groups that are in every shortest tree met, kept or not.
    pub consensus: Clade,
    /// Every other tree has been ruled out.
    pub is_proved: bool,
}

impl Quest<'_> {
    /// `watch` hears the best length and its number of trees, and answers whether to go on.
    pub fn run(&self, watch: &mut dyn FnMut(u64, usize) -> bool) -> Forest {
        let (fitch, taxa) = (&Fitch::new(self.matrix), self.matrix.taxa.len());
        let mut dice = fastrand::Rng::with_seed(self.seed);
        let marks = (0..taxa).map(|_| dice.u64(..)).collect();
        let best = Best { length: u64::MAX, ..Best::default() };
        let mut search = Search { quest: self, fitch, taxa, marks, dice, best, watch };
        for _ in 0..(200_000 / taxa.pow(2)).clamp(2, 100) {
            let mut tree = search.grow();
            while let Some(shorter) = search.rearrange(&tree, false) {
                tree = shorter;
            }
            if !search.goes_on() {
                break;
            }
        }
        // Trees that are as short lead to each other, and sometimes to shorter ones.
        while search.best.explored < search.best.trees.len().min(5 + 500_000 / taxa.pow(2))
            && search.goes_on()
        {
            let tree = search.best.trees[search.best.explored].clone();
            search.best.explored += 1;
            search.rearrange(&tree, true);
        }
        let mut steps = if taxa <= MOST_TAXA_PROVED { PROOF_STEPS } else { 0 };
        let is_proved = search.prove(&[[0, 1]], &(2..taxa).collect::<Vec<_>>(), &mut steps);
        let Best { length, trees, has_more, common, .. } = &search.best;
        Forest {
            length: *length,
            trees: trees.iter().map(|tree| search.clade(tree, None)).collect(),
            has_more: *has_more,
            consensus: search.clade(&trees[0], Some(common)),
            is_proved,
        }
    }
}

#[derive(Default)]
struct Best {
    length: u64,
    trees: Vec<Vec<Branch>>,
    seen: HashSet<u64>,
    common: HashSet<u64>,
    has_more: bool,
    /// How many of the trees have been rearranged.
    explored: usize,
}

struct Search<'a> {
    quest: &'a Quest<'a>,
    fitch: &'a Fitch,
    taxa: usize,
    /// A group is known by the exclusive or of its taxa's marks.
    marks: Vec<u64>,
    dice: fastrand::Rng,
    best: Best,
    watch: &'a mut dyn FnMut(u64, usize) -> bool,
}

/// Puts the node `fork` on a branch, and returns the node to which another branch can be joined.
fn graft(tree: &mut Vec<Branch>, [a, b]: Branch, fork: usize) -> usize {
    tree.retain(|&other| other != [a, b] && other != [b, a]);
    if a == b {
        return a;
    }
    tree.extend([[a, fork], [fork, b]]);
    fork
}

impl Search<'_> {
    fn goes_on(&mut self) -> bool {
        (self.watch)(self.best.length, self.best.trees.len())
    }

    fn with_taxon(&self, tree: &[Branch], branch: Branch, taxon: usize) -> Vec<Branch> {
        let (mut grown, fork) = (tree.to_vec(), self.taxa + tree.len() / 2);
        graft(&mut grown, branch, fork);
        grown.push([fork, taxon]);
        grown
    }

    /// Adds the taxa in a random order, each where it costs least.
    fn grow(&mut self) -> Vec<Branch> {
        let mut order: Vec<usize> = (0..self.taxa).collect();
        self.dice.shuffle(&mut order);
        let mut tree = vec![[order[0], order[1]]];
        for &taxon in &order[2..] {
            let (sites, leaf) = (self.fitch.survey(&tree).1, &self.fitch.leaves[taxon]);
            let cheapest = sites.iter().min_by_key(|(_, sets)| self.fitch.cost(sets, leaf));
            tree = self.with_taxon(&tree, cheapest.expect("a tree has a branch").0, taxon);
        }
        tree
    }

    /// Cuts each branch and joins the parts in every way, until that gives a shorter tree.
    fn rearrange(&mut self, tree: &[Branch], keeps_ties: bool) -> Option<Vec<Branch>> {
        let (length, links) = (self.fitch.survey(tree).0, links(tree, self.taxa));
        self.offer(tree, length);
        let mut cuts = tree.to_vec();
        self.dice.shuffle(&mut cuts);
        for [a, b] in cuts {
            let parts = [[a, b], [b, a]].map(|[end, other]| {
                let mut near = links[end].iter().copied().filter(|&node| node != other);
                let Some((left, right)) = near.next().zip(near.next()) else {
                    return vec![[end, end]];
                };
                let (mut part, mut index) = (vec![[end, other]], 0);
                while let Some(&[node, parent]) = part.get(index) {
                    part.extend(
                        links[node].iter().filter(|&&it| it != parent).map(|&it| [it, node]),
                    );
                    index += 1;
                }
                part.splice(..3, [[left, right]]);
                part
            });
            let [(one, sites), (other, more)] = [0, 1].map(|side| self.fitch.survey(&parts[side]));
            let (mut least, mut joints) = (length, Vec::new());
            for (here, sets) in &sites {
                for (there, others) in &more {
                    let total = one + other + self.fitch.cost(sets, others);
                    if total < least {
                        (least, joints) = (total, Vec::new());
                    }
                    joints.extend((total == least).then_some([*here, *there]));
                }
            }
            let joined = |[here, there]: [Branch; 2]| {
                let mut whole = parts.concat();
                let bridge = [graft(&mut whole, here, a), graft(&mut whole, there, b)];
                whole.push(bridge);
                whole
            };
            if least < length {
                let shorter = joined(joints[0]);
                self.offer(&shorter, least);
                return Some(shorter);
            }
            // Once no more trees can be kept, a sample is enough to thin out the consensus.
            self.dice.shuffle(&mut joints);
            for joint in joints.into_iter().filter(|_| keeps_ties) {
                self.offer(&joined(joint), length);
                if self.best.has_more {
                    break;
                }
            }
            if !self.goes_on() {
                break;
            }
        }
        None
    }

    /// Offers every way to complete `tree` that is short enough, unless the steps run out.
    fn prove(&mut self, tree: &[Branch], left: &[usize], steps: &mut u32) -> bool {
        if *steps == 0 || !self.goes_on() {
            return false;
        }
        *steps -= 1;
        let (length, sites) = self.fitch.survey(tree);
        let costs = |&taxon: &usize| {
            let cost = |site: &(_, Vec<u64>)| self.fitch.cost(&site.1, &self.fitch.leaves[taxon]);
            (taxon, sites.iter().map(cost).collect::<Vec<u64>>())
        };
        // The taxon that fits worst raises the bound soonest.
        let Some((taxon, costs)) =
            left.iter().map(costs).max_by_key(|it| it.1.iter().min().copied())
        else {
            self.offer(tree, length);
            return true;
        };
        let left: Vec<usize> = left.iter().copied().filter(|&other| other != taxon).collect();
        sites.iter().zip(costs).all(|((branch, _), cost)| {
            length + cost > self.best.length
                || self.prove(&self.with_taxon(tree, *branch, taxon), &left, steps)
        })
    }

    /// The nodes below the root, children first, and the mark of each node's group.
    fn groups(&self, tree: &[Branch]) -> (Vec<Branch>, Vec<u64>) {
        let (links, root) = (links(tree, self.taxa), self.quest.root);
        let mut order = descent(&links, [root, links[root][0]]).split_off(1);
        order.reverse();
        let mut marks = self.marks.clone();
        marks.resize(2 * self.taxa, 0);
        for &[node, parent] in &order {
            marks[parent] ^= marks[node];
        }
        (order, marks)
    }

    fn offer(&mut self, tree: &[Branch], length: u64) {
        if length > self.best.length {
            return;
        }
        let groups: HashSet<u64> = self.groups(tree).1.into_iter().skip(self.taxa).collect();
        let id = groups.iter().fold(0, |id, &group| id ^ fastrand::Rng::with_seed(group).u64(..));
        if length < self.best.length {
            self.best = Best { length, common: groups.clone(), ..Best::default() };
        }
        let best = &mut self.best;
        best.common.retain(|group| groups.contains(group));
        if best.trees.len() == self.quest.keep {
            best.has_more |= !best.seen.contains(&id);
        } else if best.seen.insert(id) {
            best.trees.push(tree.to_vec());
        }
    }

    /// The tree with only the groups that are `wanted`, if that is given.
    fn clade(&self, tree: &[Branch], wanted: Option<&HashSet<u64>>) -> Clade {
        let (order, marks) = self.groups(tree);
        let mut members = vec![Vec::new(); marks.len()];
        for [node, parent] in order {
            let own = std::mem::take(&mut members[node]);
            let is_wanted = wanted.is_none_or(|wanted| wanted.contains(&marks[node]));
            if node < self.taxa {
                members[parent].push(Clade::Taxon(self.quest.matrix.taxa[node].clone()));
            } else if is_wanted && parent != self.quest.root {
                members[parent].push(Clade::group(own));
            } else {
                members[parent].extend(own);
            }
        }
        let mut top = std::mem::take(&mut members[self.quest.root]);
        top.sort();
        top.insert(0, Clade::Taxon(self.quest.matrix.taxa[self.quest.root].clone()));
        Clade::Group(top)
    }
}
