//! Train a language model that understands numbers on your own reports.
