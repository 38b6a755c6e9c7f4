//! A QR factorisation that gains and loses one column at a time, each in O(size²).

/// A column is dependent if less than this share of its length lies outside the others' span.
const INDEPENDENCE: f64 = 1e-11;

/// How many partial sums [`dot`] keeps.
const LANES: usize = 8;

/// The factors of a matrix A = Q·R with independent columns.
pub struct Qr {
    /// The columns of the square matrix Q. The first `triangle.len()` of them span those of A.
    axes: Vec<Vec<f64>>,
    /// The columns of R, each down to the diagonal.
    triangle: Vec<Vec<f64>>,
}

impl Qr {
    /// The factors of a matrix with `size` rows and no columns yet.
    pub fn new(size: usize) -> Qr {
        let mut axes = vec![vec![0.0; size]; size];
        for (i, axis) in axes.iter_mut().enumerate() {
            axis[i] = 1.0;
        }
        Qr {
            axes,
            triangle: Vec::new(),
        }
    }

    /// Qᵀ·vector.
    pub fn coordinates(&self, vector: &[f64]) -> Vec<f64> {
        self.axes.iter().map(|axis| dot(axis, vector)).collect()
    }

    /// Q·coordinates.
    pub fn vector(&self, coordinates: &[f64]) -> Vec<f64> {
        let mut vector = vec![0.0; self.axes.len()];
        for (axis, &coordinate) in self.axes.iter().zip(coordinates) {
            add_scaled(&mut vector, coordinate, axis);
        }
        vector
    }

    /// The x with R·x = the leading entries of `right`.
    pub fn solve(&self, right: &[f64]) -> Vec<f64> {
        let mut x = right[..self.triangle.len()].to_vec();
        for (i, column) in self.triangle.iter().enumerate().rev() {
            x[i] /= column[i];
            let factor = -x[i];
            add_scaled(&mut x[..i], factor, column);
        }
        x
    }

    /// The x with Rᵀ·x = (1, …, 1).
    pub fn solve_transposed_for_ones(&self) -> Vec<f64> {
        let mut x = Vec::with_capacity(self.triangle.len());
        for (i, column) in self.triangle.iter().enumerate() {
            x.push((1.0 - dot(&column[..i], &x)) / column[i]);
        }
        x
    }

    /// Appends the column with these [`coordinates`](Self::coordinates), unless it is dependent.
    /// `carried` holds the coordinates of another vector, and is kept in step with Q.
    pub fn push(&mut self, column: &[f64], carried: &mut [f64]) -> bool {
        let rank = self.triangle.len();
        let outside = &column[rank..];
        if dot(outside, outside).sqrt() <= INDEPENDENCE * dot(column, column).sqrt() {
            return false;
        }
        let mut column = column.to_vec();
        for i in (rank..column.len() - 1).rev() {
            let rotation = Rotation::clearing(column[i], column[i + 1]);
            rotation.apply_at(&mut column, i);
            rotation.apply_at(carried, i);
            self.rotate_axes(i, rotation);
        }
        column.truncate(rank + 1);
        self.triangle.push(column);
        true
    }

    /// Removes a column, and keeps the `carried` coordinates in step with Q.
    pub fn remove(&mut self, index: usize, carried: &mut [&mut [f64]]) {
        self.triangle.remove(index);
        for i in index..self.triangle.len() {
            let rotation = Rotation::clearing(self.triangle[i][i], self.triangle[i][i + 1]);
            for column in &mut self.triangle[i..] {
                rotation.apply_at(column, i);
            }
            self.triangle[i].pop();
            for coordinates in carried.iter_mut() {
                rotation.apply_at(coordinates, i);
            }
            self.rotate_axes(i, rotation);
        }
    }

    fn rotate_axes(&mut self, i: usize, rotation: Rotation) {
        let (head, tail) = self.axes.split_at_mut(i + 1);
        for (x, y) in head[i].iter_mut().zip(&mut tail[0]) {
            (*x, *y) = rotation.apply(*x, *y);
        }
    }
}

/// A Givens rotation.
#[derive(Clone, Copy)]
struct Rotation {
    cos: f64,
    sin: f64,
}

impl Rotation {
    /// The rotation that turns (x, y) onto the first axis.
    fn clearing(x: f64, y: f64) -> Rotation {
        let length = (x * x + y * y).sqrt();
        if length == 0.0 {
            return Rotation { cos: 1.0, sin: 0.0 };
        }
        Rotation {
            cos: x / length,
            sin: y / length,
        }
    }

    fn apply(self, x: f64, y: f64) -> (f64, f64) {
        (self.cos * x + self.sin * y, self.cos * y - self.sin * x)
    }

    fn apply_at(self, vector: &mut [f64], i: usize) {
        (vector[i], vector[i + 1]) = self.apply(vector[i], vector[i + 1]);
    }
}

/// The dot product of two vectors of one length. Separate lanes let the compiler vectorise it
/// while the order of the additions stays the same on every platform.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a_chunks, a_rest) = a.as_chunks::<LANES>();
    let (b_chunks, b_rest) = b.as_chunks::<LANES>();
    let mut lanes = [0.0; LANES];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for i in 0..LANES {
            lanes[i] += a[i] * b[i];
        }
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    lanes.iter().sum::<f64>() + rest
}

/// Adds factor·vector to `sum`.
pub fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    for (sum, entry) in sum.iter_mut().zip(vector) {
        *sum += factor * entry;
    }
}
