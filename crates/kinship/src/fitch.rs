//! Fitch's count of the changes on a tree, 64 characters at a time.

use crate::Matrix;

/// A branch of an unrooted tree. The taxa are the first nodes. A lone taxon is a branch to itself.
pub(crate) type Branch = [usize; 2];

/// For each word of characters, one word for each state.
pub(crate) type Sets = Vec<u64>;

pub(crate) struct Fitch {
    pub leaves: Vec<Sets>,
    /// The characters of a word have one weight.
    weights: Vec<u64>,
    states: usize,
}

/// Each node's neighbours.
pub(crate) fn links(tree: &[Branch], taxa: usize) -> Vec<Vec<usize>> {
    let mut links = vec![Vec::new(); 2 * taxa];
    for &[a, b] in tree {
        links[a].push(b);
        links[b].push(a);
    }
    links
}

/// Each node with its parent, parents first, seen from the branch `[a, b]`.
pub(crate) fn descent(links: &[Vec<usize>], [a, b]: Branch) -> Vec<Branch> {
    let (mut order, mut index) = (vec![[a, b], [b, a]], 0);
    while let Some(&[node, parent]) = order.get(index) {
        order.extend(links[node].iter().filter(|&&it| it != parent).map(|&child| [child, node]));
        index += 1;
    }
    order
}

impl Fitch {
    pub fn new(matrix: &Matrix) -> Fitch {
        let weight = |&index: &usize| matrix.characters[index].weight;
        let variety = |index: usize| matrix.states(index).count_ones() as usize;
        let mut order: Vec<usize> = (0..matrix.characters.len()).collect();
        order.retain(|index| weight(index) > 0 && variety(*index) > 1);
        order.sort_by_key(weight);
        let states = order.iter().map(|&index| variety(index)).max().unwrap_or(1);
        let (mut leaves, mut weights) = (vec![Sets::new(); matrix.rows.len()], Vec::new());
        for word in order.chunk_by(|a, b| weight(a) == weight(b)).flat_map(|run| run.chunks(64)) {
            let base = weights.len() * states;
            weights.push(weight(&word[0]).into());
            for leaf in &mut leaves {
                leaf.resize(base + states, u64::MAX);
            }
            for (bit, &index) in word.iter().enumerate() {
                let used = matrix.states(index);
                let mut used = (0..64).map(|state| 1 << state).filter(|state| used & state != 0);
                for plane in base..base + states {
                    let state = used.next().unwrap_or(0);
                    for (leaf, row) in leaves.iter_mut().zip(&matrix.rows) {
                        leaf[plane] ^= u64::from(row[index] & state == 0) << bit;
                    }
                }
            }
        }
        Fitch { leaves, weights, states }
    }

    /// The weight of the characters in which two sets share no state.
    pub fn cost(&self, a: &[u64], b: &[u64]) -> u64 {
        let words = a.chunks_exact(self.states).zip(b.chunks_exact(self.states));
        words.zip(&self.weights).map(|((a, b), w)| w * u64::from(apart(a, b).count_ones())).sum()
    }

    fn join(&self, a: &[u64], b: &[u64]) -> Sets {
        let mut joined = Sets::with_capacity(a.len());
        for (a, b) in a.chunks_exact(self.states).zip(b.chunks_exact(self.states)) {
            let apart = apart(a, b);
            joined.extend(a.iter().zip(b).map(|(a, b)| a & b | (a | b) & apart));
        }
        joined
    }

    /// A tree's length, and for each branch the best states of a root placed on it.
    pub fn survey(&self, tree: &[Branch]) -> (u64, Vec<(Branch, Sets)>) {
        let (taxa, [a, b]) = (self.leaves.len(), tree[0]);
        if a == b {
            return (0, vec![([a, b], self.leaves[a].clone())]);
        }
        let order = descent(&links(tree, taxa), [a, b]);
        let (mut below, mut length) = (vec![Sets::new(); 2 * taxa], 0);
        for &[node, _] in order.iter().filter(|branch| branch[0] < taxa) {
            below[node].clone_from(&self.leaves[node]);
        }
        // Siblings are next to each other in the order.
        for pair in order[2..].chunks(2).rev() {
            let (left, right) = (&below[pair[0][0]], &below[pair[1][0]]);
            length += self.cost(left, right);
            below[pair[0][1]] = self.join(left, right);
        }
        length += self.cost(&below[a], &below[b]);
        let mut above = vec![Sets::new(); 2 * taxa];
        (above[a], above[b]) = (below[b].clone(), below[a].clone());
        for pair in order[2..].chunks(2) {
            for ([node, parent], [sibling, _]) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                above[node] = self.join(&above[parent], &below[sibling]);
            }
        }
        let root = |&branch @ [node, _]: &Branch| (branch, self.join(&above[node], &below[node]));
        (length, order[1..].iter().map(root).collect())
    }
}

fn apart(a: &[u64], b: &[u64]) -> u64 {
    !a.iter().zip(b).fold(0, |shared, (a, b)| shared | a & b)
}
