//! A report editor in the browser, and its JSON API.
