//! Tests of the workspace as a whole are in `tests/`, and the metrics' baseline in `regression/`.
