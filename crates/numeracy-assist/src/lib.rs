//! Completion and proofreading of a draft as it is typed.
