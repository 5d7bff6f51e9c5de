//! A language server that proofreads and completes reports.
