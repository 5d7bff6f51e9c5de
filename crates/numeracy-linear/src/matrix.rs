//! A sparse matrix, stored by column as both solvers read it.

use crate::{Error, error::bounded};

/// A row for each example and a column for each feature, without the zeros.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    rows: usize,
    /// Each column's rows and values.
    columns: Vec<Vec<(usize, f64)>>,
}

impl Matrix {
    /// A matrix of `columns` columns, from each row's columns and values in any order.
    ///
    /// # Errors
    ///
    /// If a row repeats a column or names one out of range, or a value is not within ±1e100.
    pub fn from_rows<R>(columns: usize, rows: impl IntoIterator<Item = R>) -> Result<Self, Error>
    where
        R: IntoIterator<Item = (usize, f64)>,
    {
        let mut matrix = Self {
            rows: 0,
            columns: vec![Vec::new(); columns],
        };
        for (row, entries) in rows.into_iter().enumerate() {
            for (column, value) in entries {
                let entries = matrix.columns.get_mut(column);
                let entries =
                    entries.filter(|entries| entries.last().is_none_or(|last| last.0 < row));
                entries
                    .ok_or(Error::Entry { row, column })?
                    .push((row, bounded("a feature", value)?));
            }
            matrix.rows += 1;
        }
        Ok(matrix)
    }

    /// The number of examples.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of features.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The rows and values of one column. A column out of range has none.
    pub fn column(&self, column: usize) -> &[(usize, f64)] {
        self.columns.get(column).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn columns(&self) -> &[Vec<(usize, f64)>] {
        &self.columns
    }

    /// Adds this matrix times `weights` to `sums`. Both have rows of `outputs` values.
    pub(crate) fn add_product(&self, weights: &[f64], outputs: usize, sums: &mut [f64]) {
        for (column, weights) in self.columns.iter().zip(weights.chunks_exact(outputs)) {
            if weights.iter().any(|&weight| weight != 0.0) {
                for &(row, value) in column {
                    add_scaled(&mut sums[row * outputs..][..outputs], value, weights);
                }
            }
        }
    }
}

pub(crate) fn add_scaled(sums: &mut [f64], scale: f64, values: &[f64]) {
    sums.iter_mut()
        .zip(values)
        .for_each(|(sum, value)| *sum += scale * value);
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
